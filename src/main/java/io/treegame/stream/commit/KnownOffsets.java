package io.treegame.stream.commit;

import io.treegame.kafka.TopicVersion;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/**
 * The offsets that this process knows to be committed, with the metadata that they were committed
 * with. A group coordinator that has just restarted can serve older ones, and going back to those
 * would answer queries twice. All workers of a process share this, because partitions move between
 * them.
 */
public final class KnownOffsets {
  private final Map<TopicPartition, OffsetAndMetadata> confirmed = new ConcurrentHashMap<>();

  /**
   * The offsets of commits that are in doubt: they failed without saying whether they took effect.
   */
  private final Map<TopicPartition, OffsetAndMetadata> inDoubt = new ConcurrentHashMap<>();

  public void confirm(TopicPartition partition, OffsetAndMetadata offset) {
    confirmed.put(partition, offset);
    inDoubt.remove(partition);
  }

  /** Forgets a commit in doubt, because the partition's start has been found in another way. */
  public void settle(TopicPartition partition) {
    inDoubt.remove(partition);
  }

  public void doubt(TopicPartition partition, OffsetAndMetadata offset) {
    inDoubt.put(partition, offset);
  }

  public Optional<OffsetAndMetadata> confirmed(TopicPartition partition, TopicVersion version) {
    return Optional.ofNullable(confirmed.get(partition)).filter(version::owns);
  }

  public Optional<OffsetAndMetadata> inDoubt(TopicPartition partition, TopicVersion version) {
    return Optional.ofNullable(inDoubt.get(partition)).filter(version::owns);
  }
}
