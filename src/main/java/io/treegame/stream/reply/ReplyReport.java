package io.treegame.stream.reply;

import io.micrometer.core.instrument.Clock;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.treegame.kafka.RecordAddress;
import io.treegame.output.UserText;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Counts the replies of all workers, and logs those that are not delivered. Callers can cause any
 * number of those, so each kind of {@link ReplyResult} gets at most one line a minute.
 */
public final class ReplyReport {
  private static final Logger LOG = LoggerFactory.getLogger(ReplyReport.class);
  private static final long LOG_INTERVAL_NANOS = Duration.ofMinutes(1).toNanos();
  private static final int TOPIC_CHARACTERS = 100;

  private final Map<ReplyResult, Counter> counters = new EnumMap<>(ReplyResult.class);
  private final Map<ReplyResult, Long> loggedAt = new EnumMap<>(ReplyResult.class);
  private final Clock clock;

  public ReplyReport(MeterRegistry registry, Clock clock) {
    this.clock = clock;
    for (ReplyResult result : ReplyResult.values()) {
      counters.put(
          result,
          Counter.builder("treegame.replies")
              .description("Copies of results that callers asked for")
              .tag("result", result.label())
              .register(registry));
    }
  }

  /** Returns how many replies were given up or not allowed. */
  public long undelivered() {
    return counters.entrySet().stream()
        .filter(it -> it.getKey() != ReplyResult.SENT)
        .mapToLong(it -> (long) it.getValue().count())
        .sum();
  }

  void onSent() {
    counter(ReplyResult.SENT).increment();
  }

  void onGivenUp(Reply reply) {
    onUndelivered(reply.result, reply.source, reply.topic, reply.reason);
  }

  synchronized void onUndelivered(
      ReplyResult result, RecordAddress source, String topic, String reason) {
    counter(result).increment();
    long now = clock.monotonicTime();
    Long last = loggedAt.get(result);
    if (last == null || now - last >= LOG_INTERVAL_NANOS) {
      loggedAt.put(result, now);
      LOG.warn(
          "no reply to {} on topic '{}': {} ({} {} so far; logged once a minute)",
          source,
          UserText.shortened(topic, TOPIC_CHARACTERS),
          reason,
          (long) counter(result).count(),
          result.label());
    }
  }

  private Counter counter(ReplyResult result) {
    return Objects.requireNonNull(counters.get(result));
  }
}
