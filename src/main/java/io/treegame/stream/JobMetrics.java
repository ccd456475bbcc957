package io.treegame.stream;

import io.micrometer.core.instrument.Clock;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.treegame.query.ErrorCode;
import io.treegame.stream.commit.CommitListener;
import io.treegame.stream.commit.RejectedRecord;
import io.treegame.stream.commit.TransactionCounts;
import java.time.Instant;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.common.TopicPartition;

/** The job's own meters. All but the lag exist from the start, at zero. */
final class JobMetrics implements CommitListener {
  private final Clock clock;
  private final MeterRegistry registry;
  private final Counter records;
  private final Counter blueWins;
  private final Counter redWins;
  private final Counter draws;
  private final Counter rejected;
  private final Counter tombstones;
  private final Map<ErrorCode, Counter> rejections = new EnumMap<>(ErrorCode.class);
  private final Counter nodes;
  private final Counter inputBytes;
  private final Counter skippedOffsets;
  private final Counter committed;
  private final Counter aborted;
  private final LatencyHistogram latency = new LatencyHistogram();
  private final LatestRejections latestRejections = new LatestRejections();
  private final MultiGauge lagGauges;
  private volatile Map<TopicPartition, Long> lag = Map.of();

  JobMetrics(PrometheusMeterRegistry registry, Clock clock) {
    this.clock = clock;
    this.registry = registry;
    records = counter("records", "Input records whose result was committed");
    String queries = "Queries and tombstones whose result was committed";
    blueWins = counter("queries", queries, "outcome", "blue_wins");
    redWins = counter("queries", queries, "outcome", "red_wins");
    draws = counter("queries", queries, "outcome", "draw");
    rejected = counter("queries", queries, "outcome", "rejected");
    tombstones = counter("queries", queries, "outcome", "tombstone");
    for (ErrorCode code : ErrorCode.values()) {
      rejections.put(code, counter("rejections", "Rejected queries", "code", code.label()));
    }
    nodes = counter("nodes", "Nodes in answered queries");
    inputBytes = counter("input.bytes", "Bytes in the values of input records");
    skippedOffsets = counter("skipped.offsets", "Input offsets that fell out of retention unread");
    committed = counter("transactions", "Finished transactions", "result", "committed");
    aborted = counter("transactions", "Finished transactions", "result", "aborted");
    registry.getPrometheusRegistry().register(latency);
    lagGauges =
        MultiGauge.builder("treegame.lag.records")
            .description("Offsets between the committed one and the last stable one")
            .register(registry);
  }

  @Override
  public void onCommitted(TransactionCounts counts) {
    records.increment((double) counts.records());
    blueWins.increment((double) counts.blueWins());
    redWins.increment((double) counts.redWins());
    draws.increment((double) counts.draws());
    tombstones.increment((double) counts.tombstones());
    counts
        .rejections()
        .forEach(
            (code, count) -> {
              rejected.increment(count);
              Objects.requireNonNull(rejections.get(code)).increment(count);
            });
    for (RejectedRecord record : counts.rejectedRecords()) {
      record.log();
      latestRejections.add(record, Instant.ofEpochMilli(clock.wallTime()));
    }
    nodes.increment((double) counts.nodes());
    inputBytes.increment((double) counts.inputBytes());
    skippedOffsets.increment((double) counts.skippedOffsets());
    latency.add(counts, clock.wallTime());
    // One that only moves offsets, as at every first start, has done no work.
    committed.increment(counts.records() > 0 ? 1 : 0);
  }

  @Override
  public void onAborted() {
    aborted.increment();
  }

  /** Shows the lag of these partitions, and drops the series of all others. */
  void showLag(Map<TopicPartition, Long> current) {
    lag = current;
    lagGauges.register(current.keySet().stream().<MultiGauge.Row<?>>map(this::lagRow).toList());
  }

  LatestRejections latestRejections() {
    return latestRejections;
  }

  JobProgress progress(long undeliveredReplies) {
    return new JobProgress(
        clock.monotonicTime(),
        (long)
            (blueWins.count()
                + redWins.count()
                + draws.count()
                + rejected.count()
                + tombstones.count()),
        (long) rejected.count(),
        (long) inputBytes.count(),
        lag.values().stream().mapToLong(Long::longValue).sum(),
        undeliveredReplies);
  }

  private MultiGauge.Row<?> lagRow(TopicPartition partition) {
    Tags tags = Tags.of("topic", partition.topic(), "partition", "" + partition.partition());
    return MultiGauge.Row.of(tags, () -> lag.getOrDefault(partition, 0L));
  }

  private Counter counter(String name, String help, String... tags) {
    return Counter.builder("treegame." + name).description(help).tags(tags).register(registry);
  }
}
