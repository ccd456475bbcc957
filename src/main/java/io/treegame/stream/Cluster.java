package io.treegame.stream;

import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.ApiException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;

/**
 * The questions that the job asks the cluster beside its loop. Each waits a few seconds at most.
 */
public final class Cluster implements AutoCloseable {
  private static final Map<String, String> REPLICATION_SETTINGS =
      Map.of(
          "__transaction_state", "transaction.state.log.replication.factor",
          "__consumer_offsets", "offsets.topic.replication.factor");

  private final KafkaSettings settings;
  private @Nullable Admin admin;

  Cluster(KafkaSettings settings) {
    this.settings = settings;
  }

  /** Fails unless the topic exists, where a producer might have the broker make one unasked. */
  public static void requireTopic(KafkaSettings settings, String topic) {
    try (Cluster cluster = new Cluster(settings)) {
      if (cluster.partitions(topic).isEmpty()) {
        throw missing(topic);
      }
    } catch (KafkaException failure) {
      Recovery.throwIfFatal(failure);
      throw new KafkaFailure(unreachable(settings, failure));
    }
  }

  static KafkaFailure missing(String topic) {
    return new KafkaFailure(
        "topic " + topic + " does not exist; create it, or run stream with --create-topics");
  }

  static String unreachable(KafkaSettings settings, KafkaException failure) {
    String cause =
        failure instanceof TimeoutException
            ? "is it running, and is kafka.security.protocol right?"
            : KafkaFailure.describe(failure);
    return "no answer from the broker at " + settings.bootstrapServers() + " (" + cause + ")";
  }

  /** Returns no partitions for a topic that does not exist. */
  List<TopicPartition> partitions(String topic) {
    try {
      var described = get(admin().describeTopics(List.of(topic)).allTopicNames());
      return described.values().stream()
          .flatMap(description -> description.partitions().stream())
          .map(partition -> new TopicPartition(topic, partition.partition()))
          .toList();
    } catch (UnknownTopicOrPartitionException missing) {
      return List.of();
    } catch (TopicAuthorizationException unnamed) {
      throw new TopicAuthorizationException(Set.of(topic));
    }
  }

  void create(String topic, int partitions) {
    try {
      get(
          admin()
              .createTopics(List.of(new NewTopic(topic, Optional.of(partitions), Optional.empty())))
              .all());
    } catch (TopicExistsException madeByAnotherProcess) {
      // That is as good.
    }
  }

  Map<TopicPartition, Long> offsets(
      Collection<TopicPartition> partitions, OffsetSpec which, IsolationLevel isolation) {
    Map<TopicPartition, OffsetSpec> request = new HashMap<>();
    partitions.forEach(partition -> request.put(partition, which));
    Map<TopicPartition, Long> offsets = new HashMap<>();
    get(admin().listOffsets(request, new ListOffsetsOptions(isolation)).all())
        .forEach((partition, found) -> offsets.put(partition, found.offset()));
    return offsets;
  }

  Map<TopicPartition, Long> committedOffsets(String group) {
    Map<TopicPartition, Long> offsets = new HashMap<>();
    get(admin().listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata())
        .forEach((partition, found) -> offsets.put(partition, found == null ? 0 : found.offset()));
    return offsets;
  }

  /** With too few brokers for Kafka's own logs, clients would only time out, and never say why. */
  void requireEnoughBrokers() {
    Collection<Node> brokers = get(admin().describeCluster().nodes());
    if (brokers.isEmpty()) {
      return;
    }
    var broker =
        new ConfigResource(ConfigResource.Type.BROKER, brokers.iterator().next().idString());
    try {
      Config config =
          get(admin().describeConfigs(List.of(broker)).all()).values().iterator().next();
      REPLICATION_SETTINGS.forEach(
          (log, key) -> {
            var entry = config.get(key);
            int replicas =
                entry == null || entry.value() == null ? 0 : Integer.parseInt(entry.value());
            if (replicas > brokers.size() && partitions(log).isEmpty()) {
              throw new KafkaFailure(
                  "the cluster has "
                      + brokers.size()
                      + " broker(s), but its "
                      + key
                      + " is "
                      + replicas
                      + "; start more brokers, or for a single one set"
                      + " transaction.state.log.replication.factor, transaction.state.log.min.isr"
                      + " and offsets.topic.replication.factor to 1");
            }
          });
    } catch (ApiException cannotLook) {
      // The check is a courtesy: not worth an ACL, and no reason not to start.
    }
  }

  /** The next question connects afresh. */
  @Override
  public void close() {
    if (admin != null) {
      admin.close(Duration.ZERO);
      admin = null;
    }
  }

  private Admin admin() {
    if (admin == null) {
      admin = Recovery.construct(() -> Admin.create(settings.admin()));
    }
    return admin;
  }

  private static <T extends @Nullable Object> T get(KafkaFuture<T> future) {
    try {
      return future.get();
    } catch (ExecutionException failed) {
      throw failed.getCause() instanceof KafkaException cause ? cause : new KafkaException(failed);
    } catch (InterruptedException interrupted) {
      throw new InterruptException(interrupted);
    }
  }
}
