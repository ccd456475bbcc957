package io.treegame.stream.commit;

import io.micrometer.core.instrument.Clock;
import io.treegame.kafka.ClientFactory;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Commits without transactions: first the broker acknowledges every record, then the consumer
 * commits the offsets. A failure between the two repeats results, but none is lost.
 */
public final class AtLeastOnceCommitter implements Committer {
  private static final Duration ACKNOWLEDGE_TIME = Duration.ofSeconds(45);
  private static final Duration STOP_CHECK_INTERVAL = Duration.ofSeconds(5);

  /** One unit of work's sends. A late callback of an abandoned unit must not count for the next. */
  private static final class Sends {
    final Semaphore completed = new Semaphore(0);
    final AtomicReference<@Nullable Exception> firstFailure = new AtomicReference<>();
    int unawaited;
  }

  private final ClientFactory clients;
  private final Consumer<Map<TopicPartition, OffsetAndMetadata>> commitOffsets;
  private final Clock clock;
  private final BooleanSupplier isStopping;
  private @Nullable Producer<byte[], byte[]> producer;
  private Sends sends = new Sends();

  public AtLeastOnceCommitter(
      ClientFactory clients,
      Consumer<Map<TopicPartition, OffsetAndMetadata>> commitOffsets,
      Clock clock,
      BooleanSupplier isStopping) {
    this.clients = clients;
    this.commitOffsets = commitOffsets;
    this.clock = clock;
    this.isStopping = isStopping;
  }

  @Override
  public void startProducer() {
    close();
    producer = clients.newProducer();
  }

  @Override
  public void begin() {
    sends = new Sends();
  }

  @Override
  public void send(ProducerRecord<byte[], byte[]> record, Callback callback) {
    Sends unit = sends;
    unit.unawaited++;
    var unused =
        Objects.requireNonNull(producer, "the producer is not started")
            .send(
                record,
                (metadata, failure) -> {
                  callback.onCompletion(metadata, failure);
                  if (failure != null) {
                    unit.firstFailure.compareAndSet(null, failure);
                  }
                  unit.completed.release();
                });
  }

  /** Sends a record after all earlier ones are acknowledged, and returns why it failed, if so. */
  @Nullable Exception sendAlone(ProducerRecord<byte[], byte[]> record) {
    awaitSends();
    throwIfASendFailed();
    send(record, (metadata, failure) -> {});
    awaitSends();
    return sends.firstFailure.getAndSet(null);
  }

  /**
   * The consumer's own commit carries the group's generation, so a worker that the group has
   * dropped cannot move the offsets.
   */
  @Override
  public void commit(
      Map<TopicPartition, OffsetAndMetadata> offsets,
      ConsumerGroupMetadata group,
      Runnable lastStep) {
    awaitSends();
    throwIfASendFailed();
    lastStep.run();
    commitOffsets.accept(offsets);
  }

  /** Nothing stays open on the broker. */
  @Override
  public void settle() {}

  /** What was sent cannot be taken back. The worker rewinds, and sends it again. */
  @Override
  public void abort() {}

  @Override
  public void close() {
    if (producer != null) {
      producer.close(Duration.ZERO);
      producer = null;
    }
  }

  /**
   * Waits until the broker has answered for every record. The producer's own {@code flush} can
   * neither time out nor tell that a send has failed.
   */
  private void awaitSends() {
    long startedAt = clock.monotonicTime();
    try {
      while (!sends.completed.tryAcquire(
          sends.unawaited, STOP_CHECK_INTERVAL.toMillis(), TimeUnit.MILLISECONDS)) {
        throwIfASendFailed();
        if (isStopping.getAsBoolean()
            || clock.monotonicTime() - startedAt > ACKNOWLEDGE_TIME.toNanos()) {
          throw new TimeoutException("the broker has not acknowledged all results in time");
        }
      }
    } catch (InterruptedException interrupted) {
      throw new InterruptException(interrupted);
    }
    sends.unawaited = 0;
  }

  private void throwIfASendFailed() {
    Exception failure = sends.firstFailure.get();
    if (failure != null) {
      throw new KafkaException(failure);
    }
  }
}
