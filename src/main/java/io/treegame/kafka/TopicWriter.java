package io.treegame.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.OptionalInt;
import java.util.concurrent.Semaphore;
import org.apache.kafka.clients.producer.BufferExhaustedException;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.TopicConfig;
import org.jspecify.annotations.Nullable;

/** Sends a command's records to a topic, in bounded memory. */
public final class TopicWriter implements AutoCloseable {
  /** Is told what became of one record, on the producer's thread. */
  public interface SendListener {
    void acknowledged();

    /** The record is skipped, and the others are still sent. Any other failure stops the writer. */
    void tooLarge(Exception cause);
  }

  /** The producer's buffer does not count callbacks, which outweigh small records many times. */
  private static final int MAX_UNACKNOWLEDGED = 20_000;

  /** More than Kafka adds to the key and value of a record that is alone in its batch. */
  private static final int OVERHEAD_BYTES = 128;

  /** What any topic is assumed to take, for a user who may not read the topic's settings. */
  private static final int SMALLEST_TOPIC_LIMIT = 512;

  private final Producer<byte[], byte[]> producer;
  private final String topic;
  private final long maxBytes;
  private final int surelyAcceptedBytes;
  private final Semaphore room = new Semaphore(MAX_UNACKNOWLEDGED);
  private volatile @Nullable Exception failure;
  private boolean holdsTiny;
  private boolean holdsLarge;

  TopicWriter(
      Producer<byte[], byte[]> producer, String topic, long producerLimit, OptionalInt topicLimit) {
    this.producer = producer;
    this.topic = topic;
    maxBytes = Math.min(producerLimit, topicLimit.orElse(Integer.MAX_VALUE)) - OVERHEAD_BYTES;
    surelyAcceptedBytes = topicLimit.orElse(SMALLEST_TOPIC_LIMIT) - OVERHEAD_BYTES;
  }

  /** Fails within seconds if the broker does not answer or the topic does not exist. */
  public static TopicWriter open(KafkaSettings kafka, String topic) {
    AdminOps.requireTopic(kafka, topic);
    OptionalInt limit = limitOf(kafka, topic);
    try {
      var producer = CommandClients.bulkProducer(kafka, limit.orElse(Integer.MAX_VALUE));
      return new TopicWriter(producer, topic, kafka.maxRecordBytes(), limit);
    } catch (KafkaException noAnswer) {
      throw cannotSend(topic, noAnswer);
    }
  }

  public String topic() {
    return topic;
  }

  /** Returns the size up to which a record is within the limits that are known. */
  public long maxBytes() {
    return maxBytes;
  }

  /** Sends a record that must not be skipped. Throws if an earlier send has failed. */
  public void send(String key, byte[] value) {
    throwIfFailed();
    send(key.getBytes(UTF_8), value, null);
  }

  /**
   * Sends a record, unless an earlier send has failed. {@link #throwIfFailed} reports that.
   *
   * @param listener null if a record that is too large is a failure like any other
   */
  public void send(byte @Nullable [] key, byte[] value, @Nullable SendListener listener) {
    if (failure != null) {
      return;
    }
    keepTinyAndLargeApart(value.length + (key == null ? 0 : key.length));
    room.acquireUninterruptibly();
    try {
      var unused =
          producer.send(
              new ProducerRecord<>(topic, key, value),
              (metadata, cause) -> completed(listener, cause));
    } catch (KafkaException cause) {
      completed(listener, cause);
    }
  }

  /** Waits until the broker has answered for every record, and throws if a send has failed. */
  public void flush() {
    throwIfFailed();
    producer.flush();
    throwIfFailed();
  }

  public void throwIfFailed() {
    Exception cause = failure;
    if (cause != null) {
      throw cannotSend(topic, cause);
    }
  }

  @Override
  public void close() {
    producer.close(Duration.ZERO);
  }

  /** {@link CommandClients#TINY_RECORD_BYTES} says why the two must not share a batch. */
  private void keepTinyAndLargeApart(int size) {
    boolean tiny = size < CommandClients.TINY_RECORD_BYTES;
    boolean large = size > surelyAcceptedBytes;
    if ((tiny && holdsLarge) || (large && holdsTiny)) {
      producer.flush();
      holdsTiny = false;
      holdsLarge = false;
    }
    holdsTiny |= tiny;
    holdsLarge |= large;
  }

  private void completed(@Nullable SendListener listener, @Nullable Exception cause) {
    if (cause == null) {
      if (listener != null) {
        listener.acknowledged();
      }
    } else if (listener != null && FailureClassifier.isAboutSize(cause)) {
      listener.tooLarge(cause);
    } else if (failure == null) {
      failure = cause;
    }
    room.release();
  }

  private static KafkaFailure cannotSend(String topic, Exception cause) {
    // Kafka's own words for this are about memory, although the buffer is full only of unsent
    // records.
    String reason =
        cause instanceof BufferExhaustedException
            ? "the broker does not answer, or is too slow"
            : KafkaFailure.describe(cause);
    return new KafkaFailure("cannot send to " + topic + ": " + reason);
  }

  private static OptionalInt limitOf(KafkaSettings kafka, String topic) {
    try (AdminOps admin = AdminOps.asProducer(kafka)) {
      return admin
          .topicConfig(topic)
          .map(config -> config.get(TopicConfig.MAX_MESSAGE_BYTES_CONFIG))
          .map(entry -> entry.value())
          .stream()
          .mapToInt(Integer::parseInt)
          .findAny();
    } catch (KafkaException unknown) {
      // Sending works without the limit, and reports any real problem with the cluster.
      return OptionalInt.empty();
    }
  }
}
