package io.treegame.kafka;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.kafka.KafkaClientMetrics;
import io.treegame.config.StreamSettings;
import io.treegame.kafka.internal.BatchListener;
import io.treegame.kafka.internal.Bootstrap;
import io.treegame.kafka.internal.BoundedConsumer;
import io.treegame.kafka.internal.ReplyProducer;
import io.treegame.kafka.internal.TransactionCoordinator;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.NetworkException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.Deserializer;

/** Creates real clients, whose own metrics are in the registry for as long as they are open. */
public final class KafkaClientFactory implements ClientFactory {
  private final Map<String, Object> producerConfig;
  private final Map<String, Object> replyConfig;
  private final Map<String, Object> consumerConfig;
  private final MeterRegistry registry;
  private final StreamSettings settings;

  public KafkaClientFactory(
      KafkaSettings kafka,
      StreamSettings settings,
      int worker,
      int fetchBytes,
      MeterRegistry registry) {
    String transactionalId = settings.transactionalId(worker);
    this.producerConfig = kafka.workerProducer(transactionalId, worker);
    this.replyConfig = kafka.replyProducer(transactionalId, worker);
    this.consumerConfig =
        kafka.workerConsumer(settings.group(), transactionalId, worker, fetchBytes);
    this.registry = registry;
    this.settings = settings;
  }

  @Override
  public Producer<byte[], byte[]> newProducer() {
    return connect(producerConfig, live -> new MeteredProducer(live, new TraceKeepingSerializer()));
  }

  /** Its metrics stay out of the registry, because they have series for each caller's topic. */
  @Override
  public ReplyProducer newReplyProducer() {
    var values = new TraceKeepingSerializer();
    return connect(replyConfig, live -> ReplyProducer.open(live, values, values::remember));
  }

  @Override
  public BoundedConsumer newConsumer() {
    return connect(
        consumerConfig,
        live ->
            BoundedConsumer.open(
                (keys, values) -> new MeteredConsumer(live, keys, values), BatchListener.NONE));
  }

  @Override
  public TransactionCoordinator newCoordinator() {
    List<String> written = List.of(settings.topics().output(), settings.topics().dlq());
    return construct(() -> TransactionCoordinator.open(producerConfig, written, settings.group()));
  }

  /**
   * Creates a client on those of its bootstrap addresses that answer. Every client is made here.
   */
  static <T> T connect(Map<String, Object> config, Function<Map<String, Object>, T> constructor) {
    return construct(() -> constructor.apply(Bootstrap.withLiveServers(config)));
  }

  /**
   * Calls a client's constructor. It fails either on a wrong setting, which is fatal, or on a
   * broker's name that DNS does not know yet or a token endpoint that is down, which are worth
   * retrying.
   */
  static <T> T construct(Supplier<T> constructor) {
    try {
      return constructor.get();
    } catch (TimeoutException noAddressAnswers) {
      throw noAddressAnswers;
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

    MeteredProducer(Map<String, Object> config, TraceKeepingSerializer values) {
      super(config, new ByteArraySerializer(), values);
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

    MeteredConsumer(
        Map<String, Object> config, Deserializer<byte[]> keys, Deserializer<ByteBuffer> values) {
      super(config, keys, values);
      meters.bindTo(registry);
    }

    @Override
    public void close(CloseOptions options) {
      meters.close();
      super.close(options);
    }
  }
}
