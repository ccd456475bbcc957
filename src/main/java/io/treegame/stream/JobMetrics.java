package io.treegame.stream;

import io.micrometer.core.instrument.Clock;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.treegame.metrics.QueryMeters;
import io.treegame.stream.commit.CommitListener;
import io.treegame.stream.commit.RejectedRecord;
import io.treegame.stream.commit.TransactionCounts;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.common.TopicPartition;

/** The job's own meters. All but the lag exist from the start, at zero. */
final class JobMetrics implements CommitListener {
  private final Clock clock;
  private final QueryMeters queries;
  private final Counter records;
  private final Counter tombstones;
  private final Counter inputBytes;
  private final Counter skippedOffsets;
  private final Counter committed;
  private final Counter aborted;
  private final LatencyHistogram latency = new LatencyHistogram();
  private final LatestRejections latestRejections = new LatestRejections();
  private final MultiGauge lagGauges;
  private volatile Lag lag = new Lag(0, Map.of());

  JobMetrics(PrometheusMeterRegistry registry, Clock clock) {
    this.clock = clock;
    queries = new QueryMeters(registry, "Queries and tombstones whose result was committed");
    tombstones = queries.outcome("tombstone");
    records = queries.counter("records", "Input records whose result was committed");
    inputBytes = queries.counter("input.bytes", "Bytes in the values of input records");
    skippedOffsets =
        queries.counter("skipped.offsets", "Input offsets that fell out of retention unread");
    committed = queries.counter("transactions", "Finished transactions", "result", "committed");
    aborted = queries.counter("transactions", "Finished transactions", "result", "aborted");
    Gauge.builder("treegame.assigned.partitions", () -> lag.assigned())
        .description("Input partitions of this process. One whose lag is unknown has no lag series")
        .register(registry);
    registry.getPrometheusRegistry().register(latency);
    lagGauges =
        MultiGauge.builder("treegame.lag.records")
            .description("Offsets between the committed one and the last stable one")
            .register(registry);
  }

  @Override
  public void onCommitted(TransactionCounts counts) {
    records.increment((double) counts.records());
    queries.add(counts.outcomes());
    tombstones.increment((double) counts.tombstones());
    for (RejectedRecord record : counts.rejectedRecords()) {
      record.log();
      latestRejections.add(record, Instant.ofEpochMilli(clock.wallTime()));
    }
    inputBytes.increment((double) counts.inputBytes());
    skippedOffsets.increment((double) counts.skippedOffsets());
    latency.add(counts, clock.wallTime());
    // A transaction that only moves offsets, as at every first start, has done no work.
    committed.increment(counts.records() > 0 ? 1 : 0);
  }

  @Override
  public void onAborted() {
    aborted.increment();
  }

  /** Drops the series of every partition that was not measured, so that no old lag looks fresh. */
  void showLag(Lag current) {
    lag = current;
    lagGauges.register(
        current.measured().keySet().stream().<MultiGauge.Row<?>>map(this::lagRow).toList());
  }

  LatestRejections latestRejections() {
    return latestRejections;
  }

  JobProgress progress(long undeliveredReplies) {
    return new JobProgress(
        clock.monotonicTime(),
        queries.answered() + queries.rejected() + (long) tombstones.count(),
        queries.rejected(),
        (long) inputBytes.count(),
        lag.total(),
        undeliveredReplies);
  }

  private MultiGauge.Row<?> lagRow(TopicPartition partition) {
    Tags tags = Tags.of("topic", partition.topic(), "partition", "" + partition.partition());
    // A scrape can come between a new reading and the removal of this row.
    return MultiGauge.Row.of(
        tags, () -> Objects.<Number>requireNonNullElse(lag.measured().get(partition), Double.NaN));
  }
}
