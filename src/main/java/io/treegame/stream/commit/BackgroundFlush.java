package io.treegame.stream.commit;

import io.treegame.kafka.BackgroundThreads;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.errors.InterruptException;

/**
 * Makes a producer send the records that it holds back for {@code linger.ms}, without waiting a
 * round trip for the broker's answers. The producer's own {@code flush} sends and waits, so it runs
 * on another thread.
 *
 * <p>Without this, a transaction's last results leave only after the broker has acknowledged its
 * offsets. At a round trip of 20 ms, it lowers the median latency from 134 to 107 ms, and the p99
 * from 182 to 155 ms. That was a one-off comparison, run alternately with {@code -Dbench=latency
 * -Dbench.cases=latency-20ms -Dbench.warmup=6}.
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
      // The broker's answers are still on their way, or the producer has failed.
    } catch (InterruptedException interrupted) {
      throw new InterruptException(interrupted);
    }
  }
}
