package io.treegame.stream.worker;

import io.micrometer.core.instrument.Clock;
import io.treegame.kafka.FailureClassifier;
import io.treegame.kafka.JobStamp;
import io.treegame.kafka.KafkaFailure;
import io.treegame.kafka.TopicVersion;
import io.treegame.stream.commit.KnownOffsets;
import io.treegame.stream.start.Starts;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.RetriableException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Chooses where a partition starts, from what the broker serves and what this process knows. For
 * one that has no offset, it asks {@link Starts}.
 */
final class StartOffsets {
  /** Where to start a partition. */
  sealed interface Start {}

  /** The broker's answers do not agree yet. If that lasts, it is a fault. */
  record Wait(String reason) implements Start {}

  /**
   * The output topic is being searched for the partition's last result, which may take any time.
   */
  record Searching() implements Start {}

  /**
   * Start at this offset, which has the metadata of {@link TopicVersion#stamp}.
   *
   * @param needsCommit whether the broker lacks the offset in that form, so that it must be
   *     committed first
   */
  record From(OffsetAndMetadata offset, boolean needsCommit) implements Start {}

  private static final Logger LOG = LoggerFactory.getLogger(StartOffsets.class);

  /** A coordinator that has just started gets this long to catch up with its own log. */
  private static final Duration CATCH_UP_TIME = Duration.ofSeconds(5);

  /**
   * How long to wait for {@link Starts#find} right after asking. That is enough if it need not read
   * the output topic, and the partition then starts without waiting for the next poll.
   */
  private static final Duration FIRST_WAIT = Duration.ofSeconds(1);

  private final KnownOffsets known;
  private final Starts starts;
  private final Clock clock;
  private final Map<TopicPartition, Long> behindSince = new HashMap<>();
  private final Map<TopicPartition, Future<Map<TopicPartition, Long>>> searches = new HashMap<>();

  StartOffsets(KnownOffsets known, Starts starts, Clock clock) {
    this.starts = starts;
    this.known = known;
    this.clock = clock;
  }

  JobStamp jobStamp(TopicVersion version) {
    return starts.stamp(version);
  }

  /** Forgets what was found out about these partitions, since others may have moved them. */
  void startAfresh(Collection<TopicPartition> partitions) {
    behindSince.keySet().removeAll(partitions);
    searches.keySet().removeAll(partitions);
  }

  /** Chooses for each of the partitions, given the committed offsets that the broker serves. */
  Map<TopicPartition, Start> choose(
      Set<TopicPartition> partitions,
      TopicVersion version,
      Map<TopicPartition, OffsetAndMetadata> served) {
    Map<TopicPartition, Start> chosen = new HashMap<>();
    Set<TopicPartition> withoutOffset = new HashSet<>();
    for (TopicPartition partition : partitions) {
      fromOffsets(partition, version, served.get(partition))
          .ifPresentOrElse(
              start -> chosen.put(partition, start), () -> withoutOffset.add(partition));
    }
    Set<TopicPartition> unasked = new HashSet<>(withoutOffset);
    unasked.removeAll(searches.keySet());
    if (!unasked.isEmpty()) {
      var search = starts.find(version, unasked);
      unasked.forEach(partition -> searches.put(partition, search));
    }
    Duration patience = unasked.isEmpty() ? Duration.ZERO : FIRST_WAIT;
    for (TopicPartition partition : withoutOffset) {
      chosen.put(partition, fromSearch(partition, version, patience));
      patience = Duration.ZERO;
    }
    return chosen;
  }

  /**
   * Compares the offset that the broker serves with those in {@link KnownOffsets}. If the broker's
   * is behind, it gets time to catch up, and then an offset that is known to be committed wins. If
   * a later commit may also have taken effect, neither is safe, and the partition waits.
   *
   * @return nothing if the broker has no offset for this version of the partition
   */
  private Optional<Start> fromOffsets(
      TopicPartition partition, TopicVersion version, @Nullable OffsetAndMetadata served) {
    boolean ofDeletedTopic = served != null && version.disowns(served);
    long servedOffset = served == null || ofDeletedTopic ? -1 : served.offset();
    var confirmed = known.confirmed(partition, version).filter(it -> it.offset() > servedOffset);
    var inDoubt = known.inDoubt(partition, version).filter(it -> it.offset() > servedOffset);
    if ((confirmed.isPresent() || inDoubt.isPresent()) && !hadTimeToCatchUp(partition)) {
      return Optional.of(new Wait("the broker may still be loading it"));
    }
    if (confirmed.isPresent() && inDoubt.isPresent()) {
      return Optional.of(
          new Wait(
              "the broker's offset is behind "
                  + confirmed.get().offset()
                  + ", which was committed, and the broker cannot say whether "
                  + inDoubt.get().offset()
                  + " was too; a restart would go on from the broker's offset, and repeat"
                  + " results"));
    }
    // The offset that this process knows is no help here: others may have gone further since.
    if (served == null || ofDeletedTopic) {
      confirmed.ifPresent(lost -> starts.onLostOffset(version));
      return Optional.empty();
    }
    if (confirmed.isPresent()) {
      LOG.warn(
          "{}: the broker's committed offset ({}) is behind {}, which is known to be committed;"
              + " going on from there",
          partition,
          servedOffset,
          confirmed.get().offset());
    }
    OffsetAndMetadata stamped =
        version.stamp(version.unstamp(confirmed.orElse(served)), starts.stamp(version));
    known.confirm(partition, stamped);
    return Optional.of(new From(stamped, !stamped.equals(served)));
  }

  private Start fromSearch(TopicPartition partition, TopicVersion version, Duration patience) {
    try {
      var found =
          Objects.requireNonNull(searches.get(partition))
              .get(patience.toNanos(), TimeUnit.NANOSECONDS);
      long offset =
          Math.max(
              Objects.requireNonNull(found.get(partition)),
              known.confirmed(partition, version).map(OffsetAndMetadata::offset).orElse(0L));
      known.settle(partition);
      return new From(version.stamp(new OffsetAndMetadata(offset), starts.stamp(version)), true);
    } catch (java.util.concurrent.TimeoutException notYet) {
      return new Searching();
    } catch (ExecutionException failed) {
      searches.remove(partition);
      FailureClassifier.throwIfFatal(failed);
      if (failed.getCause() instanceof RetriableException) {
        return new Wait(KafkaFailure.describe(failed));
      }
      throw new KafkaException(failed.getCause());
    } catch (InterruptedException interrupted) {
      throw new InterruptException(interrupted);
    }
  }

  private boolean hadTimeToCatchUp(TopicPartition partition) {
    long now = clock.monotonicTime();
    return now - behindSince.computeIfAbsent(partition, first -> now) >= CATCH_UP_TIME.toNanos();
  }
}
