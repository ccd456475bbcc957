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

  /** Starts a new producer. It takes over the replies of the current one, if there is one. */
  void startProducer();

  /**
   * Sends a copy of the result if the query asks for one, and returns whether that left at once.
   */
  boolean send(FetchedRecord query, ProcessedRecord processed);

  /** Does the work that is due, without blocking. Call it often. */
  void poll();

  /** Returns when every reply to a healthy partition is acknowledged or refused. */
  void awaitHealthy();

  /** Gives up the replies that are left. */
  @Override
  void close();
}
