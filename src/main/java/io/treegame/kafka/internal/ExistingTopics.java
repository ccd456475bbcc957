package io.treegame.kafka.internal;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.internals.ProducerMetadata;
import org.apache.kafka.common.internals.ClusterResourceListeners;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.MetadataRequest;
import org.apache.kafka.common.requests.MetadataResponse;
import org.apache.kafka.common.utils.internals.LogContext;
import org.jspecify.annotations.Nullable;

/**
 * A producer's metadata, which takes in a topic only after a broker has shown that it exists.
 *
 * <p>In Kafka 4.4 a producer's own metadata keeps every name for five minutes, and each refresh
 * lets the broker create those that are missing. So it even brings back a deleted topic. No setting
 * turns that off.
 */
final class ExistingTopics extends ProducerMetadata {
  private record Lookup(Set<String> topics, Consumer<Set<String>> onAnswer, int requestVersion) {}

  private final Consumer<String> onExpired;
  private @Nullable Lookup lookup;

  /** Takes a listener for topics that are dropped after {@code metadata.max.idle.ms}. */
  ExistingTopics(ProducerConfig config, Consumer<String> onExpired) {
    super(
        config.getLong("retry.backoff.ms"),
        config.getLong("retry.backoff.max.ms"),
        config.getLong("metadata.max.age.ms"),
        config.getLong("metadata.max.idle.ms"),
        new LogContext(),
        new ClusterResourceListeners());
    this.onExpired = onExpired;
  }

  synchronized void lookUp(Set<String> topics, Consumer<Set<String>> onAnswer) {
    requestUpdateForNewTopics();
    lookup = new Lookup(topics, onAnswer, newMetadataRequestAndVersion(0).requestVersion);
  }

  @Override
  public synchronized MetadataRequest.Builder newMetadataRequestBuilder() {
    return withoutCreating(super.newMetadataRequestBuilder());
  }

  @Override
  public synchronized MetadataRequest.Builder newMetadataRequestBuilderForNewTopics() {
    return withoutCreating(super.newMetadataRequestBuilderForNewTopics());
  }

  @Override
  public synchronized void update(
      int requestVersion, MetadataResponse response, boolean isPartialUpdate, long nowMs) {
    // A request that left before the lookup began did not ask for its topics.
    Lookup answered = lookup != null && lookup.requestVersion <= requestVersion ? lookup : null;
    if (answered != null) {
      lookup = null;
      response.topicsByError(Errors.NONE).stream()
          .filter(answered.topics::contains)
          .forEach(topic -> add(topic, nowMs));
    }
    super.update(requestVersion, response, isPartialUpdate, nowMs);
    if (answered != null) {
      answered.onAnswer.accept(response.topicsByError(Errors.TOPIC_AUTHORIZATION_FAILED));
    }
  }

  @Override
  public synchronized boolean retainTopic(String topic, boolean isInternal, long nowMs) {
    boolean wasKnown = containsTopic(topic);
    boolean isRetained = super.retainTopic(topic, isInternal, nowMs);
    if (wasKnown && !isRetained) {
      onExpired.accept(topic);
    }
    return isRetained;
  }

  private MetadataRequest.Builder withoutCreating(MetadataRequest.Builder request) {
    Set<String> topics = new HashSet<>(request.topics());
    if (lookup != null) {
      topics.addAll(lookup.topics);
    }
    return new MetadataRequest.Builder(List.copyOf(topics), /* allowAutoTopicCreation= */ false);
  }
}
