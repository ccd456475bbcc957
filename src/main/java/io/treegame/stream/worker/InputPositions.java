package io.treegame.stream.worker;

import io.micrometer.core.instrument.Clock;
import io.treegame.kafka.JobStamp;
import io.treegame.kafka.KafkaFailure;
import io.treegame.kafka.TopicVersion;
import io.treegame.kafka.internal.FetchedRecord;
import io.treegame.kafka.internal.Poll;
import io.treegame.stream.commit.PendingWork;
import io.treegame.stream.process.Origin;
import io.treegame.stream.process.SchemaUnavailableException;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Where one consumer stands in its partitions.
 *
 * <p>The consumer would take whatever committed offset the broker serves. Instead, a partition that
 * is assigned or rewound stays paused until {@link StartOffsets} has chosen its offset.
 *
 * <p>An offset is committed with a <i>stamp</i>: metadata that names the input topic's id and
 * describes the job. {@link TopicVersion} gives its format.
 */
final class InputPositions {
  private static final Logger LOG = LoggerFactory.getLogger(InputPositions.class);

  /** Short, because the other partitions stand still during a lookup. */
  private static final Duration LOOKUP_TIMEOUT = Duration.ofSeconds(1);

  private static final Duration LOOKUP_PAUSE = Duration.ofMillis(500);

  /**
   * The broker does not serve a partition's committed offset while an open transaction is about to
   * change it. After a crash that lasts up to 20 s: the transaction timeout of 10 s, plus the 10 s
   * between the broker's checks. A partition that stays paused for longer than this shows a fault.
   */
  private static final Duration STUCK = Duration.ofSeconds(30);

  private final Consumer<?, ?> consumer;
  private final Supplier<Optional<TopicVersion>> currentVersion;
  private final StartOffsets startOffsets;
  private final Clock clock;

  /** The partitions whose start offset is not chosen yet, each with the time of its pause. */
  private final Map<TopicPartition, Long> pausedSince = new HashMap<>();

  /** The partitions that are being read, each with the offset up to which it has been processed. */
  private final Map<TopicPartition, OffsetAndMetadata> processedTo = new HashMap<>();

  /**
   * The partitions of {@link #processedTo} that are paused at a record, each with the lookup of the
   * schema that the record needs.
   */
  private final Map<TopicPartition, SchemaUnavailableException> held = new HashMap<>();

  private final Map<TopicPartition, WriteTimes> writeTimes = new HashMap<>();

  /** The topic that all positions refer to. */
  private @Nullable TopicVersion version;

  /** What the committed offsets of the partitions that are being read say about the job. */
  private @Nullable JobStamp stamp;

  private long nextLookupAt;
  private long nextComplaintAt;

  InputPositions(
      Consumer<?, ?> consumer,
      Supplier<Optional<TopicVersion>> currentVersion,
      StartOffsets startOffsets,
      Clock clock) {
    this.consumer = consumer;
    this.currentVersion = currentVersion;
    this.startOffsets = startOffsets;
    this.clock = clock;
    nextLookupAt = clock.monotonicTime();
    nextComplaintAt = nextLookupAt;
  }

  void onAssigned(Collection<TopicPartition> added) {
    pause(added);
    // Without a position, the consumer would look up the committed offsets itself.
    added.forEach(partition -> consumer.seek(partition, 0));
  }

  void onRemoved(Collection<TopicPartition> removed) {
    pausedSince.keySet().removeAll(removed);
    processedTo.keySet().removeAll(removed);
    held.keySet().removeAll(removed);
    writeTimes.keySet().removeAll(removed);
  }

  /**
   * Starts the way back to the committed offsets. Aborting a transaction does not move the
   * consumer.
   */
  void rewind() {
    pause(List.copyOf(processedTo.keySet()));
  }

