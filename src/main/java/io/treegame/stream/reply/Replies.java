package io.treegame.stream.reply;

import io.treegame.kafka.internal.FetchedRecord;
import io.treegame.stream.process.ProcessedRecord;

/** One worker's replies. Only that worker's thread may use it. */
public interface Replies extends AutoCloseable {
  /** For a job without {@code reply.topics}. */
  Replies OFF =
      new Replies() {
        @Override
        public void startProducer() {}

        @Override
        public boolean send(FetchedRecord query, ProcessedRecord processed) {
          return false;
        }

        @Override
        public void poll() {}

        @Override
        public void awaitHealthy() {}

        @Override
        public void close() {}
      };

  /**
   * Starts a new producer, which takes over the replies to committed queries. The worker must read
   * the other queries again.
   */
  void startProducer();

  /**
   * Sends a copy of the result if the query asks for one, and returns whether that left at once. It
   * waits, as {@link #awaitHealthy} does, while too many replies are on their way.
   */
  boolean send(FetchedRecord query, ProcessedRecord processed);

  /** Does the work that is due, without blocking. Call it often. */
  void poll();

  /**
   * Returns when every reply is acknowledged, refused, or known to have no healthy partition. Call
   * it before each commit.
   *
   * @throws org.apache.kafka.common.errors.TimeoutException if that takes too long
   */
  void awaitHealthy();

  /** Gives up the replies that are left. */
  @Override
  void close();
}
