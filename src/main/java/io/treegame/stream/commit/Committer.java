package io.treegame.stream.commit;

import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;

/** Owns a worker's producer, and decides how its records and the input offsets become final. */
public interface Committer extends AutoCloseable {
  /** Starts a new producer, in place of the current one if there is one. */
  void startProducer();

  /** Starts a unit of work. */
  void begin();

  void send(ProducerRecord<byte[], byte[]> record, Callback callback);

  /**
   * Commits all that was sent since {@link #begin}, and the offsets to read next.
   *
   * @param lastStep runs just before the offsets take effect, so that a wait in it overlaps the
   *     commit's own
   */
  void commit(
      Map<TopicPartition, OffsetAndMetadata> offsets,
      ConsumerGroupMetadata group,
      Runnable lastStep);

  /**
   * Checks in the background that the last commit or abort has reached every partition, as {@link
   * io.treegame.kafka.MarkerGuard} describes. Returns true if it has, and false while the check
   * runs, during which {@link #send} and {@link #commit} would wait. Throws if a partition may have
   * missed it.
   */
  default boolean tryConfirmLastEnd() {
    return true;
  }

  /** Makes one attempt to leave nothing open, before a stop. It throws if something may be left. */
  void settle();

  /** Gives up the unit of work, if one has begun. */
  void abort();

  /** Closes the producer without committing. {@link #startProducer} may be called again. */
  @Override
  void close();
}
