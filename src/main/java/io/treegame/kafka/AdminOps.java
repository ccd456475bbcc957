package io.treegame.kafka;

import static org.apache.kafka.common.IsolationLevel.READ_COMMITTED;

import io.treegame.config.MarkerCheck;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.function.Predicate;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.CreateTopicsOptions;
import org.apache.kafka.clients.admin.CreateTopicsResult;
import org.apache.kafka.clients.admin.DescribeFeaturesOptions;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.ListTransactionsOptions;
import org.apache.kafka.clients.admin.MemberToRemove;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.ProducerState;
import org.apache.kafka.clients.admin.RemoveMembersFromConsumerGroupOptions;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.admin.TransactionListing;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.TopicPartitionInfo;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.GroupAuthorizationException;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.LeaderNotAvailableException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownMemberIdException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.errors.UnsupportedVersionException;
import org.jspecify.annotations.Nullable;

/** The job's calls to Kafka's admin API. Each one blocks, for a few seconds at most. */
public final class AdminOps implements AutoCloseable {
  private static final int METADATA_VERSION_4_3 = 30;

  /** A new cluster has to create an internal topic before it can name a group's coordinator. */
  private static final int COORDINATOR_TIMEOUT_MS = 10_000;

  private final KafkaSettings settings;
  private final Map<String, Object> config;
  private @Nullable Admin admin;

  public AdminOps(KafkaSettings settings) {
    this(settings, settings.admin());
  }

  private AdminOps(KafkaSettings settings, Map<String, Object> config) {
    this.settings = settings;
    this.config = config;
  }

  /** Logs in with the producer's credentials, which may differ from the consumer's. */
  public static AdminOps asProducer(KafkaSettings settings) {
    return new AdminOps(settings, settings.producerAdmin());
  }

  /** Describes a topic, or fails. A producer alone might make the broker auto-create it. */
  public static TopicDescription requireTopic(KafkaSettings settings, String topic) {
    try (AdminOps admin = new AdminOps(settings)) {
      try {
        return admin.describeTopic(topic);
      } catch (KafkaException failure) {
        FailureClassifier.throwIfFatal(failure);
        throw new KafkaFailure(admin.explain(failure));
      }
    }
  }

  public static KafkaFailure missingTopic(String topic) {
    return new KafkaFailure(
        "topic " + topic + " does not exist; create it, or run stream with --create-topics");
  }

  /** Returns a message for a call that failed in a way that is worth retrying. */
  public String explain(KafkaException failure) {
    if (failure instanceof LeaderNotAvailableException) {
      return KafkaFailure.describe(failure);
    }
    String cause =
        failure instanceof TimeoutException
            ? "is it running, and is kafka.security.protocol right?"
            : KafkaFailure.describe(failure);
    return "no answer from the broker at " + settings.bootstrapServers() + " (" + cause + ")";
  }

  /** Returns a topic's partitions, or none if the topic does not exist. */
  public List<TopicPartition> partitions(String topic) {
    return describeTopics(List.of(topic)).values().stream()
        .flatMap(description -> partitions(description).stream())
        .toList();
  }

  public static List<TopicPartition> partitions(TopicDescription topic) {
    return partitions(topic, any -> true);
  }

  public static List<TopicPartition> partitions(
      TopicDescription topic, Predicate<TopicPartitionInfo> filter) {
    return topic.partitions().stream()
        .filter(filter)
        .map(partition -> new TopicPartition(topic.name(), partition.partition()))
        .toList();
  }

  /** Throws a {@link KafkaFailure} if the topic does not exist. */
  public TopicDescription describeTopic(String topic) {
    TopicDescription description = describeTopics(List.of(topic)).get(topic);
    if (description == null || description.partitions().isEmpty()) {
      throw missingTopic(topic);
    }
    return description;
  }

  /** Returns those of the topics that exist, by name. */
  public Map<String, TopicDescription> describeTopics(Collection<String> topics) {
    return describeTopics(topics, new DescribeTopicsOptions());
  }

  private Map<String, TopicDescription> describeTopics(
      Collection<String> topics, DescribeTopicsOptions options) {
    Map<String, TopicDescription> existing = new HashMap<>();
    var replies = admin().describeTopics(topics, options).topicNameValues();
    for (String topic : topics) {
      try {
        existing.put(topic, get(Objects.requireNonNull(replies.get(topic))));
      } catch (UnknownTopicOrPartitionException missing) {
        // It is left out.
      } catch (TopicAuthorizationException withoutTopicName) {
        throw new TopicAuthorizationException(Set.of(topic));
      }
    }
    return existing;
  }

