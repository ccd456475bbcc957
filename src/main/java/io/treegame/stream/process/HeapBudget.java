package io.treegame.stream.process;

import io.treegame.kafka.FetchSize;
import io.treegame.kafka.internal.FetchedRecord.Unread;

/**
 * The heap that one large record may use while it is loaded, solved and encoded. The workers of a
 * process take turns with it.
 *
 * <p>A record is large if it takes over 1 MiB, counting 160 bytes for each header. The budget is:
 *
 * <pre>
 * heap - 32 MiB - memory for fetches - workers * (20 MiB + producer buffers)
 * </pre>
 *
 * <p>It is at least an eighth and at most two thirds of the heap. {@link FetchSize} gives the
 * memory for fetches. The producer buffers are {@code buffer.memory}, 32 MiB by default, and 24 MiB
 * more if replies are on. A record's value may take half of the budget, and its key and headers the
 * other half, where they count four times. What is left is the limit for solving it. A smaller
 * record has the whole budget as that limit.
 *
 * <p>One worker in a heap of 256 MB has about 130 MB, which answers 3 million nodes, or 1 million
 * with scores. Four workers in that heap have 32 MB, which answers a query of 1 MB. So whether a
 * query is rejected as {@code too_large} depends on the heap and on the number of workers.
 *
 * <p>The budget does not cover these:
 *
 * <ul>
 *   <li>Too many workers for the heap can still fill it together, since the eighth is always
 *       granted.
 *   <li>The heap must hold a batch as the broker stores it, and one decompressed block of snappy.
 *   <li>Batches in the message formats from before Kafka 0.11 are decompressed without a limit.
 *   <li>zstd decompresses outside the heap, in a window that the producer chooses. That is up to
 *       128 MiB at the highest levels, and a worker can hold two.
 * </ul>
 */
record HeapBudget(long bytes) {
  /** For the program itself, its metrics and the garbage collector. */
  private static final long PROCESS_BYTES = 32 << 20;

  /** For a worker's poll, its solver and the record that it is sending. */
  private static final long WORKER_BYTES = 20 << 20;

  /** Keys and headers are copied and decoded on their way to the output. */
  private static final int KEY_AND_HEADER_COPIES = 4;

  /**
   * Returns what is left of the heap when every producer's buffer is full. That is rare, so an
   * eighth is always granted. Generational collectors keep a third for short-lived objects.
   */
  static HeapBudget of(long heap, int workers, long producerBuffer) {
    long left =
        heap
            - PROCESS_BYTES
            - FetchSize.memoryFor(heap, workers)
            - workers * (WORKER_BYTES + Math.min(heap, producerBuffer));
    return new HeapBudget(Math.max(heap / 8, Math.min(left, heap / 3 * 2)));
  }

  boolean holdsKeyAndHeaders(Unread record) {
    return KEY_AND_HEADER_COPIES * record.keyAndHeaderMemory() <= bytes / 2;
  }

  boolean holdsValue(Unread record) {
    return record.valueSize() <= bytes / 2;
  }

  /** Returns what is left for the solver once the record is loaded. */
  long leftAfter(Unread record) {
    return bytes - record.valueSize() - KEY_AND_HEADER_COPIES * record.keyAndHeaderMemory();
  }
}
