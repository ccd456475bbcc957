package io.treegame.kafka;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.Uuid;

/**
 * Identifies a topic across deletions: a topic that is recreated keeps its name, but gets a new id.
 * An offset means nothing without that id, so the job stores it in each committed offset's
 * metadata.
 *
 * <p>The metadata is {@code treegame:1:CLUSTER_ID:TOPIC_ID:LEADER_EPOCH}. An offset without it
 * comes from the first release or from an operator's reset, and is taken to belong to the current
 * topic. So is one with another cluster's id, which a mirroring tool has translated for this
 * cluster.
 *
 * @param topicId is {@link Uuid#ZERO_UUID} on brokers older than 2.8, which have no topic ids
 */
public record TopicVersion(String clusterId, Uuid topicId) {
  private static final Pattern STAMP = Pattern.compile("treegame:1:(.*):([\\w-]+):(-?\\d{1,9})");

  /**
   * Returns the offset in the form to commit. The leader epoch goes into the metadata too: in its
   * own field, an epoch of a deleted topic would make the consumer ignore the new topic's leader as
   * stale.
   */
  public OffsetAndMetadata stamp(OffsetAndMetadata next) {
    return new OffsetAndMetadata(
        next.offset(),
        "treegame:1:" + clusterId + ":" + topicId + ":" + next.leaderEpoch().orElse(-1));
  }

  /** Returns whether a committed offset is stamped with this version. */
  public boolean owns(OffsetAndMetadata committed) {
    Matcher stamp = STAMP.matcher(committed.metadata());
    return stamp.matches()
        && stamp.group(1).equals(clusterId)
        && stamp.group(2).equals(topicId.toString());
  }

  /**
   * Returns whether a committed offset belongs to another topic of the same name in this cluster.
   */
  public boolean disowns(OffsetAndMetadata committed) {
    Matcher stamp = STAMP.matcher(committed.metadata());
    return stamp.matches()
        && stamp.group(1).equals(clusterId)
        && !stamp.group(2).equals(topicId.toString())
        && !List.of(stamp.group(2), topicId.toString()).contains(Uuid.ZERO_UUID.toString());
  }

  /**
   * Returns a committed offset in the form to seek to. Its epoch lets Kafka detect a truncation.
   */
  public OffsetAndMetadata unstamp(OffsetAndMetadata committed) {
    Matcher stamp = STAMP.matcher(committed.metadata());
    if (owns(committed) && stamp.matches()) {
      Optional<Integer> epoch = Optional.of(Integer.valueOf(stamp.group(3))).filter(e -> e >= 0);
      return new OffsetAndMetadata(committed.offset(), epoch, "");
    }
    return committed;
  }
}
