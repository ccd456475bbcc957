package io.treegame.kafka.internal;

import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.kafka.clients.KafkaClient;
import org.apache.kafka.clients.Metadata;
import org.apache.kafka.clients.NetworkClient;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.internals.AbstractFetch;
import org.apache.kafka.clients.consumer.internals.AsyncKafkaConsumer;
import org.apache.kafka.clients.consumer.internals.ClassicKafkaConsumer;
import org.apache.kafka.clients.consumer.internals.CompletedFetch;
import org.apache.kafka.clients.consumer.internals.FetchBuffer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.internals.Sender;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.metrics.Metrics;
import org.apache.kafka.common.record.internal.DefaultRecordBatch;
import org.apache.kafka.common.utils.internals.CloseableIterator;

/**
 * Every private field of Kafka's that we reach by reflection. All are looked up when the first one
 * is used, so a client that lacks one fails when a consumer is created, and not at some later
 * record.
 */
@SuppressWarnings("ImmutableEnumChecker") // A Field does not change once it is accessible.
enum PrivateField {
  /** The implementation behind a consumer, which depends on its group protocol. */
  DELEGATE(KafkaConsumer.class, "delegate", Object.class),
  ASYNC_METADATA(AsyncKafkaConsumer.class, "metadata", Metadata.class),
  ASYNC_BUFFER(AsyncKafkaConsumer.class, "fetchBuffer", FetchBuffer.class),
  CLASSIC_METADATA(ClassicKafkaConsumer.class, "metadata", Metadata.class),
  CLASSIC_FETCHER(ClassicKafkaConsumer.class, "fetcher", AbstractFetch.class),
  FETCHER_BUFFER(AbstractFetch.class, "fetchBuffer", FetchBuffer.class),
  BUFFER_QUEUE(FetchBuffer.class, "completedFetches", ConcurrentLinkedQueue.class),
  FETCH_PARTITION(CompletedFetch.class, "partition", TopicPartition.class),
  FETCH_BATCHES(CompletedFetch.class, "batches", Iterator.class),
  FETCH_RECORDS(CompletedFetch.class, "records", CloseableIterator.class),
  BATCH_BYTES(DefaultRecordBatch.class, "buffer", ByteBuffer.class),
  PRODUCER_SENDER(KafkaProducer.class, "sender", Sender.class),
  PRODUCER_METRICS(KafkaProducer.class, "metrics", Metrics.class),
  SENDER_CLIENT(Sender.class, "client", KafkaClient.class),
  CLIENT_TIMEOUT(NetworkClient.class, "defaultRequestTimeoutMs", int.class);

  private final Field field;

  PrivateField(Class<?> owner, String name, Class<?> type) {
    field = find(owner, name, type);
  }

  Object get(Object owner) {
    try {
      return field.get(owner);
    } catch (IllegalAccessException refused) {
      throw new LinkageError(field.toString(), refused);
    }
  }

  void set(Object owner, Object value) {
    try {
      field.set(owner, value);
    } catch (IllegalAccessException refused) {
      throw new LinkageError(field.toString(), refused);
    }
  }

  /** Fails as the JVM does for a missing class or method, so that all three are reported alike. */
  static Field find(Class<?> owner, String name, Class<?> type) {
    for (Field field : owner.getDeclaredFields()) {
      if (field.getName().equals(name) && type.isAssignableFrom(field.getType())) {
        field.setAccessible(true);
        return field;
      }
    }
    throw new NoSuchFieldError(type.getSimpleName() + " " + owner.getName() + "." + name);
  }
}
