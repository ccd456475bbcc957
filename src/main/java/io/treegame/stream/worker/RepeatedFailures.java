package io.treegame.stream.worker;

import io.treegame.kafka.FailureClassifier;
import io.treegame.kafka.KafkaFailure;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.OptionalLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Stops a worker whose failures each look recoverable, but together show that retrying is futile.
 * There are two such patterns: unknown failures in a row, and takeovers, in which another process
 * keeps starting a producer with this worker's transactional id.
 */
final class RepeatedFailures {
  private static final Logger LOG = LoggerFactory.getLogger(RepeatedFailures.class);
  private static final int MAX_UNKNOWN = 10;
  private static final Duration MIN_UNKNOWN_TIME = Duration.ofSeconds(30);
  private static final int MAX_TAKEOVERS = 3;
  private static final Duration TAKEOVER_WINDOW = Duration.ofMinutes(1);

  private final WorkerContext context;

  /** When another producer last took our transactional id. */
  private final Deque<Long> takeovers = new ArrayDeque<>();

  private int unknownInARow;
  private long firstUnknownAt;

  RepeatedFailures(WorkerContext context) {
    this.context = context;
  }

  /**
   * Returns the cause of a failure for the log, or throws if it has come too often.
   *
   * @param transactionAgeNanos nothing if no transaction was open
   */
  String explainOrGiveUp(RuntimeException failure, OptionalLong transactionAgeNanos) {
    // A producer is fenced when its transaction times out, or when another one takes its id.
    long timeoutNanos = context.kafka().transactionTimeout().toNanos();
    if (FailureClassifier.isFenced(failure)
        && transactionAgeNanos.orElse(timeoutNanos) < timeoutNanos) {
      return onTakeover();
    }
    if (!FailureClassifier.isKnown(failure)) {
      onUnknown(failure);
    }
    return KafkaFailure.describe(failure);
  }

  void onProgress() {
    unknownInARow = 0;
  }

  private String onTakeover() {
    long now = context.clock().monotonicTime();
    takeovers.removeIf(at -> now - at > TAKEOVER_WINDOW.toNanos());
    takeovers.add(now);
    String cause =
        "the producer was fenced before its transaction could time out, so another process seems to"
            + " use instance.id "
            + context.settings().instanceId();
    if (takeovers.size() >= MAX_TAKEOVERS) {
      throw new KafkaFailure(cause + "; give each process an instance.id of its own, or none");
    }
    return cause;
  }

  private void onUnknown(RuntimeException failure) {
    long now = context.clock().monotonicTime();
    if (++unknownInARow == 1) {
      firstUnknownAt = now;
      LOG.error("an unknown failure, which may be a bug", failure);
    }
    if (unknownInARow >= MAX_UNKNOWN && now - firstUnknownAt >= MIN_UNKNOWN_TIME.toNanos()) {
      throw new KafkaFailure(
          "gave up after "
              + unknownInARow
              + " unknown failures in a row; the log has a stack trace, and the last was: "
              + KafkaFailure.describe(failure));
    }
  }
}
