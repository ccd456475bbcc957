package io.treegame.stream.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.treegame.kafka.ClientFactory;
import io.treegame.kafka.FakeCoordinator;
import io.treegame.kafka.TopicVersion;
import io.treegame.kafka.internal.BoundedConsumer;
import io.treegame.kafka.internal.Poll;
import io.treegame.kafka.internal.ReplyProducer;
import io.treegame.kafka.internal.TransactionCoordinator;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.MockConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.MockProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** One input partition and its group, on Kafka's mock clients. A test can inject failures. */
final class MockKafka implements ClientFactory {
  static final TopicPartition PARTITION = new TopicPartition("treegame-queries", 0);

  final List<ConsumerRecord<byte[], ByteBuffer>> log = new ArrayList<>();
  final List<TransactionalProducer> producers = new ArrayList<>();
  final List<GroupConsumer> consumers = new ArrayList<>();

  /** Each call of commitTransaction first runs the next of these, which may throw. */
  final Deque<Runnable> beforeCommit = new ArrayDeque<>();

  /** What the consumer reports as its lag. Above zero, the worker keeps its transaction open. */
  long lag;

  final FakeCoordinator coordinator = new FakeCoordinator();
  boolean skipsMarkers;

  /** Whether a send adds a header, as a tracer does. */
  boolean isTracing;

  ReplyProducer replyProducer;
  OffsetAndMetadata committed;
  TopicVersion version = new TopicVersion("cluster", Uuid.randomUuid());

  /** Whether polls look as they do behind OpenTelemetry's interceptor. */
  boolean dropsNextOffsets;

  void append(String key, String value) {
    log.add(
        new ConsumerRecord<>(
            PARTITION.topic(),
            0,
            log.size(),
            key.getBytes(UTF_8),
            ByteBuffer.wrap(value.getBytes(UTF_8))));
  }

  /** Returns the keys that a read_committed consumer of the output topic would see. */
  List<String> committedResults() {
    return producers.stream()
        .flatMap(producer -> producer.history().stream())
        .filter(record -> record.topic().equals("treegame-results"))
        .map(record -> new String(record.key(), UTF_8))
        .toList();
  }

  TransactionalProducer producer() {
    return producers.get(producers.size() - 1);
  }

  GroupConsumer consumer() {
    return consumers.get(consumers.size() - 1);
  }

  @Override
  public Producer<byte[], byte[]> newProducer() {
    producers.add(new TransactionalProducer());
    return producer();
  }

  @Override
  public ReplyProducer newReplyProducer() {
    return Objects.requireNonNull(replyProducer, "replies are off");
  }

  @Override
  public BoundedConsumer newConsumer() {
    GroupConsumer consumer = new GroupConsumer();
    consumers.add(consumer);
    return new BoundedConsumer() {
      @Override
      public Consumer<?, ?> client() {
        return consumer;
      }

      @Override
      public Poll poll(Duration timeout) {
        return new Poll(consumer.poll(timeout));
      }

      @Override
      public Optional<Uuid> topicId(String topic) {
        return Optional.of(version.topicId());
      }

      @Override
      public String clusterId() {
        return version.clusterId();
      }

      @Override
      public boolean knowsBrokers() {
        return true;
      }

      @Override
      public void close(Duration timeout) {
        consumer.close(CloseOptions.timeout(timeout));
      }
    };
  }

  @Override
  public TransactionCoordinator newCoordinator() {
    return coordinator;
  }

  final class TransactionalProducer extends MockProducer<byte[], byte[]> {
    int commitCalls;
    int abortCalls;

    /** While it is set, a send gives this to its callback and returns, as without a broker. */
    Exception sendFailure;

    int failedSends;
    private OffsetAndMetadata offsetInTransaction;

    TransactionalProducer() {
      super(true, null, new ByteArraySerializer(), new ByteArraySerializer());
    }

    @Override
    public synchronized Future<RecordMetadata> send(
        ProducerRecord<byte[], byte[]> record, Callback callback) {
      if (isTracing) {
        record.headers().add("traceparent", new byte[0]);
      }
      if (sendFailure == null) {
        return super.send(record, callback);
      }
      failedSends++;
      callback.onCompletion(null, sendFailure);
      return CompletableFuture.failedFuture(sendFailure);
    }

    @Override
    public void sendOffsetsToTransaction(
        Map<TopicPartition, OffsetAndMetadata> offsets, ConsumerGroupMetadata group) {
      super.sendOffsetsToTransaction(offsets, group);
      offsetInTransaction = offsets.getOrDefault(PARTITION, committed);
    }

    @Override
    public void commitTransaction() {
      commitCalls++;
      if (!beforeCommit.isEmpty()) {
        beforeCommit.remove().run();
      }
      super.commitTransaction();
      committed = offsetInTransaction;
    }

    @Override
    public void abortTransaction() {
      abortCalls++;
      super.abortTransaction();
    }
  }

  /** Adds what MockConsumer lacks: a log to read again, lost partitions, and revoking on close. */
  final class GroupConsumer extends MockConsumer<byte[], ByteBuffer> {
    private ConsumerRebalanceListener listener;

    GroupConsumer() {
      super("earliest");
      updateBeginningOffsets(Map.of(PARTITION, 0L));
    }

    @Override
    public void subscribe(Collection<String> topics, ConsumerRebalanceListener listener) {
      super.subscribe(topics, listener);
      this.listener = listener;
      assignInNextPoll();
    }

    void assignInNextPoll() {
      schedulePollTask(() -> rebalance(List.of(PARTITION)));
    }

    void revokeInNextPoll() {
      schedulePollTask(() -> rebalance(List.of()));
    }

    void loseInNextPoll() {
      schedulePollTask(
          () -> {
            listener.onPartitionsLost(List.of(PARTITION));
            rebalance(List.of());
          });
    }

    @Override
    public synchronized ConsumerRecords<byte[], ByteBuffer> poll(Duration timeout) {
      super.poll(timeout);
      if (!assignment().contains(PARTITION) || paused().contains(PARTITION)) {
        return ConsumerRecords.empty();
      }
      if (position(PARTITION) > log.size()) {
        throw new OffsetOutOfRangeException(Map.of(PARTITION, position(PARTITION)));
      }
      log.subList((int) position(PARTITION), log.size()).forEach(this::addRecord);
      var records = super.poll(timeout);
      return dropsNextOffsets && !records.isEmpty()
          ? new ConsumerRecords<>(Map.of(PARTITION, records.records(PARTITION)), Map.of())
          : records;
    }

    @Override
    public synchronized Map<TopicPartition, OffsetAndMetadata> committed(
        Set<TopicPartition> partitions, Duration timeout) {
      return committed == null ? Map.of() : Map.of(PARTITION, committed);
    }

    @Override
    public OptionalLong currentLag(TopicPartition partition) {
      return OptionalLong.of(lag);
    }

    @Override
    public void close(CloseOptions options) {
      listener.onPartitionsRevoked(assignment());
      super.close(options);
    }
  }
}
