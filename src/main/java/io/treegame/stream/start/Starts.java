package io.treegame.stream.start;

import io.treegame.kafka.JobStamp;
import io.treegame.kafka.TopicVersion;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import org.apache.kafka.common.TopicPartition;

/**
 * Tells workers where to start a partition that has no committed offset, and what to store with
 * their offsets so that a later process can tell too. Any thread may call it.
 */
public interface Starts {
  /** Returns what to store with the offsets of this version of the input. It can change. */
  JobStamp stamp(TopicVersion version);

  /** Notes that the broker no longer has an offset that this process has committed. */
  void onLostOffset(TopicVersion version);

  /**
   * Finds where these partitions start, which the caller owns and which have no usable offset. The
   * caller must commit the answer before it sends any result for them.
   *
   * <p>The future fails with a {@link KafkaException} if it is worth asking again, and with a
   * {@link KafkaFailure} if only an operator can tell.
   */
  Future<Map<TopicPartition, Long>> find(TopicVersion version, Set<TopicPartition> partitions);
}
