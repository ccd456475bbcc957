package io.treegame.stream.monitor;

import static org.apache.kafka.common.IsolationLevel.READ_COMMITTED;

import io.treegame.config.StartFrom;
import io.treegame.config.StreamSettings;
import io.treegame.kafka.AdminOps;
import io.treegame.kafka.TopicVersion;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.LeaderNotAvailableException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns {@code start.from} into offsets, once, so that it applies only to the job's start. */
final class FirstOffsets {
  private static final Logger LOG = LoggerFactory.getLogger(FirstOffsets.class);

  private FirstOffsets() {}

  /**
   * Returns stamped offsets for the partitions that have no committed one. The others are left out.
   */
  static Map<TopicPartition, OffsetAndMetadata> find(
      AdminOps admin,
      StreamSettings settings,
      List<TopicPartition> partitions,
      TopicVersion version) {
    if (settings.startFrom() instanceof StartFrom.Earliest) {
      return Map.of();
    }
    var committed = admin.committedOffsets(settings.group());
    var fresh = partitions.stream().filter(partition -> !committed.containsKey(partition)).toList();
    if (fresh.size() < partitions.size()) {
      LOG.info(
          "start.from does not apply to the {} partition(s) where group {} has an offset",
          partitions.size() - fresh.size(),
          settings.group());
    }
    var ends = admin.offsets(fresh, OffsetSpec.latest(), READ_COMMITTED);
    var starts =
        settings.startFrom() instanceof StartFrom.At at
            ? admin.offsets(
                fresh, OffsetSpec.forTimestamp(at.time().toEpochMilli()), READ_COMMITTED)
            : ends;
    Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
    for (TopicPartition partition : fresh) {
      Long start = starts.get(partition);
      Long end = ends.get(partition);
      if (start == null || end == null) {
        throw new LeaderNotAvailableException(
            "partition " + partition + " has no leader that answers");
      }
      // The broker answers -1 if no record is as late as the time.
      long first = start < 0 ? end : start;
      LOG.info("start.from puts {} at offset {}; it ends at {}", partition, first, end);
      offsets.put(partition, version.stamp(new OffsetAndMetadata(first)));
    }
    return offsets;
  }
}
