package io.treegame.kafka;

import java.nio.ByteBuffer;
import java.util.Optional;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.serialization.Deserializer;

/** Creates one worker's Kafka clients. Tests pass in mock clients through it. */
public interface ClientFactory {
  Producer<byte[], byte[]> newProducer();

  Consumer<byte[], ByteBuffer> newConsumer(
      Deserializer<byte[]> keys, Deserializer<ByteBuffer> values);

  /** Returns the version of a topic that the newest consumer fetches from, once it knows one. */
  Optional<TopicVersion> versionAtConsumer(String topic);

  /** Returns the coordinator of the producer's transactional id, without connecting to it yet. */
  TransactionCoordinator newCoordinator();
}
