package io.treegame.kafka;

import io.treegame.kafka.internal.BoundedConsumer;
import io.treegame.kafka.internal.ReplyProducer;
import io.treegame.kafka.internal.TransactionCoordinator;
import org.apache.kafka.clients.producer.Producer;

/** Creates one worker's Kafka clients. Tests pass in mock clients through it. */
public interface ClientFactory {
  Producer<byte[], byte[]> newProducer();

  ReplyProducer newReplyProducer();

  BoundedConsumer newConsumer();

  /** Returns the coordinator of the producer's transactional id. */
  TransactionCoordinator newCoordinator();
}
