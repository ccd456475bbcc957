package io.treegame.serve;

import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;

/**
 * What the requests of a server may use together.
 *
 * <p>A small body is answered at once on the thread that read it, and the limit on connections
 * bounds the memory of all such bodies. Large bodies and replies share a budget, and large queries
 * take turns on one thread. So neither can keep a small query or a probe waiting.
 */
final class Capacity implements AutoCloseable {
  static final int SMALL_BYTES = 32 << 10;

  final int maxBodyBytes;
  final int maxBatchReplyBytes;

  /** For solving one large query. */
  final long memoryBytes;

  /** How long a client may take to send its request and to read the reply. */
  final Duration deadline;

  private final Semaphore budget;
  private final ExecutorService largeQueries =
      Executors.newSingleThreadExecutor(task -> new Thread(task, "large-queries"));

  Capacity(long heap, int maxQueryBytes, Duration deadline) {
    // A buffer grows by copying, so the bytes of this budget can take a third of the heap. That
    // leaves a third for solving, and a third for the garbage collector's young objects.
    int budgetBytes = (int) Math.min(heap / 8, 1 << 30);
    budget = new Semaphore(budgetBytes);
    // One client must not be able to take all of it.
    maxBodyBytes = Math.min(maxQueryBytes, budgetBytes / 2);
    // Every HTTP thread can build such a reply at once, before it is counted.
    maxBatchReplyBytes = budgetBytes / 8;
    memoryBytes = heap / 3;
    this.deadline = deadline;
  }

  boolean tryReserve(int count) {
    return budget.tryAcquire(count);
  }

  void release(int count) {
    budget.release(count);
  }

  Executor largeQueries() {
    return largeQueries;
  }

  @Override
  public void close() {
    largeQueries.shutdownNow();
  }
}
