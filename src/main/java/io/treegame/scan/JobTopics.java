package io.treegame.scan;

import static org.apache.kafka.common.IsolationLevel.READ_COMMITTED;
import static org.apache.kafka.common.IsolationLevel.READ_UNCOMMITTED;

import io.treegame.config.StreamSettings;
import io.treegame.config.Topics;
import io.treegame.kafka.AdminOps;
import io.treegame.kafka.KafkaSettings;
import io.treegame.kafka.TopicVersion;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.TopicPartition;

/**
 * What a command needs to read a job's topics.
 *
 * @param user gets the messages for the person who runs the command, such as its progress
 */
public record JobTopics(
    StreamSettings settings, KafkaSettings kafka, AdminOps admin, Consumer<String> user) {
  public Topics names() {
    return settings.topics();
  }

  public TopicScan newScan() {
    return new TopicScan(kafka, settings.group() + "-scan", user);
  }

  public TopicVersion versionOf(TopicDescription topic) {
    return new TopicVersion(admin.clusterId(), topic.topicId());
  }

  /** Returns the ranges that hold all of a topic's committed records from the window's start on. */
  public List<Range> committed(TopicDescription topic, TimeWindow window) {
    List<TopicPartition> partitions = AdminOps.partitions(topic);
    return Range.between(
        window.hasStart()
            ? admin.offsetsAt(partitions, window.since())
            : admin.allOffsets(partitions, OffsetSpec.earliest(), READ_COMMITTED),
        admin.allOffsets(partitions, OffsetSpec.latest(), READ_COMMITTED));
  }

  /**
   * Returns the ends of all that has been written to a topic. A scan up to them waits for the
   * transactions that are open now, which would otherwise hide later, committed records.
   */
  public Map<TopicPartition, Long> writtenEnds(TopicDescription topic) {
    return admin.allOffsets(AdminOps.partitions(topic), OffsetSpec.latest(), READ_UNCOMMITTED);
  }
}
