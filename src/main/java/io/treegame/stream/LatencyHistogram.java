package io.treegame.stream;

import io.prometheus.metrics.model.registry.Collector;
import io.prometheus.metrics.model.snapshots.ClassicHistogramBuckets;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot.HistogramDataPointSnapshot;
import io.treegame.stream.commit.TransactionCounts;

/** A histogram that takes many equal samples at once. Micrometer's needs a call for each record. */
final class LatencyHistogram implements Collector {
  private static final double[] BOUNDS = {
    0.005,
    0.01,
    0.025,
    0.05,
    0.1,
    0.25,
    0.5,
    1,
    2.5,
    5,
    10,
    30,
    60,
    300,
    3600,
    Double.POSITIVE_INFINITY
  };

  private final long[] counts = new long[BOUNDS.length];
  private double sum;

  synchronized void add(TransactionCounts committed, long committedAtMillis) {
    committed.forEachTimestamp(
        (timestamp, records) -> {
          double seconds = Math.max(0, committedAtMillis - timestamp) / 1000.0;
          int bucket = 0;
          while (seconds > BOUNDS[bucket]) {
            bucket++;
          }
          counts[bucket] += records;
          sum += seconds * records;
        });
  }

  @Override
  public synchronized HistogramSnapshot collect() {
    return HistogramSnapshot.builder()
        .name("treegame_latency_seconds")
        .help("Time from an input record's timestamp to the commit of its result")
        .dataPoint(
            HistogramDataPointSnapshot.builder()
                .classicHistogramBuckets(ClassicHistogramBuckets.of(BOUNDS, counts))
                .sum(sum)
                .build())
        .build();
  }
}
