package io.treegame.stream.monitor;

import static org.apache.kafka.common.IsolationLevel.READ_COMMITTED;
import static org.apache.kafka.common.IsolationLevel.READ_UNCOMMITTED;

import io.treegame.kafka.AdminOps;
import io.treegame.kafka.TopicVersion;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Measures how far the group's committed offsets are behind the input. It asks the broker rather
 * than the workers' consumers, so the lag of a stuck worker keeps growing.
 */
final class LagMonitor {
  private static final Logger LOG = LoggerFactory.getLogger(LagMonitor.class);

  private final AdminOps admin;
  private final TopicVersion version;

  /** A partition whose leader did not answer is left out: its lag is unknown. */
  private Map<TopicPartition, Long> lastStableOffsets = Map.of();

  private Optional<TopicPartition> silent = Optional.empty();

  /** Where {@code --until-end} stops. */
  private Map<TopicPartition, Long> finishLine = Map.of();

  /** Measures one version of the input topic. */
  LagMonitor(AdminOps admin, TopicVersion version) {
    this.admin = admin;
    this.version = version;
  }

  TopicVersion version() {
    return version;
  }

  /** Learns where these partitions end, asking only about those that have a leader. */
  void readEnds(Collection<TopicPartition> partitions, Collection<TopicPartition> withLeader) {
    var reachable = partitions.stream().filter(withLeader::contains).toList();
    var answers = admin.offsets(reachable, OffsetSpec.latest(), READ_COMMITTED);
    lastStableOffsets = answers;
    silent = reachable.stream().filter(partition -> !answers.containsKey(partition)).findFirst();
  }

  /** Returns the lag of the partitions whose ends were last read. */
  Map<TopicPartition, Long> lag(
      Map<TopicPartition, OffsetAndMetadata> committed, Collection<TopicPartition> withLeader) {
    Map<TopicPartition, Long> done = new HashMap<>();
    committed.forEach((partition, offset) -> done.put(partition, offset.offset()));
    // Records that retention has deleted are no lag. An idle job has no need to ask about those.
    var behind =
        withLeader.stream()
            .filter(p -> done.getOrDefault(p, 0L) < lastStableOffsets.getOrDefault(p, 0L))
            .toList();
    admin
        .offsets(behind, OffsetSpec.earliest(), READ_COMMITTED)
        .forEach((partition, earliest) -> done.merge(partition, earliest, Math::max));
    Map<TopicPartition, Long> lag = new HashMap<>();
    lastStableOffsets.forEach(
        (partition, end) ->
            lag.put(partition, Math.max(0, end - done.getOrDefault(partition, 0L))));
    return lag;
  }

  /**
   * Names a leader that the last measurement could not reach. To a consumer, it only looks idle.
   */
  Optional<String> silentLeader() {
    return silent.map(partition -> "partition " + partition + " has no leader that answers");
  }

  /** Notes the end of what can be read now, as the point where {@code --until-end} stops. */
  void drawFinishLine(List<TopicPartition> partitions) {
    var written = admin.offsets(partitions, OffsetSpec.latest(), READ_UNCOMMITTED);
    finishLine = admin.allOffsets(partitions, OffsetSpec.latest(), READ_COMMITTED);
    finishLine.forEach(
        (partition, end) -> {
          if (end < written.getOrDefault(partition, end)) {
            LOG.warn(
                "{}: an open upstream transaction hides the records from offset {} on; --until-end"
                    + " does not wait for them",
                partition,
                end);
          }
        });
  }

  /**
   * Every partition must have an offset that the job has committed, an empty one too. Only then has
   * a worker seen it, and counted what retention took.
   */
  boolean hasFinished(Map<TopicPartition, OffsetAndMetadata> committed) {
    Map<TopicPartition, Long> reached = new HashMap<>();
    for (var end : finishLine.entrySet()) {
      OffsetAndMetadata offset = committed.get(end.getKey());
      if (offset == null || !version.owns(offset) || offset.offset() < end.getValue()) {
        return false;
      }
      reached.put(end.getKey(), offset.offset());
    }
    // An offset past the end of the log is a fault, which a worker is about to report.
    var written = admin.offsets(finishLine.keySet(), OffsetSpec.latest(), READ_UNCOMMITTED);
    return reached.entrySet().stream()
        .allMatch(offset -> offset.getValue() <= written.getOrDefault(offset.getKey(), -1L));
  }
}
