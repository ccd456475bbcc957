package io.treegame.faults;

import io.treegame.demo.Pace;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import org.apache.kafka.common.protocol.ApiKeys;

/** Stands between the job and a broker's listener, to hold commits back or slow writes down. */
final class KafkaProxy implements AutoCloseable {
  private final ServerSocket server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final int brokerPort;
  private volatile CountDownLatch commitsMayPass = new CountDownLatch(0);
  private volatile CountDownLatch commitIsHeld = new CountDownLatch(1);
  private volatile Pace kilobytes = new Pace(Double.POSITIVE_INFINITY);

  KafkaProxy(int brokerPort) throws IOException {
    this.brokerPort = brokerPort;
    inBackground(this::accept);
  }

  String address() {
    return "127.0.0.1:" + server.getLocalPort();
  }

  /** Returns once a commit is being held. */
  void holdCommits() throws InterruptedException {
    commitIsHeld = new CountDownLatch(1);
    commitsMayPass = new CountDownLatch(1);
    commitIsHeld.await();
  }

  void releaseCommits() {
    commitsMayPass.countDown();
  }

  void limitWrites(double kilobytesASecond) {
    kilobytes = new Pace(kilobytesASecond);
  }

  @Override
  public void close() throws IOException {
    releaseCommits();
    server.close();
  }

  private Void accept() throws IOException {
    while (true) {
      Socket client = server.accept();
      Socket broker = new Socket(InetAddress.getLoopbackAddress(), brokerPort);
      client.setTcpNoDelay(true);
      broker.setTcpNoDelay(true);
      inBackground(() -> forwardRequests(client, broker));
      inBackground(
          () -> {
            try (client) {
              return broker.getInputStream().transferTo(client.getOutputStream());
            }
          });
    }
  }

  private Void forwardRequests(Socket client, Socket broker) throws Exception {
    try (broker) {
      DataInputStream in = new DataInputStream(client.getInputStream());
      DataOutputStream out = new DataOutputStream(broker.getOutputStream());
      while (true) {
        byte[] request = new byte[in.readInt()];
        in.readFully(request);
        short api = ByteBuffer.wrap(request).getShort();
        if (api == ApiKeys.END_TXN.id && commitsMayPass.getCount() > 0) {
          commitIsHeld.countDown();
          commitsMayPass.await();
        }
        for (int sent = 0; api == ApiKeys.PRODUCE.id && sent < request.length; sent += 1000) {
          kilobytes.awaitNext();
        }
        out.writeInt(request.length);
        out.write(request);
      }
    }
  }

  /** A closed socket ends the task, and is no failure here. */
  private static void inBackground(Callable<?> task) {
    Thread thread = new Thread(new FutureTask<>(task), "proxy");
    thread.setDaemon(true);
    thread.start();
  }
}
