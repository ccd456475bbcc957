package io.treegame.stream.worker;

import io.micrometer.core.instrument.Clock;
import io.treegame.kafka.TopicVersion;
import io.treegame.stream.commit.KnownOffsets;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Chooses where a partition starts, from what the broker serves and what this process knows. */
final class StartOffsets {
  /** Where to start a partition. */
  sealed interface Start {}

  /** It is too early to say. */
  record Wait(String reason) implements Start {}

  record FromBeginning() implements Start {}

  /** Start at a stamped offset, and commit it first if the broker does not have it in that form. */
  record From(OffsetAndMetadata offset, boolean needsCommit) implements Start {}

  private static final Logger LOG = LoggerFactory.getLogger(StartOffsets.class);

  /** A coordinator that has just started gets this long to catch up with its own log. */
  private static final Duration CATCH_UP_TIME = Duration.ofSeconds(5);

  private final KnownOffsets known;
  private final Map<TopicPartition, OffsetAndMetadata> firstOffsets;
  private final Clock clock;
  private final Map<TopicPartition, Long> behindSince = new HashMap<>();

  StartOffsets(
      KnownOffsets known, Map<TopicPartition, OffsetAndMetadata> firstOffsets, Clock clock) {
    this.firstOffsets = firstOffsets;
    this.known = known;
    this.clock = clock;
  }

  /** Gives the broker its full time to catch up again, the next time it is behind. */
  void startAfresh(Collection<TopicPartition> partitions) {
    behindSince.keySet().removeAll(partitions);
  }

  Start choose(TopicPartition partition, TopicVersion version, @Nullable OffsetAndMetadata served) {
    boolean ofDeletedTopic = served != null && version.disowns(served);
    long servedOffset = served == null || ofDeletedTopic ? -1 : served.offset();
    var confirmed = known.confirmed(partition, version).filter(it -> it.offset() > servedOffset);
    var inDoubt = known.inDoubt(partition, version).filter(it -> it.offset() > servedOffset);
    if ((confirmed.isPresent() || inDoubt.isPresent()) && !hadTimeToCatchUp(partition)) {
      return new Wait("the broker may still be loading it");
    }
    if (confirmed.isPresent() && inDoubt.isPresent()) {
      return new Wait(
          "the broker's offset is behind "
              + confirmed.get().offset()
              + ", which was committed, and the broker cannot say whether "
              + inDoubt.get().offset()
              + " was too; a restart would go on from the broker's offset, and repeat results");
    }

    if (confirmed.isPresent()) {
      LOG.warn(
          "{}: the broker's committed offset ({}) is behind {}, which is known to be committed;"
              + " going on from there",
          partition,
          servedOffset < 0 ? "none" : servedOffset,
          confirmed.get().offset());
      // If our metadata is stale, the other topic is the newer one, and its offset must stay.
      return new From(confirmed.get(), !ofDeletedTopic);
    }
    if (ofDeletedTopic) {
      LOG.warn(
          "{}: the committed offset belongs to a topic that was deleted and recreated; reading the"
              + " new topic from its beginning",
          partition);
    }
    OffsetAndMetadata first = firstOffsets.get(partition);
    if (served == null && first != null && version.owns(first)) {
      // Committed at once, or a restart before the first query would choose again, and skip some.
      return new From(first, true);
    }
    if (served == null || ofDeletedTopic) {
      known.settle(partition);
      return new FromBeginning();
    }
    OffsetAndMetadata stamped = version.stamp(version.unstamp(served));
    known.confirm(partition, stamped);
    return new From(stamped, !version.owns(served));
  }

  private boolean hadTimeToCatchUp(TopicPartition partition) {
    long now = clock.monotonicTime();
    return now - behindSince.computeIfAbsent(partition, first -> now) >= CATCH_UP_TIME.toNanos();
  }
}
