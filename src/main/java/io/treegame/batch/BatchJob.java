package io.treegame.batch;

import io.treegame.query.Answerer;
import io.treegame.query.Output;
import io.treegame.query.QuerySettings;
import io.treegame.query.Result;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Answers files in input order. Each thread takes the next chunk, answers it, and writes it when
 * its turn comes. There is no queue, so memory is one chunk a thread.
 */
public final class BatchJob {
  /** A chunk above this size gets buffers of its own, which are dropped after it. */
  private static final int LARGE_CHUNK_BYTES = 1 << 20;

  private static final long HEAP_BYTES = Runtime.getRuntime().maxMemory();
  private static final int MAX_THREADS = (int) Math.max(1, Math.min(1024, HEAP_BYTES >> 24));
  private static final int BYTES_IN_FLIGHT = (int) Math.min(1 << 30, HEAP_BYTES / 24);

  private final Inputs inputs;
  private final Destination destination;
  private final QuerySettings settings;
  private final Format format;
  private final Consumer<Throwable> bugLog;

  private final Semaphore memory = new Semaphore(BYTES_IN_FLIGHT);
  private final CompletableFuture<Summary> outcome = new CompletableFuture<>();
  private final AtomicInteger running = new AtomicInteger();
  private final long startedAt = System.nanoTime();

  private final Object readLock = new Object();
  private long chunksRead;
  private volatile @Nullable Throwable readFailure;

  private final Object writeLock = new Object();
  private long chunksWritten;
  private long queries;
  private long rejected;

  public BatchJob(
      Inputs inputs,
      Destination destination,
      QuerySettings settings,
      Format format,
      Consumer<Throwable> bugLog) {
    this.inputs = inputs;
    this.destination = destination;
    this.settings = settings;
    this.format = format;
    this.bugLog = bugLog;
  }

  /** Runs on as many of the threads as the heap has room for. */
  public Summary run(int threads) throws IOException {
    destination.write(new Output().add(format.header()));
    int count = Math.min(threads, MAX_THREADS);
    running.set(count);
    for (int i = 0; i < count; i++) {
      Thread thread = new Thread(new Solver(), "solver-" + i);
      // After a failed write, nobody should wait for a thread that is blocked on a pipe.
      thread.setDaemon(true);
      thread.start();
    }
    try {
      return outcome.join();
    } catch (CompletionException wrapped) {
      if (wrapped.getCause() instanceof IOException failure) {
        throw failure;
      }
      throw wrapped;
    }
  }

  private final class Solver implements Runnable {
    private Chunk chunk = new Chunk(settings.maxBytes());
    private Answerer answerer = new Answerer(settings, bugLog);
    private Output results = new Output();
    private long turn;
    private int reserved;

    @Override
    public void run() {
      try {
        while (take()) {
          write(answer());
          release();
        }
        if (running.decrementAndGet() == 0) {
          finish();
        }
      } catch (IOException | InterruptedException | RuntimeException | Error failure) {
        outcome.completeExceptionally(failure);
      }
    }

    /** A failure to read is kept for the end, so that the queries before it are still answered. */
    private boolean take() throws InterruptedException {
      synchronized (readLock) {
        try {
          if (readFailure != null || !inputs.fill(chunk)) {
            return false;
          }
        } catch (IOException | OutOfMemoryError failure) {
          readFailure = failure;
          return false;
        }
        turn = chunksRead++;
        reserved = Math.min(chunk.byteCount(), BYTES_IN_FLIGHT);
        memory.acquire(reserved);
        return true;
      }
    }

    private int answer() {
      int rejections = 0;
      results.cutTo(0);
      for (int i = 0; i < chunk.count(); i++) {
        Result result = chunk.answer(i, answerer);
        format.write(result, chunk.source(), chunk.line(i), results);
        rejections += result.error() == null ? 0 : 1;
      }
      return rejections;
    }

    private void write(int rejections) throws IOException, InterruptedException {
      synchronized (writeLock) {
        while (chunksWritten != turn) {
          writeLock.wait();
        }
        destination.write(results);
        queries += chunk.count();
        rejected += rejections;
        chunksWritten++;
        writeLock.notifyAll();
      }
    }

    private void release() {
      if (chunk.byteCount() > LARGE_CHUNK_BYTES) {
        chunk = new Chunk(settings.maxBytes());
        answerer = new Answerer(settings, bugLog);
        results = new Output();
      }
      memory.release(reserved);
    }

    private void finish() throws IOException {
      Throwable failure = readFailure;
      if (failure != null) {
        outcome.completeExceptionally(failure);
        return;
      }
      destination.complete();
      double seconds = (System.nanoTime() - startedAt) / 1e9;
      outcome.complete(new Summary(queries, rejected, inputs.bytesRead(), seconds));
    }
  }
}
