package io.treegame.kafka.internal;

import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.internals.BuiltInPartitioner;
import org.apache.kafka.common.Cluster;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.serialization.Serializer;

/**
 * A producer for replies, whose topics are named by whoever sends a query. Unlike Kafka's own, it
 * never has the broker create a topic, looks topics up without blocking, and keeps nothing for a
 * name that does not exist.
 */
public interface ReplyProducer extends AutoCloseable {
  /**
   * Creates one.
   *
   * @param beforeSend sees each record's headers before the interceptors do
   */
  static ReplyProducer open(
      Map<String, Object> config, Serializer<byte[]> values, Consumer<Headers> beforeSend) {
    return new PatchedProducer(config, values, beforeSend);
  }

  /** Returns the partition that Kafka's producer chooses for a key. */
  static int partitionOf(byte[] key, int partitions) {
    return BuiltInPartitioner.partitionForKey(key, partitions);
  }

  /** Returns the topics that lookups have found, and that have been in use since. */
  Cluster cluster();

  /**
   * Asks a broker about these topics, and brings {@link #cluster} up to date. It takes the place of
   * a lookup that has no answer yet. If the broker is silent, it asks another, until one answers.
   *
   * @param onAnswer is called on the network thread, with the topics that the ACLs hide
   */
  void lookUp(Set<String> topics, Consumer<Set<String>> onAnswer);

  /** Returns for how long no broker's quota has held the producer back: zero while one does. */
  Duration unthrottledFor();

  /** Takes a record for a partition of {@link #cluster}. */
  void send(ProducerRecord<byte[], byte[]> record, Callback callback);

  /** Fails the records that are not yet acknowledged, and calls their callbacks first. */
  @Override
  void close();
}
