package io.treegame.stream.start;

import io.treegame.kafka.JobStamp;
import io.treegame.kafka.TopicVersion;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/**
 * What a process knows about its group's past on one version of the input topic.
 *
 * <p>A partition is <i>begun</i> once the job has committed an offset for it. So one without an
 * offset either has never been begun, or Kafka has lost the offset. Only the second calls for
 * reading the results, which takes time and another ACL. The two are told apart by {@link
 * JobStamp#begunPartitions}, which this class keeps up to date. Any thread may use it.
 */
final class GroupHistory {
  private static final int UNKNOWN = -1;

  final TopicVersion version;

  /** Where {@code start.from} put the partitions that had no offset when the process started. */
  private final Map<TopicPartition, Long> firstOffsets;

  private int begun = UNKNOWN;
  private int partitionCount;
  private boolean hasSeenOffsets;

  GroupHistory(
      TopicVersion version, int partitionsAtStart, Map<TopicPartition, Long> firstOffsets) {
    this.version = version;
    this.firstOffsets = firstOffsets;
    partitionCount = partitionsAtStart;
  }

  /** Notes that the job has never answered a query of this topic. */
  synchronized void onNewJob() {
    begun = Math.max(begun, 0);
  }

  /** Notes that offsets have vanished. Other processes may have begun any partition before that. */
  synchronized void onLoss() {
    begun = Math.max(begun, partitionCount);
  }

  synchronized boolean hasSeenOffsets() {
    return hasSeenOffsets;
  }

  /** Learns from the group's offsets, given all the partitions that the input has. */
  synchronized void observe(
      Map<TopicPartition, OffsetAndMetadata> committed, List<TopicPartition> partitions) {
    int withOffset = 0;
    for (TopicPartition partition : partitions) {
      OffsetAndMetadata offset = committed.get(partition);
      if (offset == null) {
        continue;
      }
      withOffset += version.disowns(offset) ? 0 : 1;
      // Any offset that the job committed shows that Kafka has not forgotten the group.
      if (version.owns(offset) || version.disowns(offset)) {
        begun = Math.max(begun, version.jobStamp(offset).map(JobStamp::begunPartitions).orElse(0));
      }
    }
    partitionCount = Math.max(partitionCount, partitions.size());
    hasSeenOffsets |= withOffset > 0;
    if (withOffset == partitions.size()) {
      begun = Math.max(begun, withOffset);
    }
  }

  synchronized int begunPartitions() {
    return begun == UNKNOWN ? partitionCount : begun;
  }

  /** Returns whether results may exist for a partition that has no offset. */
  boolean mayHaveBegun(TopicPartition partition) {
    return partition.partition() < begunPartitions();
  }

  /** Returns where a partition starts that has never been begun. An added one starts at 0. */
  long firstOffset(TopicPartition partition) {
    return begunPartitions() == 0 ? firstOffsets.getOrDefault(partition, 0L) : 0;
  }
}
