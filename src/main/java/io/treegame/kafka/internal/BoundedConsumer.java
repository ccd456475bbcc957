package io.treegame.kafka.internal;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Optional;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.serialization.Deserializer;

/**
 * A consumer whose polls take bounded memory, however well the records were compressed.
 *
 * <p>A poll ends after about 8 MiB of decompressed records ({@link PollBudget}). A record over 1
 * MiB is left in its batch: {@link BoundedRecords} hands Kafka's consumer a small stand-in, the
 * {@link Stub}, which {@link Poll} turns into a {@link FetchedRecord.Unread}. Only a user's
 * consumer interceptor sees the stub itself, so it sees just the first 4 KiB of such a value, and
 * its changes to the record are lost.
 */
public interface BoundedConsumer {
  /** Creates Kafka's consumer with these deserializers. */
  interface Constructor {
    KafkaConsumer<byte[], ByteBuffer> create(
        Deserializer<byte[]> keys, Deserializer<ByteBuffer> values);
  }

  static BoundedConsumer open(Constructor constructor, BatchListener batches) {
    return new PatchedConsumer(constructor, batches);
  }

  /** Returns Kafka's consumer, for everything but polling and closing. */
  Consumer<?, ?> client();

  Poll poll(Duration timeout);

  /**
   * Returns the id of the topic that the consumer fetches from under this name, once it knows one.
   * Asking a broker instead would race with the consumer's own updates.
   */
  Optional<Uuid> topicId(String topic);

  /** Returns the id of that topic's cluster. */
  String clusterId();

  /** Returns false while it has only the bootstrap addresses: at first, and if all brokers fail. */
  boolean knowsBrokers();

  void close(Duration timeout);
}
