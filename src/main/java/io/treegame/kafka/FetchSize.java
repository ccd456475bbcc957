package io.treegame.kafka;

/**
 * Chooses how many bytes a worker asks for in one fetch.
 *
 * <p>A consumer has one fetch in flight for each broker, so its throughput is at most that size for
 * each round trip. Large fetches are therefore what keeps a distant broker fast, and the heap is
 * what limits them.
 *
 * <p>Fetches get an eighth of the heap, up to 32 MiB for each worker. That is divided among the
 * workers, the brokers that lead the input topic, and two fetches each, which gives a fetch of 2 to
 * 16 MiB. The brokers are counted when the job starts, so after the topic is spread over more of
 * them, fetches take more of the heap until a restart.
 *
 * <p>{@code kafka.consumer.fetch.max.bytes} overrides this. A link below 5 Mbit/s needs that,
 * because a fetch of 16 MiB would outlast the request timeout of 30 s.
 */
public final class FetchSize {
  private static final int MIN_BYTES = 2 << 20;
  private static final int MAX_BYTES = 16 << 20;

  /** One fetch is being processed while the next one arrives. */
  private static final int FETCHES_IN_MEMORY = 2;

  private FetchSize() {}

  /**
   * Returns the heap that a process sets aside for the fetches of all its workers. An eighth leaves
   * room for the producers' buffers and for one large query.
   */
  public static long memoryFor(long heap, int workers) {
    return Math.min(heap / 8, (long) workers * FETCHES_IN_MEMORY * MAX_BYTES);
  }

  /** Returns the size of a fetch, given the number of brokers that lead the input's partitions. */
  public static int bytes(long heap, int workers, int brokers) {
    return (int)
        Math.max(MIN_BYTES, memoryFor(heap, workers) / workers / FETCHES_IN_MEMORY / brokers);
  }
}
