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
 * Identifies a topic across deletions: a topic that is recreated keeps its name, but gets a new id,
 * and is then another <i>version</i> of that topic. An offset means nothing without that id. So the
 * job stores it in each committed offset's metadata, which is called the <i>stamp</i>, and in short
 * form beside each result's source, which is called the <i>tag</i>.
 *
 * <p>Kafka keeps stamps, so every later release must read them. The format is:
 *
 * <pre>
 * treegame:2:BEGUN:OUTPUT:OUTPUT_ID:CLUSTER_ID:TOPIC_ID:LEADER_EPOCH
 * </pre>
 *
 * <ul>
 *   <li>The input partitions below the number BEGUN have all had an offset. That tells a lost
 *       offset from an added partition.
 *   <li>OUTPUT and OUTPUT_ID are the output topic's name and id, and show whether it has been
 *       recreated since.
 *   <li>CLUSTER_ID and TOPIC_ID name the input topic. An offset with this cluster's id and another
 *       topic id belongs to a deleted topic, and is ignored.
 *   <li>LEADER_EPOCH is that of the offset, or -1 if it is unknown.
 * </ul>
 *
 * <p>Release 0.1.0 writes {@code treegame:1:CLUSTER_ID:TOPIC_ID:LEADER_EPOCH}, without the three
 * fields of the {@link JobStamp}. Such an offset is used, and committed again in the form above. So
 * is one without a stamp, which an operator has set, and one with another cluster's id, which a
 * mirroring tool has translated for this cluster.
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
   * This is not the opposite of {@link #owns}: both are false for an offset without a stamp, or
   * from another cluster.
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
