package io.treegame.kafka;

import io.treegame.kafka.fetch.PrivateFields;
import java.util.Optional;
import org.apache.kafka.clients.Metadata;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.Cluster;
import org.apache.kafka.common.Uuid;

/**
 * Tells which version of a topic a consumer is fetching from. The public API does not, and asking a
 * broker would race with the consumer's own metadata updates, so this reads a private field. Both
 * group protocols have it, which a test checks.
 */
final class ConsumerTopics {
  private final Metadata metadata;

  ConsumerTopics(KafkaConsumer<?, ?> consumer) {
    Object delegate = PrivateFields.delegateOf(consumer);
    metadata = (Metadata) PrivateFields.get(delegate.getClass(), "metadata", delegate);
  }

  /** Returns nothing while the consumer does not know the topic. */
  Optional<TopicVersion> versionOf(String topic) {
    Uuid id = metadata.topicIds().getOrDefault(topic, Uuid.ZERO_UUID);
    Cluster cluster = metadata.fetch();
    return cluster.topics().contains(topic)
        ? Optional.of(new TopicVersion(String.valueOf(cluster.clusterResource().clusterId()), id))
        : Optional.empty();
  }
}