  /**
   * Seeks and resumes the paused partitions whose offsets can be chosen now. Returns whether there
   * were any. The caller must then commit before it processes their records.
   */
  boolean resumePaused(PendingWork work) {
    int paused = pausedSince.size();
    if (paused == 0 || clock.monotonicTime() - nextLookupAt < 0) {
      return false;
    }
    Optional<String> obstacle = tryToResume(work);
    long now = clock.monotonicTime();
    if (!pausedSince.isEmpty()) {
      nextLookupAt = now + LOOKUP_PAUSE.toNanos();
    }
    if (obstacle.isPresent()) {
      if (isStuck() && now - nextComplaintAt >= 0) {
        nextComplaintAt = now + STUCK.toNanos();
        // A timeout makes the worker replace its producer. That ends our own open transaction, in
        // case it is the one that hides the offsets.
        throw new TimeoutException(
            "no usable committed offset for " + pausedSince.keySet() + ": " + obstacle.get());
      }
    }
    return pausedSince.size() < paused;
  }

  /**
   * If the {@link JobStamp} has changed, adds every partition's offset to the work, so that the
   * next commit stores the new one. That includes idle partitions, which would otherwise keep the
   * old one.
   */
  void restamp(PendingWork work) {
    if (version != null && !startOffsets.jobStamp(version).equals(stamp)) {
      stamp = startOffsets.jobStamp(version);
      Map.copyOf(processedTo)
          .forEach((partition, next) -> work.advance(partition, advance(partition, next)));
    }
  }

  /**
   * Returns the origin of the records that the latest poll brought for this partition.
   *
   * @param next the offset that follows those records
   */
  Origin originOf(TopicPartition partition, long next) {
    WriteTimes times = writeTimes.computeIfAbsent(partition, any -> new WriteTimes(clock));
    times.onPoll(next + consumer.currentLag(partition).orElse(0));
    return new Origin(partition, version(), times::writtenBy);
  }

  private TopicVersion version() {
    return Objects.requireNonNull(version);
  }

  /** Returns whether the consumer now fetches from another topic than the positions refer to. */
  boolean topicWasRecreated() {
    return version != null && !currentVersion.get().orElse(version).equals(version);
  }

  /**
   * Notes that a partition is processed up to this offset, and returns it in the form to commit.
   */
  OffsetAndMetadata advance(TopicPartition partition, OffsetAndMetadata next) {
    processedTo.put(partition, next);
    return version().stamp(next, startOffsets.jobStamp(version()));
  }

  /**
   * Pauses a partition so that this record is its next one once its schema is there. Returns the
   * offset to commit, like {@link #advance}.
   */
  OffsetAndMetadata holdAt(
      TopicPartition partition, FetchedRecord record, SchemaUnavailableException pending) {
    consumer.pause(List.of(partition));
    consumer.seek(partition, record.offset());
    held.put(partition, pending);
    return advance(partition, new OffsetAndMetadata(record.offset(), record.leaderEpoch(), ""));
  }

  /** Resumes the held partitions whose lookups have ended, and keeps the other lookups going. */
  void releaseHeld() {
    for (TopicPartition partition : List.copyOf(held.keySet())) {
      if (Objects.requireNonNull(held.get(partition)).await(Duration.ZERO)) {
        held.remove(partition);
        consumer.resume(List.of(partition));
      }
    }
  }

  /**
   * Returns the next offsets of the partitions that a poll has moved. They can lie beyond the last
   * record, because the consumer also skips transaction markers and aborted records.
   */
  Map<TopicPartition, OffsetAndMetadata> nextOffsets(Poll records) {
    Map<TopicPartition, OffsetAndMetadata> next = new HashMap<>(records.nextOffsets());
    boolean nothingReported = next.isEmpty();
    // An interceptor may have dropped the offsets (KAFKA-20660). The records and the consumer's
    // position then tell the same.
    for (TopicPartition partition : records.partitions()) {
      var returned = records.records(partition);
      if (!returned.isEmpty()) {
        next.putIfAbsent(partition, after(returned.get(returned.size() - 1)));
      }
    }
    if (nothingReported) {
      processedTo.forEach(
          (partition, processed) -> {
            long position = positionOr(partition, processed.offset());
            if (position > next.getOrDefault(partition, processed).offset()) {
              next.put(partition, new OffsetAndMetadata(position));
            }
          });
    }
    return next;
  }

  static OffsetAndMetadata after(FetchedRecord record) {
    return new OffsetAndMetadata(record.offset() + 1, record.leaderEpoch(), "");
  }

  /** Returns whether no more records were waiting when the broker last answered a fetch. */
  boolean hasCaughtUp() {
    return processedTo.keySet().stream()
        .allMatch(p -> held.containsKey(p) || consumer.currentLag(p).orElse(0) <= 0);
  }

