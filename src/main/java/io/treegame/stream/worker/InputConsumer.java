package io.treegame.stream.worker;

import io.treegame.kafka.ClientFactory;
import io.treegame.kafka.KafkaFailure;
import io.treegame.kafka.TopicVersion;
import io.treegame.kafka.internal.BoundedConsumer;
import io.treegame.kafka.internal.Poll;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.NetworkException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A worker's consumer of the input topic. It can be closed and opened again. */
final class InputConsumer implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(InputConsumer.class);
  private static final Duration LEAVE_TIMEOUT = Duration.ofSeconds(3);
  private static final Duration LOST_TIMEOUT = Duration.ofSeconds(5);

  private record Open(BoundedConsumer consumer, InputPositions positions) {}

  private final ClientFactory clients;
  private final WorkerContext context;
  private @Nullable Open open;
  private long knewBrokersAt;

  InputConsumer(ClientFactory clients, WorkerContext context) {
    this.clients = clients;
    this.context = context;
  }

  void open(ConsumerRebalanceListener listener) {
    String topic = context.settings().topics().input();
    var consumer = clients.newConsumer();
    open =
        new Open(
            consumer,
            new InputPositions(
                consumer.client(),
                () -> consumer.topicId(topic).map(id -> new TopicVersion(consumer.clusterId(), id)),
                new StartOffsets(context.knownOffsets(), context.starts(), context.clock()),
                context.clock()));
    knewBrokersAt = context.clock().monotonicTime();
    consumer.client().subscribe(List.of(topic), listener);
  }

  /** Returns the next records. The rebalance listener is called from inside this method. */
  Poll poll(Duration timeout) {
    requireBrokers();
    return current().consumer.poll(timeout);
  }

  InputPositions positions() {
    return current().positions;
  }

  void commitSync(Map<TopicPartition, OffsetAndMetadata> offsets) {
    current().consumer.client().commitSync(offsets);
  }

  ConsumerGroupMetadata groupMetadata() {
    return current().consumer.client().groupMetadata();
  }

  /** Leaves the group, which calls the rebalance listener one last time. */
  @Override
  public void close() {
    try {
      if (open != null) {
        open.consumer.close(LEAVE_TIMEOUT);
      }
    } catch (KafkaException failure) {
      LOG.warn("could not leave the group: {}", KafkaFailure.describe(failure));
    } finally {
      open = null;
    }
  }

  /**
   * A consumer that has lost all brokers would wait for ever, and tries only the bootstrap
   * addresses that were live when it was created. Failing makes the worker replace it, and the new
   * one is given those that are live now.
   */
  private void requireBrokers() {
    long now = context.clock().monotonicTime();
    if (current().consumer.knowsBrokers()) {
      knewBrokersAt = now;
    } else if (now - knewBrokersAt > LOST_TIMEOUT.toNanos()
        && context.kafka().hasSeveralServers()) {
      throw new NetworkException("the consumer reaches no broker");
    }
  }

  private Open current() {
    return Objects.requireNonNull(open, "the consumer is not open");
  }
}
