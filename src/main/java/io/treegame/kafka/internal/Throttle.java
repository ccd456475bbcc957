package io.treegame.kafka.internal;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.common.metrics.MeasurableStat;
import org.apache.kafka.common.metrics.MetricConfig;
import org.apache.kafka.common.metrics.Metrics;

/**
 * Knows until when a quota holds a producer back. A broker announces each pause in an answer, and
 * the producer passes that on only to a sensor of its metrics.
 */
final class Throttle implements MeasurableStat {
  private final AtomicLong endsAt = new AtomicLong(System.nanoTime() - TimeUnit.DAYS.toNanos(1));

  void listenTo(Metrics producerMetrics) {
    producerMetrics
        .getSensor("produce-throttle-time")
        .add(producerMetrics.metricName("unthrottled-ms", "treegame"), this);
  }

  /** Returns the time since the last pause ended, or zero during one. */
  Duration overFor() {
    return Duration.ofNanos(Math.max(0, System.nanoTime() - endsAt.get()));
  }

  @Override
  public void record(MetricConfig config, double pauseMs, long nowMs) {
    if (pauseMs > 0) {
      long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos((long) pauseMs);
      endsAt.updateAndGet(known -> end - known > 0 ? end : known);
    }
  }

  @Override
  public double measure(MetricConfig config, long nowMs) {
    return (double) overFor().toMillis();
  }
}
