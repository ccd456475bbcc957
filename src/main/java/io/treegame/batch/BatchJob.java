package io.treegame.batch;

import io.treegame.batch.read.Chunk;
import io.treegame.format.Engine;
import io.treegame.output.ByteBuilder;
import io.treegame.query.ErrorCode;
import io.treegame.query.Outcome;
import io.treegame.query.QuerySettings;
import io.treegame.query.Rejection;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Answers the queries in files, and writes the results in input order. Each thread reads the next
 * chunk, solves it, and writes its results after those of all earlier chunks. There is no queue, so
 * each thread holds only one chunk in memory.
 */
public final class BatchJob {
  /**
   * After a chunk above this size, a thread replaces its buffers to free the memory they grew to.
   */
  private static final int LARGE_CHUNK_BYTES = 1 << 20;

  private static final long HEAP_BYTES = Runtime.getRuntime().maxMemory();
  private static final int MAX_THREADS = (int) Math.max(1, Math.min(1024, HEAP_BYTES >> 24));
  private static final int BYTES_IN_FLIGHT = (int) Math.min(1 << 30, HEAP_BYTES / 24);

  private final Inputs inputs;
  private final Destination destination;
  private final QuerySettings settings;
  private final ResultWriter format;
  private final Consumer<Throwable> bugLog;

  private final Semaphore memory = new Semaphore(BYTES_IN_FLIGHT);
  private final CompletableFuture<BatchSummary> outcome = new CompletableFuture<>();
  private final AtomicInteger running = new AtomicInteger();
  private final long startedAt = System.nanoTime();

  private final Object readLock = new Object();
  private long chunksRead;
  private volatile @Nullable Throwable readFailure;

  private final Object writeLock = new Object();
  private long chunksWritten;
  private long queries;
  private long rejected;
  private long malformed;
  private volatile @Nullable String firstRejection;

  public BatchJob(
      Inputs inputs,
      Destination destination,
      QuerySettings settings,
      ResultWriter format,
      Consumer<Throwable> bugLog) {
    this.inputs = inputs;
    this.destination = destination;
    this.settings = settings;
    this.format = format;
    this.bugLog = bugLog;
  }

  /** Runs the job on the given number of threads, or on fewer if the heap is too small for them. */
  public BatchSummary run(int threads) throws IOException {
    destination.write(new ByteBuilder().add(format.header()));
    int count = Math.min(threads, MAX_THREADS);
    running.set(count);
    for (int i = 0; i < count; i++) {
      Thread thread = new Thread(new Worker(), "solver-" + i);
      // A thread that is blocked on a pipe must not keep the JVM alive after a write has failed.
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

  private final class Worker implements Runnable {
    private Chunk chunk = new Chunk(settings);
    private Engine engine = new Engine(settings, Chunk.MEMORY_BYTES, bugLog);
    private ByteBuilder results = new ByteBuilder();
    private int rejections;
    private int malformedQueries;

    private long turn;
    private int reserved;

    @Override
    public void run() {
      try {
        while (take()) {
          answer();
          write();
          release();
        }
        if (running.decrementAndGet() == 0) {
          finish();
        }
      } catch (IOException | InterruptedException | RuntimeException | Error failure) {
        outcome.completeExceptionally(failure);
      }
    }

    /**
     * Reads the next chunk, or returns false if there is none. A read failure is reported only at
     * the end, so that the queries before it are still answered.
     */
    private boolean take() throws InterruptedException {
      synchronized (readLock) {
        // A very large chunk holds all the permits, and the next one must not be read beside it.
        memory.acquire();
        memory.release();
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

    private void answer() {
      rejections = 0;
      malformedQueries = 0;
      results.cutTo(0);
      for (int i = 0; i < chunk.count(); i++) {
        Outcome outcome = chunk.solve(i, engine);
        format.write(outcome, chunk.source(), chunk.line(i), results);
        if (outcome instanceof Rejection rejection) {
          rejections++;
          malformedQueries += rejection.code() == ErrorCode.MALFORMED ? 1 : 0;
          if (turn == 0 && i == 0) {
            firstRejection = chunk.source().at(chunk.line(i)) + ": " + rejection.message();
          }
        }
      }
    }

    private void write() throws IOException, InterruptedException {
      synchronized (writeLock) {
        while (chunksWritten != turn) {
          writeLock.wait();
        }
        destination.write(results);
        queries += chunk.count();
        rejected += rejections;
        malformed += malformedQueries;
        chunksWritten++;
        writeLock.notifyAll();
      }
    }

    private void release() {
      if (chunk.byteCount() > LARGE_CHUNK_BYTES) {
        chunk = new Chunk(settings);
        engine = new Engine(settings, Chunk.MEMORY_BYTES, bugLog);
        results = new ByteBuilder();
      }
      memory.release(reserved);
    }

    private void finish() {
      Throwable failure = readFailure;
      if (failure != null) {
        outcome.completeExceptionally(failure);
        return;
      }

      double seconds = (System.nanoTime() - startedAt) / 1e9;
      String unreadable = malformed == queries ? firstRejection : null;
      outcome.complete(
          new BatchSummary(
              queries, rejected, inputs.emptyRows(), unreadable, inputs.bytesRead(), seconds));
    }
  }
}
