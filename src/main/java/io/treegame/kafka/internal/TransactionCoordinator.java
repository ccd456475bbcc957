package io.treegame.kafka.internal;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.TopicPartition;

/** The requests about one transactional id that the producer's public API does not offer. */
public interface TransactionCoordinator extends AutoCloseable {
  /** A producer id with one of its epochs. */
  record ProducerEpoch(long producerId, short epoch) {}

  /** The id's current transaction, or its last one. */
  record Transaction(TransactionState state, ProducerEpoch producer) {}

  /**
   * Logs in as this producer would, but does not connect yet.
   *
   * @param topics those that the producer's transactions write to
   * @param group the one that they commit offsets for
   */
  static TransactionCoordinator open(
      Map<String, Object> producer, List<String> topics, String group) {
    return new KafkaTransactionCoordinator(new ProducerConfig(producer), topics, group);
  }

  /** Waits while the coordinator writes markers. Returns nothing if it does not know the id. */
  Optional<Transaction> describeAfterMarkers();

  /**
   * Returns the leader epoch of each partition of the producer's topics, as the coordinator itself
   * sees it. Fails if one has no leader.
   */
  Map<TopicPartition, Integer> leaderEpochs();

  /** Waits while the coordinator writes markers, and then returns its {@link #leaderEpochs}. */
  Map<TopicPartition, Integer> leaderEpochsAfterMarkers();

  /**
   * Waits while a transaction holds the group's offsets of these partitions, and throws a timeout
   * if that lasts. It asks the group's coordinator, so it may run beside a call of any other
   * method.
   */
  void awaitStableOffsets(Set<TopicPartition> partitions);

  /** Raises the epoch, which fences every earlier producer. */
  ProducerEpoch fence();

  /** Begins a transaction without records, on these partitions and on the group's offsets. */
  void begin(ProducerEpoch producer, Set<TopicPartition> partitions);

  void end(ProducerEpoch producer, boolean commit);

  @Override
  void close();
}
