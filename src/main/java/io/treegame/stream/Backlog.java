package io.treegame.stream;

import static org.apache.kafka.common.IsolationLevel.READ_COMMITTED;
import static org.apache.kafka.common.IsolationLevel.READ_UNCOMMITTED;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** How far the group has come. It asks the broker, so the lag of a stuck worker keeps growing. */
final class Backlog {
  private static final Logger LOG = LoggerFactory.getLogger(Backlog.class);

  private final Cluster cluster;
  private final StreamSettings settings;

  Backlog(Cluster cluster, StreamSettings settings) {
    this.cluster = cluster;
    this.settings = settings;
  }

  /** Returns where the readable input ends now. */
  Map<TopicPartition, Long> noteEnd() {
    var partitions = cluster.partitions(settings.inputTopic());
    var written = cluster.offsets(partitions, OffsetSpec.latest(), READ_UNCOMMITTED);
    var readable = cluster.offsets(partitions, OffsetSpec.latest(), READ_COMMITTED);
    readable.forEach(
        (partition, end) -> {
          if (end < written.getOrDefault(partition, end)) {
            LOG.warn(
                "{}: an open upstream transaction hides the records from offset {} on;"
                    + " --until-end does not wait for them",
                partition,
                end);
          }
        });
    return readable;
  }

  boolean hasReached(Map<TopicPartition, Long> ends) {
    return distancesTo(ends).values().stream().allMatch(distance -> distance == 0);
  }

  Map<TopicPartition, Long> lag(Collection<TopicPartition> partitions) {
    return partitions.isEmpty()
        ? Map.of()
        : distancesTo(cluster.offsets(partitions, OffsetSpec.latest(), READ_COMMITTED));
  }

  private Map<TopicPartition, Long> distancesTo(Map<TopicPartition, Long> ends) {
    var earliest = cluster.offsets(ends.keySet(), OffsetSpec.earliest(), READ_COMMITTED);
    var committed = cluster.committedOffsets(settings.group());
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
