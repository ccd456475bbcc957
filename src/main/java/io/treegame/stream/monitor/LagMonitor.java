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
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.LeaderNotAvailableException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Measures how far the group's committed offsets are behind the input. It asks the broker rather
 * than the workers' consumers, so the lag of a stuck worker keeps growing.
 */
final class LagMonitor {
  private static final Logger LOG = LoggerFactory.getLogger(LagMonitor.class);

  private final AdminOps admin;
  private final String group;
  private final TopicVersion version;

  /** A partition whose leader is away keeps its last known end. */
  private final Map<TopicPartition, Long> lastStableOffsets = new HashMap<>();

  private Optional<TopicPartition> silent = Optional.empty();

  /** Where {@code --until-end} stops. */
  private Map<TopicPartition, Long> finishLine = Map.of();

  /** Measures one version of the input topic. */
  LagMonitor(AdminOps admin, String group, TopicVersion version) {
    this.admin = admin;
    this.group = group;
    this.version = version;
  }

  TopicVersion version() {
    return version;
  }

  /** Returns the lag of these partitions, asking only about those that have a leader. */
  Map<TopicPartition, Long> lag(
      Collection<TopicPartition> partitions, Collection<TopicPartition> withLeader) {
    lastStableOffsets.keySet().retainAll(partitions);
    var reachable = partitions.stream().filter(withLeader::contains).toList();
    var answers = admin.offsets(reachable, OffsetSpec.latest(), READ_COMMITTED);
    lastStableOffsets.putAll(answers);
    silent = reachable.stream().filter(partition -> !answers.containsKey(partition)).findFirst();
    return lastStableOffsets.isEmpty()
        ? Map.of()
        : distances(committed(), lastStableOffsets, withLeader);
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
    var readable = admin.offsets(partitions, OffsetSpec.latest(), READ_COMMITTED);
    for (TopicPartition partition : partitions) {
      Long end = readable.get(partition);
      if (end == null) {
        throw new LeaderNotAvailableException(
            "partition " + partition + " has no leader that answers");
      }
      if (end < written.getOrDefault(partition, end)) {
        LOG.warn(
            "{}: an open upstream transaction hides the records from offset {} on; --until-end does"
                + " not wait for them",
            partition,
            end);
      }
    }
    finishLine = readable;
  }

  boolean hasFinished() {
    var committed = committed();
    if (distances(committed, finishLine, finishLine.keySet()).values().stream()
        .anyMatch(left -> left > 0)) {
      return false;
    }
    // An offset past the end of the log is a fault, which a worker is about to report.
    var written = admin.offsets(finishLine.keySet(), OffsetSpec.latest(), READ_UNCOMMITTED);
    return finishLine.keySet().stream()
        .allMatch(
            partition ->
                committed.getOrDefault(partition, 0L) <= written.getOrDefault(partition, -1L));
  }

  private Map<TopicPartition, Long> committed() {
    Map<TopicPartition, Long> offsets = new HashMap<>();
    admin
        .committedOffsets(group)
        .forEach(
            (partition, offset) -> {
              if (!version.disowns(offset)) {
                offsets.put(partition, offset.offset());
              }
            });
    return offsets;
  }

  private Map<TopicPartition, Long> distances(
      Map<TopicPartition, Long> committed,
      Map<TopicPartition, Long> ends,
      Collection<TopicPartition> withLeader) {
    // Records that retention has deleted are no lag. An idle job has no need to ask about those.
    var behind =
        withLeader.stream()
            .filter(p -> committed.getOrDefault(p, 0L) < ends.getOrDefault(p, 0L))
            .toList();
    var earliest = admin.offsets(behind, OffsetSpec.earliest(), READ_COMMITTED);
    Map<TopicPartition, Long> distances = new HashMap<>();
    ends.forEach(
        (partition, end) -> {
          long done =
              Math.max(earliest.getOrDefault(partition, 0L), committed.getOrDefault(partition, 0L));
          distances.put(partition, Math.max(0, end - done));
        });
    return distances;
  }
}
