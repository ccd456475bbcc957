package io.treegame.stream.monitor;

import io.micrometer.core.instrument.Clock;
import io.treegame.config.Topics;
import io.treegame.kafka.AdminOps;
import io.treegame.kafka.KafkaFailure;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;

/** Notices when one of the job's topics is deleted, or one of their partitions has no leader. */
final class TopicWatch {
  /**
   * How long a missing topic is waited for, since a broker that has just started may not know it
   * yet. A deleted one is reported for as long, so that probes and dashboards show it before the
   * exit.
   */
  private static final Duration GRACE = Duration.ofSeconds(15);

  private final Topics topics;
  private final Clock clock;
  private final Map<String, Uuid> firstIds = new HashMap<>();
  private @Nullable String replacedTopic;
  private @Nullable Long brokenSince;

  TopicWatch(Topics topics, Clock clock) {
    this.topics = topics;
    this.clock = clock;
  }

  /**
   * Returns what is wrong with the topics, given those that exist.
   *
   * @throws KafkaFailure if a topic has been gone for the whole grace period
   */
  Optional<String> check(Map<String, TopicDescription> existing) {
    for (String name : List.of(topics.output(), topics.dlq())) {
      TopicDescription topic = existing.get(name);
      if (topic != null
          && !topic.topicId().equals(firstIds.computeIfAbsent(name, first -> topic.topicId()))) {
        replacedTopic = name;
      }
    }
    Optional<KafkaFailure> broken =
        Optional.ofNullable(replacedTopic)
            .map(TopicWatch::replaced)
            .or(
                () ->
                    topics.all().stream()
                        .filter(name -> !existing.containsKey(name))
                        .findFirst()
                        .map(AdminOps::missingTopic));
    if (broken.isEmpty()) {
      brokenSince = null;
      return withoutLeader(existing.values());
    }
    brokenSince = Objects.requireNonNullElse(brokenSince, clock.monotonicTime());
    if (clock.monotonicTime() - brokenSince > GRACE.toNanos()) {
      throw broken.get();
    }
    return broken.map(KafkaFailure::getMessage);
  }

  /** Returns whether the job would now write to another topic than the one it started with. */
  boolean outputWasReplaced() {
    return replacedTopic != null;
  }

  private static Optional<String> withoutLeader(Collection<TopicDescription> topics) {
    List<TopicPartition> leaderless =
        topics.stream()
            .flatMap(topic -> AdminOps.partitions(topic, it -> it.leader() == null).stream())
            .toList();
    return leaderless.stream()
        .findFirst()
        .map(
            first ->
                "partition "
                    + first
                    + " has no leader"
                    + (leaderless.size() > 1
                        ? ", nor have " + (leaderless.size() - 1) + " more"
                        : ""));
  }

  private static KafkaFailure replaced(String topic) {
    return new KafkaFailure(
        "topic "
            + topic
            + " was deleted, with all that the job had written to it, and then recreated, perhaps"
            + " by the broker's auto-creation; check its partitions and settings, and see"
            + " docs/runbook.md");
  }
}
