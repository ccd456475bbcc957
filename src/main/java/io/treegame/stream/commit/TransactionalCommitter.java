package io.treegame.stream.commit;

import io.micrometer.core.instrument.Clock;
import io.treegame.kafka.ClientFactory;
import io.treegame.kafka.FailureClassifier;
import io.treegame.kafka.KafkaFailure;
import io.treegame.kafka.MarkerGuard;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.UnsupportedVersionException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Commits results, dead letters and input offsets in one Kafka transaction, which makes processing
 * exactly-once.
 *
 * <p>A zombie is a worker that the cluster has given up on, for example after a long pause, but
 * that still runs. It must not commit, because another worker is answering the same queries. Kafka
 * fences it in two ways: by the producer epoch (see {@link #startProducer}) and by the consumer
 * group's generation (see {@link #commit}).
 */
public final class TransactionalCommitter implements Committer {
  private static final Logger LOG = LoggerFactory.getLogger(TransactionalCommitter.class);
  private static final Duration COMMIT_RETRY_TIME = Duration.ofSeconds(60);
  private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(1);

  private final ClientFactory clients;
  private final MarkerGuard markers;
  private final Clock clock;
  private final BooleanSupplier isStopping;
  private @Nullable Producer<byte[], byte[]> producer;
  private boolean inTransaction;
  private boolean hasEverStarted;

  public TransactionalCommitter(
      ClientFactory clients, MarkerGuard markers, Clock clock, BooleanSupplier isStopping) {
    this.markers = markers;
    this.clients = clients;
    this.clock = clock;
    this.isStopping = isStopping;
  }

  /**
   * Fences every earlier producer with our transactional id, by getting a higher epoch. The broker
   * first ends the id's last transaction: it completes a commit that has begun, and aborts
   * otherwise.
   */
  @Override
  public void startProducer() {
    close(Duration.ZERO);
    markers.repair();
    producer = clients.newProducer();
    try {
      producer.initTransactions();
    } catch (KafkaException failure) {
      throw hasEverStarted ? failure : explainFirstStart(failure);
    }
    hasEverStarted = true;
  }

  /**
   * Opens the transaction, unless {@link MarkerGuard} is still checking the previous one. In that
   * case the first send or the commit opens it, and the worker can solve queries until then.
   */
  @Override
  public void begin() {
    if (markers.tryConfirm()) {
      openTransaction();
    }
  }

  @Override
  public void send(ProducerRecord<byte[], byte[]> record, Callback callback) {
    openTransaction();
    var unused = producer().send(record, callback);
  }

  @Override
  public void commit(
      Map<TopicPartition, OffsetAndMetadata> offsets,
      ConsumerGroupMetadata group,
      Runnable lastStep) {
    openTransaction();
    long startedAt = clock.monotonicTime();
    markers.onOffsetsSent(offsets.keySet());
    // The producer sends no records while it waits for the broker to acknowledge the offsets. If
    // the records go first, the two share one round trip.
    BackgroundFlush.start(producer());
    // The group metadata fences zombies (KIP-447). If a rebalance has removed this worker from the
    // group, the broker refuses the offsets, and so the results are never committed either.
    producer().sendOffsetsToTransaction(offsets, group);
    lastStep.run();
    // A commit that has timed out may still succeed. Only repeating it tells us whether it did.
    for (int attempt = 1; !tryCommit(startedAt); attempt++) {
      if (attempt == 1) {
        LOG.warn("a commit has timed out; asking again");
      }
    }
    inTransaction = false;
  }

  @Override
  public boolean tryConfirmLastEnd() {
    return inTransaction || markers.tryConfirm();
  }

  @Override
  public void settle() {
    if (markers.isInDoubt()) {
      close(Duration.ZERO);
      markers.repair();
    }
  }

  @Override
  public void abort() {
    if (inTransaction) {
      producer().abortTransaction();
      inTransaction = false;
    }
  }

  /**
   * Leaves the producer time to abort, so that readers need not wait for the transaction timeout.
   */
  @Override
  public void close() {
    try (markers) {
      close(CLOSE_TIMEOUT);
    }
  }

  /** A cluster without transactions either refuses the request, or never finds a coordinator. */
  private static RuntimeException explainFirstStart(KafkaException failure) {
    String message =
        "cannot start transactions ("
            + KafkaFailure.describe(failure)
            + "); if this cluster has none, set guarantee=at-least-once";
    if (KafkaFailure.causes(failure).stream()
        .anyMatch(UnsupportedVersionException.class::isInstance)) {
      return new KafkaFailure(message);
    }
    return failure instanceof TimeoutException
        ? new TimeoutException(message)
        : FailureClassifier.isKnown(failure) ? failure : new KafkaException(message);
  }

  private void openTransaction() {
    if (!inTransaction) {
      markers.confirm();
      markers.onBegin();
      producer().beginTransaction();
      inTransaction = true;
    }
  }

  private boolean tryCommit(long startedAt) {
    try {
      producer().commitTransaction();
      return true;
    } catch (TimeoutException timeout) {
      if (isStopping.getAsBoolean()
          || clock.monotonicTime() - startedAt > COMMIT_RETRY_TIME.toNanos()) {
        throw new CommitInDoubtException(timeout);
      }
      return false;
    } catch (KafkaException failure) {
      throw FailureClassifier.mayHaveCommitted(failure)
          ? new CommitInDoubtException(failure)
          : failure;
    }
  }

  private void close(Duration timeout) {
    var closing = producer;
    producer = null;
    inTransaction = false;
    if (closing != null) {
      closing.close(timeout);
    }
  }

  private Producer<byte[], byte[]> producer() {
    return Objects.requireNonNull(producer, "the producer is not started");
  }
}
