package io.treegame.link;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * A TCP proxy on loopback that stands in for a network with a given round trip. It delays each
 * direction by half of that, and loses nothing. The tests and the benchmarks both use it.
 *
 * <p>When one end of a connection goes away, the link delivers what that end has sent and then
 * closes the other end. While nothing listens on the target, every new connection is closed at
 * once.
 */
public final class Link implements AutoCloseable {
  private static final int BUFFER_BYTES = 256 << 10;

  /** How much may be on its way in one direction of a connection, like a TCP window. */
  private static final int WINDOW_BYTES = 8 << 20;

  /** The buffer that was used last is taken first, because it may still be in the CPU's cache. */
  private static final Deque<ByteBuffer> FREE_BUFFERS = new ConcurrentLinkedDeque<>();

  private final ServerSocketChannel server = ServerSocketChannel.open();
  private final InetSocketAddress target;
  private final long delayNanos;

  /** Opens a link to a port on loopback. */
  public Link(int targetPort, int roundTripMs) throws IOException {
    target = new InetSocketAddress(InetAddress.getLoopbackAddress(), targetPort);
    delayNanos = TimeUnit.MILLISECONDS.toNanos(roundTripMs) / 2;
    server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    inBackground(this::accept);
  }

  public String address() {
    return "127.0.0.1:" + server.socket().getLocalPort();
  }

  public boolean isOpen() {
    return server.isOpen();
  }

  /** Takes no more connections. Those that are open last until one of their ends closes. */
  @Override
  public void close() throws IOException {
    server.close();
  }

  private void accept() {
    while (server.isOpen()) {
      try {
        connect(server.accept());
      } catch (IOException closedOrRefused) {
        // Either the link was closed, which ends the loop, or the client has lost its connection.
      }
    }
  }

  private void connect(SocketChannel client) throws IOException {
    try {
      client.setOption(StandardSocketOptions.TCP_NODELAY, true);
      SocketChannel far = SocketChannel.open(target);
      far.setOption(StandardSocketOptions.TCP_NODELAY, true);
      for (Direction direction : List.of(new Direction(client, far), new Direction(far, client))) {
        inBackground(direction::read);
        inBackground(direction::write);
      }
    } catch (IOException refused) {
      client.close();
      throw refused;
    }
  }

  private static void inBackground(Runnable task) {
    Thread thread = new Thread(task, "link");
    thread.setDaemon(true);
    thread.start();
  }

  /** The bytes of one read, and when they arrive. A chunk without bytes ends the stream. */
  private record Chunk(ByteBuffer bytes, long dueNanos) {}

  private final class Direction {
    private final SocketChannel from;
    private final SocketChannel to;
    private final BlockingQueue<Chunk> inFlight = new LinkedBlockingQueue<>();
    private final Semaphore window = new Semaphore(WINDOW_BYTES);

    Direction(SocketChannel from, SocketChannel to) {
      this.from = from;
      this.to = to;
    }

    void read() {
      int count;
      do {
        ByteBuffer buffer = FREE_BUFFERS.pollFirst();
        buffer = buffer == null ? ByteBuffer.allocateDirect(BUFFER_BYTES) : buffer.clear();
        count = receive(buffer);
        window.acquireUninterruptibly(count);
        inFlight.add(new Chunk(buffer.flip(), System.nanoTime() + delayNanos));
      } while (count > 0);
    }

    void write() {
      try (from;
          to) {
        int count;
        do {
          Chunk chunk = inFlight.take();
          for (long early; (early = chunk.dueNanos - System.nanoTime()) > 0; ) {
            LockSupport.parkNanos(early);
          }
          count = chunk.bytes.remaining();
          send(chunk.bytes);
          FREE_BUFFERS.addFirst(chunk.bytes);
          window.release(count);
        } while (count > 0);
      } catch (IOException | InterruptedException failure) {
        throw new IllegalStateException("the link broke", failure);
      }
    }

    /** Returns the number of bytes read, which is 0 once the sender has gone. */
    private int receive(ByteBuffer buffer) {
      try {
        return Math.max(0, from.read(buffer));
      } catch (IOException reset) {
        return 0;
      }
    }

    private void send(ByteBuffer bytes) {
      try {
        while (bytes.hasRemaining()) {
          to.write(bytes);
        }
      } catch (IOException receiverIsGone) {
        // The opposite direction closes the connection, once it has delivered what it holds.
      }
    }
  }
}