  /** Describes the topics that this user may list, with the operations that the ACLs allow. */
  public Collection<TopicDescription> listTopics(Predicate<String> filter) {
    List<String> names = get(admin().listTopics().names()).stream().filter(filter).toList();
    var options = new DescribeTopicsOptions().includeAuthorizedOperations(true);
    return describeTopics(names, options).values();
  }

  /** Returns whether the ACLs allow this operation on a topic. */
  public Permission permission(AclOperation operation, String topic) {
    var options = new DescribeTopicsOptions().includeAuthorizedOperations(true);
    try {
      var topics = get(admin().describeTopics(List.of(topic), options).allTopicNames());
      return Permission.of(
          operation, Objects.requireNonNull(topics.get(topic)).authorizedOperations());
    } catch (TopicAuthorizationException notEvenDescribe) {
      return Permission.DENIED;
    } catch (UnknownTopicOrPartitionException | UnsupportedVersionException noAnswer) {
      return Permission.UNKNOWN;
    }
  }

  /**
   * Returns whether the ACLs allow Read on a group. Removing a member takes that permission, and
   * removing one that does not exist changes nothing.
   */
  public Permission permissionToJoin(String group) {
    var nobody = new MemberToRemove("check-" + UUID.randomUUID());
    var options =
        new RemoveMembersFromConsumerGroupOptions(List.of(nobody))
            .timeoutMs(COORDINATOR_TIMEOUT_MS);
    try {
      get(admin().removeMembersFromConsumerGroup(group, options).all());
      return Permission.GRANTED;
    } catch (UnknownMemberIdException | GroupIdNotFoundException expected) {
      return Permission.GRANTED;
    } catch (GroupAuthorizationException denied) {
      return Permission.DENIED;
    } catch (UnsupportedVersionException noAnswer) {
      return Permission.UNKNOWN;
    }
  }

  /** Returns a topic's settings, or nothing if the cluster does not show them. */
  public Optional<Config> topicConfig(String topic) {
    var resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
    try {
      return get(admin().describeConfigs(List.of(resource)).all()).values().stream().findFirst();
    } catch (AuthorizationException
        | UnsupportedVersionException
        | UnknownTopicOrPartitionException notShown) {
      return Optional.empty();
    }
  }

  /** Creates a topic with these settings in place of the broker's defaults. */
  public void createTopic(String topic, int partitions, Map<String, String> configs) {
    create(topic, partitions, configs, new CreateTopicsOptions());
  }

  /**
   * Fails as {@link #createTopic} would, but creates nothing. Returns the settings that the topic
   * would get, if the cluster shows them.
   */
  public Optional<Config> validateNewTopic(String topic, int partitions) {
    var reply = create(topic, partitions, Map.of(), new CreateTopicsOptions().validateOnly(true));
    try {
      return Optional.of(get(reply.config(topic)));
    } catch (AuthorizationException | UnsupportedVersionException | TopicExistsException notShown) {
      return Optional.empty();
    }
  }

  private CreateTopicsResult create(
      String topic, int partitions, Map<String, String> configs, CreateTopicsOptions options) {
    var request = new NewTopic(topic, Optional.of(partitions), Optional.empty()).configs(configs);
    CreateTopicsResult reply = admin().createTopics(List.of(request), options);
    try {
      get(reply.all());
    } catch (TopicExistsException exists) {
      // Another process of the group has just created it.
    } catch (TopicAuthorizationException withoutTopicName) {
      throw new TopicAuthorizationException(Set.of(topic));
    }
    return reply;
  }

  /**
   * Returns the offsets of those partitions whose leader answers. The others are left out, so that
   * one silent leader does not fail the whole call.
   */
  public Map<TopicPartition, Long> offsets(
      Collection<TopicPartition> partitions, OffsetSpec which, IsolationLevel isolation) {
    Map<TopicPartition, OffsetSpec> request = new HashMap<>();
    partitions.forEach(partition -> request.put(partition, which));
    var replies = admin().listOffsets(request, new ListOffsetsOptions(isolation));
    Map<TopicPartition, Long> offsets = new HashMap<>();
    for (TopicPartition partition : partitions) {
      try {
        offsets.put(partition, get(replies.partitionResult(partition)).offset());
      } catch (RetriableException noAnswer) {
        // It is left out.
      }
    }
    return offsets;
  }

