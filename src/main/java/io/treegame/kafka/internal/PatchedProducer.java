package io.treegame.kafka.internal;

import java.lang.reflect.InvocationTargetException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.kafka.clients.ApiVersions;
import org.apache.kafka.clients.ClientUtils;
import org.apache.kafka.clients.KafkaClient;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.internals.ProducerInterceptors;
import org.apache.kafka.clients.producer.internals.ProducerMetadata;
import org.apache.kafka.clients.producer.internals.Sender;
import org.apache.kafka.common.Cluster;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.metrics.Metrics;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.Serializer;
import org.apache.kafka.common.utils.Time;

/** Kafka's producer, with our {@link ExistingTopics} in place of its own metadata. */
final class PatchedProducer implements ReplyProducer {
  /** The producer makes these for each topic that it writes to, and never removes them. */
  private static final List<String> SENSORS =
      List.of("records-per-batch", "bytes", "compression-rate", "record-retries", "record-errors");

  /**
   * A producer has one lookup under way, and asks another broker only when that has timed out.
   * {@code request.timeout.ms} would also cut writes short, which may rightly take longer.
   */
  private static final int LOOKUP_TIMEOUT_MS = 2_000;

  private final ExistingTopics metadata;
  private final Throttle throttle = new Throttle();
  private final Sender sender;
  private final KafkaProducer<byte[], byte[]> producer;
  private final Consumer<Headers> beforeSend;

  PatchedProducer(
      Map<String, Object> settings, Serializer<byte[]> values, Consumer<Headers> beforeSend) {
    this.beforeSend = beforeSend;
    var config = new ProducerConfig(settings);
    metadata = new ExistingTopics(config, this::removeSensors);
    // The constructor does this only for metadata of its own.
    ClientUtils.maybeBootstrapMetadataSynchronously(
        config, config.getList("bootstrap.servers"), metadata);
    producer = construct(config, values, metadata);
    sender = (Sender) PrivateField.PRODUCER_SENDER.get(producer);
    // The sender gives each write its own timeout, so this one is for lookups and handshakes.
    PrivateField.CLIENT_TIMEOUT.set(PrivateField.SENDER_CLIENT.get(sender), LOOKUP_TIMEOUT_MS);
    throttle.listenTo(metrics());
  }

  @Override
  public Cluster cluster() {
    return metadata.fetch();
  }

  @Override
  public void lookUp(Set<String> topics, Consumer<Set<String>> onAnswer) {
    metadata.lookUp(topics, onAnswer);
    sender.wakeup();
  }

  @Override
  public Duration unthrottledFor() {
    return throttle.overFor();
  }

  @Override
  public void send(ProducerRecord<byte[], byte[]> record, Callback callback) {
    beforeSend.accept(record.headers());
    var unused = producer.send(record, callback);
  }

  @Override
  public void close() {
    producer.close(Duration.ZERO);
  }

  Metrics metrics() {
    return (Metrics) PrivateField.PRODUCER_METRICS.get(producer);
  }

  private void removeSensors(String topic) {
    SENSORS.forEach(sensor -> metrics().removeSensor("topic." + topic + "." + sensor));
  }

  /** Only the constructor that Kafka keeps for its tests takes the metadata. */
  @SuppressWarnings("unchecked")
  private static KafkaProducer<byte[], byte[]> construct(
      ProducerConfig config, Serializer<byte[]> values, ProducerMetadata metadata) {
    try {
      var constructor =
          KafkaProducer.class.getDeclaredConstructor(
              ProducerConfig.class,
              Serializer.class,
              Serializer.class,
              ProducerMetadata.class,
              KafkaClient.class,
              ProducerInterceptors.class,
              ApiVersions.class,
              Time.class);
      constructor.setAccessible(true);
      // Given null, it makes the network client and the interceptors from the settings.
      return constructor.newInstance(
          config,
          new ByteArraySerializer(),
          values,
          metadata,
          null,
          null,
          new ApiVersions(),
          Time.SYSTEM);
    } catch (InvocationTargetException failed) {
      throw failed.getCause() instanceof KafkaException cause ? cause : new KafkaException(failed);
    } catch (ReflectiveOperationException missing) {
      throw new LinkageError("a constructor of " + KafkaProducer.class.getName(), missing);
    }
  }
}
