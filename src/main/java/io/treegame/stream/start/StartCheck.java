package io.treegame.stream.start;

import static org.apache.kafka.common.IsolationLevel.READ_COMMITTED;
import static org.apache.kafka.common.IsolationLevel.READ_UNCOMMITTED;

import io.treegame.config.StartFrom;
import io.treegame.config.StreamSettings;
import io.treegame.kafka.AdminOps;
import io.treegame.kafka.JobStamp;
import io.treegame.kafka.KafkaFailure;
import io.treegame.kafka.KafkaSettings;
import io.treegame.kafka.TopicVersion;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Looks at the group and the output once, before the job writes anything. */
public final class StartCheck {
  private static final Logger LOG = LoggerFactory.getLogger(StartCheck.class);

  private final StreamSettings settings;
  private final KafkaSettings kafka;
  private final AdminOps admin;
  private final TopicVersion version;
  private final List<TopicPartition> partitions;
  private final TopicDescription output;
  private final boolean outputIsUnused;
  private final boolean inputIsUnused;
  private final Map<TopicPartition, OffsetAndMetadata> committed;

  public StartCheck(
      StreamSettings settings,
      KafkaSettings kafka,
      AdminOps admin,
      TopicDescription input,
      TopicDescription output) {
    this.settings = settings;
    this.kafka = kafka;
    this.admin = admin;
    this.output = output;
    version = new TopicVersion(admin.clusterId(), input.topicId());
    partitions = AdminOps.partitions(input);
    // The offsets come last. A process that starts beside this one commits offsets before it writes
    // a result, so its results are never seen without them.
    outputIsUnused = isUnused(AdminOps.partitions(output));
    inputIsUnused = isUnused(partitions);
    committed = admin.committedOffsets(settings.group());
  }

  /** Throws if the output topic is not the one that the group's results were written to. */
  public void requireSameOutput() {
    List<TopicPartition> withLostResults =
        partitions.stream().filter(this::hasLostItsResults).toList();
    if (withLostResults.isEmpty()) {
      return;
    }
    throw new KafkaFailure(
        "topic %s was deleted and recreated since group %s last committed, so its results are gone."
                .formatted(output.name(), settings.group())
            + (outputIsUnused
                ? ""
                : " The new topic has been written to: delete it too before you answer anything"
                    + " again, or it may get duplicates.")
            + " Stop every process of the job, choose one of these, and start the job again."
            + new OffsetChoices(kafka, settings.group(), withLostResults).forLostResults());
  }

  /** Returns whether the job will have to read its results to learn where it stands. */
  public boolean mustReadResults() {
    GroupHistory history = history(Map.of());
    return withoutOffset().stream().anyMatch(history::mayHaveBegun);
  }

  /**
   * Returns the group's history. It notes the partitions' ends at this moment as the place that
   * {@code start.from=latest} stands for.
   */
  GroupHistory history() {
    List<TopicPartition> fresh = withoutOffset();
    if (settings.startFromIsGiven() && fresh.size() < partitions.size()) {
      LOG.warn(
          "--from is ignored: start.from does not apply to the {} partition(s) where group {} has"
              + " an offset. To start elsewhere, reset the offsets with kafka-consumer-groups.sh",
          partitions.size() - fresh.size(),
          settings.group());
    }
    // Offsets of release 0.1.0 do not say which partitions were added, but the job is not new.
    boolean hasRun =
        committed.values().stream()
            .anyMatch(it -> version.owns(it) && version.jobStamp(it).isEmpty());
    StartFrom from = hasRun ? new StartFrom.Earliest() : settings.startFrom();
    if (from instanceof StartFrom.At at) {
      return history(admin.offsetsAt(fresh, at.time().toEpochMilli()));
    }
    // From the earliest record, a partition whose leader is away need not hold up the others.
    return history(
        from instanceof StartFrom.Latest
            ? admin.allOffsets(fresh, OffsetSpec.latest(), READ_COMMITTED)
            : admin.offsets(fresh, OffsetSpec.earliest(), READ_COMMITTED));
  }

  private GroupHistory history(Map<TopicPartition, Long> firstOffsets) {
    GroupHistory history = new GroupHistory(version, partitions.size(), firstOffsets);
    if (outputIsUnused || inputIsUnused) {
      history.onNewJob();
    }
    history.observe(committed, partitions);
    return history;
  }

  private List<TopicPartition> withoutOffset() {
    return partitions.stream().filter(partition -> !committed.containsKey(partition)).toList();
  }

  /** An offset that an operator has set names no output, and so always passes. */
  private boolean hasLostItsResults(TopicPartition partition) {
    return Optional.ofNullable(committed.get(partition))
        .flatMap(version::jobStamp)
        .filter(stamp -> stamp.output().equals(output.name()))
        .map(JobStamp::outputId)
        .filter(id -> !id.equals(output.topicId()) && !id.equals(Uuid.ZERO_UUID))
        .isPresent();
  }

  /**
   * Returns whether these partitions have never been written to. Asking needs only Describe, which
   * the job's own ACLs include.
   */
  private boolean isUnused(List<TopicPartition> ofTopic) {
    var ends = admin.offsets(ofTopic, OffsetSpec.latest(), READ_UNCOMMITTED);
    return ofTopic.stream().allMatch(partition -> ends.getOrDefault(partition, -1L) == 0);
  }
}