  /** Like {@link #offsets}, but throws a retriable exception unless every leader answers. */
  public Map<TopicPartition, Long> allOffsets(
      Collection<TopicPartition> partitions, OffsetSpec which, IsolationLevel isolation) {
    Map<TopicPartition, Long> offsets = offsets(partitions, which, isolation);
    for (TopicPartition partition : partitions) {
      if (!offsets.containsKey(partition)) {
        throw new LeaderNotAvailableException(
            "partition " + partition + " has no leader that answers");
      }
    }
    return offsets;
  }

  /**
   * Returns each partition's first readable offset whose timestamp is not before this time, or its
   * readable end if it has none.
   */
  public Map<TopicPartition, Long> offsetsAt(Collection<TopicPartition> partitions, long time) {
    // The ends come first, so that no record can arrive unseen between the two answers.
    var offsets = allOffsets(partitions, OffsetSpec.latest(), READ_COMMITTED);
    // Kafka gives negative timestamps special meanings, and answers -1 if no record is as late.
    allOffsets(partitions, OffsetSpec.forTimestamp(Math.max(0, time)), READ_COMMITTED)
        .forEach(
            (partition, found) -> offsets.merge(partition, found, (end, at) -> at < 0 ? end : at));
    return offsets;
  }

  public Map<TopicPartition, OffsetAndMetadata> committedOffsets(String group) {
    var offsets =
        new HashMap<>(get(admin().listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata()));
    offsets.values().removeIf(Objects::isNull);
    return offsets;
  }

  /**
   * Returns the transactional id whose open transaction starts at this offset. Needs a Read ACL.
   */
  public Optional<String> transactionalIdAt(TopicPartition partition, long offset) {
    List<Long> producerIds =
        get(admin().describeProducers(List.of(partition)).partitionResult(partition))
            .activeProducers()
            .stream()
            .filter(
                producer ->
                    producer.currentTransactionStartOffset().equals(OptionalLong.of(offset)))
            .map(ProducerState::producerId)
            .toList();
    return get(
            admin()
                .listTransactions(new ListTransactionsOptions().filterProducerIds(producerIds))
                .all())
        .stream()
        .filter(transaction -> producerIds.contains(transaction.producerId()))
        .map(TransactionListing::transactionalId)
        .findFirst();
  }

  /** Asks the brokers for their release, unless the setting decides by itself. */
  public MarkerRisk markerRisk(MarkerCheck setting) {
    return switch (setting) {
      case AUTO -> markerRiskOfBrokers();
      case ON -> MarkerRisk.SWITCHED_ON;
      case OFF -> MarkerRisk.SWITCHED_OFF;
    };
  }

  /**
   * Brokers do not tell their version, but the newest metadata version that they support gives the
   * release line. One that answers without any is older than 4.0, or is not Apache Kafka.
   */
  private MarkerRisk markerRiskOfBrokers() {
    var replies =
        brokers().stream()
            .map(
                broker ->
                    admin()
                        .describeFeatures(new DescribeFeaturesOptions().nodeId(broker.id()))
                        .featureMetadata())
            .toList();
    MarkerRisk risk = replies.isEmpty() ? MarkerRisk.UNKNOWN : MarkerRisk.NONE;
    for (var reply : replies) {
      try {
        var supported = get(reply).supportedFeatures().get("metadata.version");
        if (supported != null && supported.maxVersion() >= METADATA_VERSION_4_3) {
          return MarkerRisk.AFFECTED;
        }
      } catch (RetriableException noAnswer) {
        risk = MarkerRisk.UNKNOWN;
      } catch (UnsupportedVersionException tooOld) {
        // It has no features to describe.
      }
    }
    return risk;
  }

  public String clusterId() {
    return String.valueOf(get(admin().describeCluster().clusterId()));
  }

  public Collection<Node> brokers() {
    return get(admin().describeCluster().nodes());
  }

  public Config brokerConfig(Node broker) {
    var resource = new ConfigResource(ConfigResource.Type.BROKER, broker.idString());
    return get(admin().describeConfigs(List.of(resource)).all()).values().iterator().next();
  }

  /** Closes the connections. A later call opens new ones. */
  @Override
  public void close() {
    if (admin != null) {
      admin.close(Duration.ZERO);
      admin = null;
    }
  }

  private Admin admin() {
    if (admin == null) {
      admin = KafkaClientFactory.connect(config, Admin::create);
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
