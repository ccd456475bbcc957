package io.treegame.stream.monitor;

import io.treegame.config.StreamSettings;
import io.treegame.kafka.AdminOps;
import io.treegame.kafka.KafkaSettings;
import java.util.Map;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Creates the job's topics for {@code --create-topics}. */
record NewTopics(AdminOps admin, StreamSettings settings, KafkaSettings kafka) {
  private static final Logger LOG = LoggerFactory.getLogger(NewTopics.class);

  void create(String topic) {
    int partitions = settings.createPartitions();
    // Only the input topic gets a limit. The job alone writes to the output and dead-letter topics,
    // and it could not go on if they refused a record.
    Map<String, String> configs =
        topic.equals(settings.topics().input()) ? decompressionLimit(topic) : Map.of();
    try {
      admin.createTopic(topic, partitions, configs);
    } catch (PolicyViolationException clusterForbidsTheSetting) {
      configs = Map.of();
      admin.createTopic(topic, partitions, configs);
    }
    LOG.info(
        "created topic {} with {} partition(s){}",
        topic,
        partitions,
        configs.isEmpty() ? "" : " and " + configs);
  }

  /**
   * Returns the topic setting that makes the broker refuse a decompression bomb, or none if the
   * broker lacks that setting or does not show it. The limit holds the largest value that the job
   * reads, and as much again for its key and headers. It never raises the broker's own.
   */
  private Map<String, String> decompressionLimit(String topic) {
    String key = TopicConfig.MAX_DECOMPRESSED_MESSAGE_BYTES_CONFIG;
    long limit = 2 * Math.max(settings.query().maxBytes(), kafka.maxRecordBytes());
    return admin
        .validateNewTopic(topic, settings.createPartitions())
        .map(defaults -> defaults.get(key))
        .map(ConfigEntry::value)
        .filter(ofBroker -> Long.parseLong(ofBroker) > limit)
        .map(higher -> Map.of(key, String.valueOf(limit)))
        .orElse(Map.of());
  }
}
