package io.treegame.batch;

import io.treegame.batch.Schedule.Slot;
import io.treegame.batch.Schedule.Turn;
import io.treegame.batch.read.Chunk;
import io.treegame.format.Engine;
import io.treegame.output.ByteBuilder;
import io.treegame.query.Outcome;
import io.treegame.query.QuerySettings;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/**
 * Answers the queries in files, and writes the results in input order. Each thread reads a chunk,
 * solves it, and writes whatever results are due, as the {@link Schedule} says.
 */
public final class BatchJob {
  /**
   * After a chunk above this size, a thread replaces its buffers to free the memory they grew to.
   */
  private static final int LARGE_CHUNK_BYTES = 1 << 20;

  private static final int USUAL_RESULT_BYTES = 80;

  private static final long HEAP_BYTES = Runtime.getRuntime().maxMemory();

  /** One thread for each 16 MiB of heap, because each has its own chunk and engine. */
  private static final int MAX_THREADS = (int) Math.max(1, Math.min(1024, HEAP_BYTES >> 24));

  /** The input bytes that all threads together may be solving. A larger chunk is solved alone. */
  private static final int BYTES_IN_FLIGHT = (int) Math.min(1 << 30, HEAP_BYTES / 24);

  private final Inputs inputs;
  private final ResultWriter writer;
  private final QuerySettings settings;
  private final Consumer<Throwable> bugLog;
  private final Schedule schedule;

  /**
   * Has a permit for each of the {@link #BYTES_IN_FLIGHT}. It is fair, so that the small chunks of
   * other inputs cannot keep a large one waiting.
   */
  private final Semaphore memory = new Semaphore(BYTES_IN_FLIGHT, true);

  /** Completes with the job's duration, or with the first failure, which stops all threads. */
  private final CompletableFuture<Double> seconds = new CompletableFuture<>();

  private final AtomicInteger running = new AtomicInteger();
  private final long startedAt = System.nanoTime();
  private final Tally total = new Tally();
  private int skippedFiles;

  public BatchJob(Inputs inputs, Output output, Consumer<Throwable> bugLog) {
    this.inputs = inputs;
    this.writer = output.writer;
    this.settings = inputs.options().settings();
    this.bugLog = bugLog;
    schedule =
        new Schedule(
            inputs.files(),
            file -> new Task(file, inputs, output.partFor(file)),
            this::report,
            output.isShared(),
            HEAP_BYTES);
  }

  /** Runs the job on the given number of threads, or on fewer if the heap is too small for them. */
  public BatchSummary run(int threads) throws IOException {
    int count = Math.min(threads, MAX_THREADS);
    running.set(count);
    for (int i = 0; i < count; i++) {
      Thread thread = new Thread(new Worker(), "solver-" + i);
      // A thread that is blocked on a pipe must not keep the JVM alive after a write has failed.
      thread.setDaemon(true);
      thread.start();
    }
    try {
      double duration = seconds.join();
      return new BatchSummary(total, inputs, skippedFiles, duration);
    } catch (CompletionException wrapped) {
      if (wrapped.getCause() instanceof IOException failure) {
        throw failure;
      }
      throw wrapped;
    }
  }

  private void report(Task task) {
    Throwable failure = task.failure();
    if (failure != null) {
      inputs.warn(String.valueOf(failure.getMessage()));
      return;
    }
    total.add(task.tally);
    skippedFiles += task.isSkipped() ? 1 : 0;
    if (task.tally.queries == 0) {
      inputs.warnOfNoQuery(task.file);
    }
  }

  private final class Worker implements Runnable {
    private Chunk chunk = new Chunk(settings);
    private Engine engine = new Engine(settings, Chunk.MEMORY_BYTES, bugLog);

    @Override
    public void run() {
      try {
        for (Slot slot; !seconds.isDone() && (slot = schedule.nextToRead()) != null; ) {
          solveNextChunk(slot);
          writeWhatIsDue(slot);
        }
        if (running.decrementAndGet() == 0) {
          seconds.complete((System.nanoTime() - startedAt) / 1e9);
        }
      } catch (IOException | InterruptedException | RuntimeException | Error failure) {
        seconds.completeExceptionally(failure);
      }
    }

    private void solveNextChunk(Slot slot) throws IOException, InterruptedException {
      // Waits while another thread solves a chunk so large that it holds all the permits. The heap
      // may have no room to read a second one beside it.
      memory.acquire();
      memory.release();
      boolean more = slot.task.read(chunk);
      int reserved = Math.min(chunk.byteCount(), BYTES_IN_FLIGHT);
      memory.acquire(reserved);
      Turn turn = schedule.read(slot, !more);
      turn.results = answer(turn.tally);
      schedule.solved(turn);
      if (chunk.byteCount() > LARGE_CHUNK_BYTES) {
        chunk = new Chunk(settings);
        engine = new Engine(settings, Chunk.MEMORY_BYTES, bugLog);
      }
      chunk.reset(chunk.source());
      memory.release(reserved);
    }

    private ByteBuilder answer(Tally tally) {
      ByteBuilder results = new ByteBuilder(chunk.count() * USUAL_RESULT_BYTES);
      for (int i = 0; i < chunk.count(); i++) {
        Outcome outcome = chunk.solve(i, engine);
        writer.encode(outcome, chunk.source(), chunk.line(i), results);
        tally.count(outcome, chunk.source(), chunk.line(i));
      }
      return results;
    }

    private void writeWhatIsDue(Slot own) throws IOException {
      for (Turn turn; (turn = schedule.nextToWrite(own)) != null; ) {
        turn.slot.task.write(turn.results, turn.tally);
        if (turn.isLast) {
          turn.slot.task.end();
        }
        schedule.written(turn);
      }
    }
  }
}
