package io.treegame.kafka;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.Uuid;

/**
 * Identifies a topic across deletions: a topic that is recreated keeps its name, but gets a new id.
 * An offset means nothing without that id, so the job stores it in each committed offset's
 * metadata, and in short form beside each result's source.
 *
 * <p>The metadata is {@code treegame:2:BEGUN:OUTPUT:OUTPUT_ID:CLUSTER_ID:TOPIC_ID:LEADER_EPOCH}.
 * Version 1 of it lacks the three fields of the {@link JobStamp}. An offset without metadata, such
 * as one that an operator has set, is taken to belong to the current topic. So is one with another
 * cluster's id, which a mirroring tool has translated for this cluster.
 *
 * @param topicId is {@link Uuid#ZERO_UUID} on brokers older than 2.8, which have no topic ids
 */
public record TopicVersion(String clusterId, Uuid topicId) {
  private static final Pattern STAMP =
      Pattern.compile(
          "treegame:(?:1|2:(?<begun>\\d{1,9}):(?<output>[\\w.-]+):(?<outputId>[\\w-]{22}))"
              + ":(?<cluster>.*):(?<topic>[\\w-]+):(?<epoch>-?\\d{1,9})");

  /** A tag is on every result, so it is short: 24 bits for the cluster, and 48 for the topic. */
  private static final int CLUSTER_CHARACTERS = 4;

  private static final int TOPIC_CHARACTERS = 8;

  /** Returns the value of {@link AddedHeaders#INPUT_ID}. */
  public String tag() {
    // Unlike topic ids, cluster ids are often chosen by people, and so may start alike.
    byte[] hash = ByteBuffer.allocate(Integer.BYTES).putInt(clusterId.hashCode()).array();
    return Base64.getUrlEncoder().encodeToString(Arrays.copyOfRange(hash, 1, hash.length))
        + topicId.toString().substring(0, TOPIC_CHARACTERS);
  }

  /** Returns whether two tags name topics of one cluster. */
  public static boolean shareCluster(String tag, String other) {
    return tag.regionMatches(0, other, 0, CLUSTER_CHARACTERS);
  }

  /**
   * Returns the offset in the form to commit. The leader epoch goes into the metadata too: in its
   * own field, an epoch of a deleted topic would make the consumer ignore the new topic's leader as
   * stale.
   */
  public OffsetAndMetadata stamp(OffsetAndMetadata next, JobStamp job) {
    String ofJob = job.begunPartitions() + ":" + job.output() + ":" + job.outputId();
    String ofInput = clusterId + ":" + topicId + ":" + next.leaderEpoch().orElse(-1);
    return new OffsetAndMetadata(next.offset(), "treegame:2:" + ofJob + ":" + ofInput);
  }

  /** Returns whether a committed offset is stamped with this version. */
  public boolean owns(OffsetAndMetadata committed) {
    return ownStamp(committed).isPresent();
  }

  /**
   * Returns whether a committed offset belongs to another topic of the same name in this cluster.
   */
  public boolean disowns(OffsetAndMetadata committed) {
    Matcher stamp = STAMP.matcher(committed.metadata());
    return stamp.matches()
        && stamp.group("cluster").equals(clusterId)
        && !stamp.group("topic").equals(topicId.toString())
        && !List.of(stamp.group("topic"), topicId.toString()).contains(Uuid.ZERO_UUID.toString());
  }

  /**
   * Returns a committed offset in the form to seek to. Its epoch lets Kafka detect a truncation.
   */
  public OffsetAndMetadata unstamp(OffsetAndMetadata committed) {
    return ownStamp(committed)
        .map(stamp -> Optional.of(Integer.valueOf(stamp.group("epoch"))).filter(it -> it >= 0))
        .map(epoch -> new OffsetAndMetadata(committed.offset(), epoch, ""))
        .orElse(committed);
  }

  /** Returns what an offset of this version says about the job, if it says anything. */
  public Optional<JobStamp> jobStamp(OffsetAndMetadata committed) {
    return ownStamp(committed)
        .filter(stamp -> stamp.group("begun") != null)
        .map(
            stamp ->
                new JobStamp(
                    Integer.parseInt(stamp.group("begun")),
                    stamp.group("output"),
                    Uuid.fromString(stamp.group("outputId"))));
  }

  private Optional<Matcher> ownStamp(OffsetAndMetadata committed) {
    return Optional.of(STAMP.matcher(committed.metadata()))
        .filter(Matcher::matches)
        .filter(stamp -> stamp.group("cluster").equals(clusterId))
        .filter(stamp -> stamp.group("topic").equals(topicId.toString()));
  }
}
