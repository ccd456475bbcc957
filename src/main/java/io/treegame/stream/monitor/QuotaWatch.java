package io.treegame.stream.monitor;

import io.micrometer.core.instrument.Clock;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Notices when a broker's quota slows the job down, which the clients show only in their metrics.
 */
final class QuotaWatch {
  private static final Logger LOG = LoggerFactory.getLogger(QuotaWatch.class);
  private static final Duration MEMORY = Duration.ofMinutes(1);

  /** The clients' metrics, each with what it means. */
  private static final Map<String, String> THROTTLE_TIMES =
      Map.of(
          "kafka.producer.produce.throttle.time.max",
              "producer (producer_byte_rate or request_percentage)",
          "kafka.consumer.fetch.manager.fetch.throttle.time.max",
              "consumer (consumer_byte_rate or request_percentage)");

  private final MeterRegistry registry;
  private final Clock clock;
  private volatile @Nullable String throttling;
  private long noticedAt;

  QuotaWatch(MeterRegistry registry, Clock clock) {
    this.registry = registry;
    this.clock = clock;
  }

  /** Warns at most once a minute. */
  void check() {
    if (throttling != null && clock.monotonicTime() - noticedAt < MEMORY.toNanos()) {
      return;
    }
    String found = null;
    for (var metric : THROTTLE_TIMES.entrySet()) {
      for (Gauge gauge : registry.find(metric.getKey()).gauges()) {
        if (gauge.value() > 0) {
          found =
              "a quota throttles the "
                  + metric.getValue()
                  + ": the broker has delayed it by up to "
                  + (long) gauge.value()
                  + " ms";
        }
      }
    }
    throttling = found;
    if (found != null) {
      noticedAt = clock.monotonicTime();
      LOG.warn("{}", found);
    }
  }

  Optional<String> throttling() {
    return Optional.ofNullable(throttling);
  }
}
