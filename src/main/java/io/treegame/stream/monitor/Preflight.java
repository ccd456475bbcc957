package io.treegame.stream.monitor;

import io.treegame.config.Guarantee;
import io.treegame.config.StreamSettings;
import io.treegame.kafka.AdminOps;
import io.treegame.kafka.KafkaFailure;
import io.treegame.kafka.KafkaSettings;
import io.treegame.kafka.Permission;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.ApiException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Checks that the cluster has what the job needs: its topics, enough brokers, and Write ACLs. */
public final class Preflight {
  private static final Logger LOG = LoggerFactory.getLogger(Preflight.class);

  private final AdminOps admin;
  private final StreamSettings settings;
  private final KafkaSettings kafka;

  public Preflight(AdminOps admin, StreamSettings settings, KafkaSettings kafka) {
    this.admin = admin;
    this.settings = settings;
    this.kafka = kafka;
  }

  /**
   * Runs the checks before the workers start, and creates missing topics if asked to. Returns the
   * size limit of each topic that the job writes to, where the cluster shows it.
   */
  Map<String, Integer> run() {
    Set<String> existing = admin.describeTopics(settings.topics().all()).keySet();
    for (String topic : settings.topics().all()) {
      if (!existing.contains(topic)) {
        if (!settings.createTopics()) {
          throw AdminOps.missingTopic(topic);
        }
        new NewTopics(admin, settings, kafka).create(topic);
      }
    }
    requireEnoughBrokers();
    warnOfMissingWrite();
    return readTopicSettings();
  }

  /**
   * Returns a warning if a topic that the job writes to is compacted, given its settings if they
   * could be read.
   */
  public static Optional<String> compactionWarning(Optional<Config> topic) {
    return topic
        .map(config -> config.get(TopicConfig.CLEANUP_POLICY_CONFIG))
        .map(ConfigEntry::value)
        .filter(policy -> policy.contains(TopicConfig.CLEANUP_POLICY_COMPACT))
        .map(
            any ->
                "is compacted, so it keeps only the last of the records that share a key; give"
                    + " each query a key of its own or none, or set cleanup.policy=delete");
  }

  /**
   * With too few brokers for Kafka's internal topics, the clients only time out, without a reason.
   *
   * @return false if the cluster does not tell how many it needs
   */
  public boolean requireEnoughBrokers() {
    Collection<Node> brokers = admin.brokers();
    if (brokers.isEmpty()) {
      return false;
    }
    try {
      Config config = admin.brokerConfig(brokers.iterator().next());
      if (settings.guarantee() == Guarantee.EXACTLY_ONCE) {
        requireReplicas(
            "__transaction_state",
            config.get("transaction.state.log.replication.factor"),
            brokers.size(),
            "; or do without transactions, with guarantee=at-least-once");
      }
      requireReplicas(
          "__consumer_offsets", config.get("offsets.topic.replication.factor"), brokers.size(), "");
      return true;
    } catch (ApiException notAllowed) {
      // Reading a broker's settings takes an ACL that the job does not need otherwise.
      return false;
    }
  }

  private void requireReplicas(
      String internalTopic, @Nullable ConfigEntry factor, int brokers, String otherCure) {
    if (factor != null
        && factor.value() != null
        && Integer.parseInt(factor.value()) > brokers
        && admin.partitions(internalTopic).isEmpty()) {
      throw new KafkaFailure(
          "the cluster has "
              + brokers
              + " broker(s), but its "
              + factor.name()
              + " is "
              + factor.value()
              + "; start more brokers, or for a single one set"
              + " transaction.state.log.replication.factor, transaction.state.log.min.isr"
              + " and offsets.topic.replication.factor to 1"
              + otherCure);
    }
  }

  /** Otherwise a missing Write shows only at the first dead letter, which may be weeks away. */
  private void warnOfMissingWrite() {
    try (AdminOps producer = AdminOps.asProducer(kafka)) {
      for (String topic : written()) {
        if (producer.permission(AclOperation.WRITE, topic) == Permission.DENIED) {
          LOG.warn(
              "the producer lacks Write on topic {}, so the job will stop at its first record for"
                  + " that topic; grant the ACLs listed in docs/guarantees.md",
              topic);
        }
      }
    } catch (KafkaException noAnswer) {
      // This is only advice. If the producer cannot connect, the workers report that.
    }
  }

  private Map<String, Integer> readTopicSettings() {
    Map<String, Integer> topicSizeLimits = new HashMap<>();
    try {
      for (String topic : written()) {
        Optional<Config> config = admin.topicConfig(topic);
        compactionWarning(config).ifPresent(warning -> LOG.warn("topic {} {}", topic, warning));
        config
            .map(all -> all.get(TopicConfig.MAX_MESSAGE_BYTES_CONFIG))
            .map(ConfigEntry::value)
            .ifPresent(bytes -> topicSizeLimits.put(topic, Integer.valueOf(bytes)));
      }
    } catch (KafkaException noAnswer) {
      // The job can do without them, and not every service shows the settings of its topics.
    }
    return topicSizeLimits;
  }

  private List<String> written() {
    return List.of(settings.topics().output(), settings.topics().dlq());
  }
}
