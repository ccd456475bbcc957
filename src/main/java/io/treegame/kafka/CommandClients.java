package io.treegame.kafka;

import io.treegame.kafka.internal.BatchListener;
import io.treegame.kafka.internal.BoundedConsumer;
import io.treegame.kafka.internal.TransactionCoordinator;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.jspecify.annotations.Nullable;

/** Creates clients for commands that run once. They do not retry, so they wait longer. */
public final class CommandClients {
  /** Longer than the broker takes to abort the transaction of a process that was killed. */
  public static final int TIMEOUT_MS = 30_000;

  /**
   * A record below this size must not share a batch with one that is too large for the topic.
   * Kafka's producer splits a refused batch and tries again, but it never separates so small a
   * record from the oversized one, and so tries for ever.
   */
  public static final int TINY_RECORD_BYTES = 24;

  private CommandClients() {}

  /** Returns a consumer that only reads and commits a group's offsets. */
  public static Consumer<?, ?> groupConsumer(KafkaSettings kafka, String group) {
    return KafkaClientFactory.connect(consumerConfig(kafka, group, group), KafkaConsumer::new);
  }

  /** Returns a consumer for {@code assign}, in no group. */
  public static BoundedConsumer reader(
      KafkaSettings kafka, String clientId, BatchListener batches) {
    Map<String, Object> config = consumerConfig(kafka, clientId, null);
    config.put("auto.offset.reset", "earliest");
    // A fetch that waits at the end of one partition delays the first fetch of the next.
    config.put("fetch.max.wait.ms", 10);
    return KafkaClientFactory.connect(
        config,
        live ->
            BoundedConsumer.open(
                (keys, values) -> new KafkaConsumer<>(live, keys, values), batches));
  }

  /** Returns the coordinator of a command's transactional id. */
  public static TransactionCoordinator coordinator(
      KafkaSettings kafka, String transactionalId, List<String> topics, String group) {
    Map<String, Object> config = kafka.transactionalProducer(transactionalId, 0);
    return KafkaClientFactory.construct(() -> TransactionCoordinator.open(config, topics, group));
  }

  /** Returns a producer, which is transactional if it is given an id. */
  public static Producer<byte[], byte[]> producer(
      KafkaSettings kafka, @Nullable String transactionalId) {
    Map<String, Object> config =
        transactionalId == null
            ? kafka.producer()
            : kafka.transactionalProducer(transactionalId, 0);
    config.put("max.block.ms", TIMEOUT_MS);
    return KafkaClientFactory.connect(config, KafkaProducer::new);
  }

  /**
   * Returns a producer for a command that can read much faster than it can send. Its buffer fits a
   * small heap, and its batches fit a topic that takes up to this many bytes.
   */
  public static Producer<byte[], byte[]> bulkProducer(KafkaSettings kafka, int topicLimit) {
    Map<String, Object> config = kafka.producer();
    config.put("max.block.ms", TIMEOUT_MS);
    config.put("batch.size", Math.min(kafka.batchBytes(), topicLimit));
    config.putIfAbsent(
        "buffer.memory", Math.max(8L << 20, Math.max(kafka.maxRecordBytes(), kafka.batchBytes())));
    return KafkaClientFactory.connect(config, KafkaProducer::new);
  }

  /** Creates and closes a worker's clients, which fails if a class that they name is missing. */
  public static void tryWorkerClients(KafkaSettings kafka, String group) {
    reader(kafka, group, BatchListener.NONE).close(Duration.ZERO);
    producer(kafka, null).close(Duration.ZERO);
  }

  private static Map<String, Object> consumerConfig(
      KafkaSettings kafka, String clientId, @Nullable String group) {
    Map<String, Object> config = kafka.consumer(clientId, clientId, 0);
    config.compute("group.id", (key, unused) -> group);
    config.remove("group.instance.id");
    config.put("default.api.timeout.ms", TIMEOUT_MS);
    return config;
  }
}
