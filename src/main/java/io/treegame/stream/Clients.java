package io.treegame.stream;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.kafka.KafkaClientMetrics;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One worker's consumer and producer, each of which can be replaced, with their metrics. */
final class Clients implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Clients.class);
  private static final Duration ABORT_TIMEOUT = Duration.ofSeconds(1);
  private static final Duration LEAVE_TIMEOUT = Duration.ofSeconds(3);

  private final StreamSettings settings;
  private final int worker;
  private final MeterRegistry registry;
  private final PollBudget budget = new PollBudget();
  private @Nullable Metered<Consumer<byte[], ByteBuffer>> consumer;
  private @Nullable Metered<Producer<byte[], byte[]>> producer;

  private record Metered<T>(T client, KafkaClientMetrics meters) {}

  Clients(StreamSettings settings, int worker, MeterRegistry registry) {
    this.settings = settings;
    this.worker = worker;
    this.registry = registry;
  }

  Consumer<byte[], ByteBuffer> consumer() {
    return Objects.requireNonNull(consumer).client;
  }

  Producer<byte[], byte[]> producer() {
    return Objects.requireNonNull(producer).client;
  }

  /** Returns once the last transaction under this id has been committed or aborted. */
  void newProducer() {
    closeProducer(Duration.ZERO);
    var config = settings.kafka().transactionalProducer(settings.transactionalId(worker), worker);
    Producer<byte[], byte[]> client = Recovery.construct(() -> new KafkaProducer<>(config));
    producer = new Metered<>(client, new KafkaClientMetrics(client));
    producer.meters.bindTo(registry);
    client.initTransactions();
  }

  /** Starts both clients afresh. The producer is first, so no partition is held without one. */
  void renew(ConsumerRebalanceListener listener) {
    close();
    newProducer();
    var config =
        settings.kafka().consumer(settings.group(), settings.transactionalId(worker), worker);
    Consumer<byte[], ByteBuffer> client =
        Recovery.construct(() -> new KafkaConsumer<>(config, budget.forKeys(), budget));
    consumer = new Metered<>(client, new KafkaClientMetrics(client));
    consumer.meters.bindTo(registry);
    client.subscribe(List.of(settings.inputTopic()), listener);
  }

  ConsumerRecords<byte[], ByteBuffer> poll(Duration wait) {
    budget.renew();
    return consumer().poll(wait);
  }

  /** Returns whether the broker's last word was that more records are waiting. */
  boolean isBehind() {
    return consumer().assignment().stream().anyMatch(p -> consumer().currentLag(p).orElse(0) > 0);
  }

  /** Goes back to the committed offsets, which an abort does not do by itself. */
  void rewind() {
    var assigned = consumer().assignment();
    var committed = consumer().committed(assigned);
    for (TopicPartition partition : assigned) {
      var offset = committed.get(partition);
      if (offset == null) {
        startAtEarliest(List.of(partition));
      } else {
        consumer().seek(partition, offset);
      }
    }
  }

  void startAtEarliest(Collection<TopicPartition> partitions) {
    consumer().seekToBeginning(partitions);
  }

  @Override
  public void close() {
    // Given time, it aborts an open transaction, so that readers need not wait for its timeout.
    closeProducer(ABORT_TIMEOUT);
    var closing = consumer;
    consumer = null;
    if (closing != null) {
      closing.meters.close();
      try {
        closing.client.close(CloseOptions.timeout(LEAVE_TIMEOUT));
      } catch (KafkaException failure) {
        LOG.warn("could not leave the group: {}", KafkaFailure.describe(failure));
      }
    }
  }

  private void closeProducer(Duration patience) {
    var closing = producer;
    producer = null;
    if (closing != null) {
      closing.meters.close();
      closing.client.close(patience);
    }
  }
}
