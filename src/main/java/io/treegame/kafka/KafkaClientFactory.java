package io.treegame.kafka;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.kafka.KafkaClientMetrics;
import io.treegame.config.StreamSettings;
import io.treegame.kafka.fetch.BatchListener;
import io.treegame.kafka.fetch.BoundedFetches;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.NetworkException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.Deserializer;
import org.jspecify.annotations.Nullable;

/** Creates real clients, whose own metrics are in the registry for as long as they are open. */
public final class KafkaClientFactory implements ClientFactory {
  private final Map<String, Object> producerConfig;
  private final Map<String, Object> consumerConfig;
  private final MeterRegistry registry;
  private final Supplier<TransactionCoordinator> coordinators;
  private @Nullable ConsumerTopics consumerTopics;

  public KafkaClientFactory(
      KafkaSettings kafka,
      StreamSettings settings,
      int worker,
      int fetchBytes,
      MeterRegistry registry) {
    String transactionalId = settings.transactionalId(worker);
    this.producerConfig = kafka.workerProducer(transactionalId, worker);
    this.consumerConfig =
        kafka.workerConsumer(settings.group(), transactionalId, worker, fetchBytes);
    this.registry = registry;
    List<String> written = List.of(settings.topics().output(), settings.topics().dlq());
    this.coordinators =
        () ->
            new KafkaTransactionCoordinator(
                kafka, transactionalId, worker, written, settings.group());
  }

  @Override
  public Producer<byte[], byte[]> newProducer() {
    return construct(() -> new MeteredProducer(new TraceKeepingSerializer()));
  }

  @Override
  public Consumer<byte[], ByteBuffer> newConsumer(
      Deserializer<byte[]> keys, Deserializer<ByteBuffer> values) {
    MeteredConsumer consumer = construct(() -> new MeteredConsumer(keys, values));
    consumerTopics = new ConsumerTopics(consumer);
    return consumer;
  }

  @Override
  public Optional<TopicVersion> versionAtConsumer(String topic) {
    return Objects.requireNonNull(consumerTopics).versionOf(topic);
  }

  @Override
  public TransactionCoordinator newCoordinator() {
    return coordinators.get();
  }

  /**
   * Calls a client's constructor. It fails either on a wrong setting, which is fatal, or on a
   * broker's name that DNS does not know yet or a token endpoint that is down, which are worth
   * retrying.
   */
  static <T> T construct(Supplier<T> constructor) {
    try {
      return constructor.get();
    } catch (KafkaException failure) {
      String cause = KafkaFailure.describe(failure);
      throw cause.contains("No resolvable bootstrap")
              || LoginFailure.in(failure).filter(LoginFailure::isTemporary).isPresent()
          ? new NetworkException(cause)
          : new KafkaFailure(cause);
    }
  }

  private final class MeteredProducer extends KafkaProducer<byte[], byte[]> {
    private final KafkaClientMetrics meters = new KafkaClientMetrics(this);
    private final TraceKeepingSerializer values;

    MeteredProducer(TraceKeepingSerializer values) {
      super(producerConfig, new ByteArraySerializer(), values);
      this.values = values;
      meters.bindTo(registry);
    }

    @Override
    public Future<RecordMetadata> send(ProducerRecord<byte[], byte[]> record, Callback callback) {
      values.remember(record.headers());
      return super.send(record, callback);
    }

    @Override
    public void close(Duration timeout) {
      meters.close();
      super.close(timeout);
    }
  }

  private final class MeteredConsumer extends KafkaConsumer<byte[], ByteBuffer> {
    private final KafkaClientMetrics meters = new KafkaClientMetrics(this);

    MeteredConsumer(Deserializer<byte[]> keys, Deserializer<ByteBuffer> values) {
      super(consumerConfig, keys, values);
      BoundedFetches.install(this, BatchListener.NONE);
      meters.bindTo(registry);
    }

    @Override
    public void close(CloseOptions options) {
      meters.close();
      super.close(options);
    }
  }
}
