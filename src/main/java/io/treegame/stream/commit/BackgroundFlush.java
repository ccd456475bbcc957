package io.treegame.stream.commit;

import io.treegame.kafka.BackgroundThreads;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.errors.InterruptException;

/**
 * Makes a producer send its lingering records now, without waiting a round trip for the replies.
 * The producer's own {@code flush} does both, so it runs on another thread.
 */
final class BackgroundFlush {
  /** Long enough for the producer's network thread to write the requests. */
  private static final Duration HEAD_START = Duration.ofMillis(1);

  private BackgroundFlush() {}

  /** This only saves time. The commit still waits for every record, and fails if one has failed. */
  static void start(Producer<?, ?> producer) {
    try {
      BackgroundThreads.start(producer::flush).get(HEAD_START.toNanos(), TimeUnit.NANOSECONDS);
    } catch (java.util.concurrent.TimeoutException | ExecutionException leftToTheCommit) {
      // The replies are still on their way, or the producer has failed.
    } catch (InterruptedException interrupted) {
      throw new InterruptException(interrupted);
    }
  }
}