  /** Returns whether every partition is known to have nothing more to read. */
  boolean isAtEnd() {
    return pausedSince.isEmpty()
        && held.isEmpty()
        && processedTo.keySet().stream().allMatch(p -> consumer.currentLag(p).orElse(1) <= 0);
  }

  boolean isStuck() {
    return pausedSince.values().stream()
        .anyMatch(since -> clock.monotonicTime() - since > STUCK.toNanos());
  }

  /**
   * Goes on from the earliest record where retention has deleted a partition's next records.
   *
   * @throws KafkaFailure where the log has lost its end instead, since no offset is then safe
   */
  void onOutOfRange(OffsetOutOfRangeException outOfRange, PendingWork work) {
    var wantedOffsets = outOfRange.offsetOutOfRangePartitions();
    var beginnings = consumer.beginningOffsets(wantedOffsets.keySet());
    wantedOffsets.forEach(
        (partition, wanted) -> {
          long earliest = beginnings.getOrDefault(partition, 0L);
          if (earliest <= wanted) {
            throw pastTheEnd(partition, wanted);
          }
          LOG.warn(
              "{}: offsets {} to {} fell out of retention unanswered; going on from the earliest"
                  + " record",
              partition,
              wanted,
              earliest - 1);
          consumer.seek(partition, earliest);
          work.countSkipped(earliest - wanted);
          work.advance(partition, advance(partition, new OffsetAndMetadata(earliest)));
        });
  }

  private void pause(Collection<TopicPartition> partitions) {
    consumer.pause(partitions);
    startOffsets.startAfresh(partitions);
    processedTo.keySet().removeAll(partitions);
    held.keySet().removeAll(partitions);
    partitions.forEach(partition -> pausedSince.put(partition, clock.monotonicTime()));
  }

  /** Returns why some partitions stay paused, if any do. */
  private Optional<String> tryToResume(PendingWork work) {
    TopicVersion topic = version != null ? version : currentVersion.get().orElse(null);
    if (topic == null) {
      return Optional.of("the broker does not know the topic");
    }
    version = topic;
    restamp(work);
    Set<TopicPartition> paused = Set.copyOf(pausedSince.keySet());
    Map<TopicPartition, OffsetAndMetadata> served;
    try {
      served = consumer.committed(paused, LOOKUP_TIMEOUT);
    } catch (TimeoutException unavailable) {
      return Optional.of(
          "the group's coordinator does not answer, or an open transaction hides the offsets (see"
              + " KAFKA-20734 in docs/runbook.md)");
    }
    Optional<String> obstacle = Optional.empty();
    for (var chosen : startOffsets.choose(paused, topic, served).entrySet()) {
      TopicPartition partition = chosen.getKey();
      if (chosen.getValue() instanceof StartOffsets.From from) {
        resume(partition, topic.unstamp(from.offset()));
        if (from.needsCommit()) {
          work.advance(partition, from.offset());
        }
      } else if (chosen.getValue() instanceof StartOffsets.Wait wait) {
        obstacle = Optional.of(wait.reason());
      }
    }
    return obstacle;
  }

  private void resume(TopicPartition partition, OffsetAndMetadata next) {
    pausedSince.remove(partition);
    processedTo.put(partition, next);
    consumer.seek(partition, next);
    consumer.resume(List.of(partition));
  }

  private long positionOr(TopicPartition partition, long fallback) {
    // Without a lag the consumer has no position yet, and asking for one would wait for the broker.
    try {
      return consumer.currentLag(partition).isPresent()
          ? consumer.position(partition, Duration.ZERO)
          : fallback;
    } catch (TimeoutException beingValidated) {
      return fallback;
    }
  }

  private static KafkaFailure pastTheEnd(TopicPartition partition, long offset) {
    return new KafkaFailure(
        partition
            + ": the group is at offset "
            + offset
            + ", which is past the end of the log or in a part that was truncated. Going on could"
            + " skip queries or answer them twice. Stop the job, and choose an offset with"
            + " kafka-consumer-groups.sh --reset-offsets --topic "
            + partition.topic()
            + ":"
            + partition.partition()
            + " and --to-latest (skips what is there), --to-earliest (answers it again) or"
            + " --to-offset");
  }
}
