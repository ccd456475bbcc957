package io.treegame.dlq;

import io.treegame.config.Guarantee;
import io.treegame.kafka.CommandClients;
import io.treegame.kafka.FailureClassifier;
import io.treegame.kafka.KafkaFailure;
import io.treegame.kafka.MarkerGuard;
import io.treegame.kafka.Recovery;
import io.treegame.scan.JobTopics;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.ApplicationRecoverableException;
import org.apache.kafka.common.errors.InterruptException;
import org.jspecify.annotations.Nullable;

/**
 * Sends replayed queries with the {@link Receipts} that record them, in one transaction unless the
 * guarantee is at-least-once. Like a worker, it uses a {@link MarkerGuard} against brokers that
 * skip transaction markers.
 */
final class ReplayWriter implements AutoCloseable {
  /** How long to wait for the leaders that a repair needs. */
  private static final Duration REPAIR_TIME = Duration.ofMinutes(2);

  private static final Duration REPAIR_PAUSE = Duration.ofMillis(500);

  private final JobTopics job;
  private final Consumer<?, ?> group;
  private final boolean transactional;
  private final String transactionalId;
  private final MarkerGuard markers;
  private @Nullable Producer<byte[], byte[]> producer;
  private boolean inTransaction;
  private long beganAt;

  ReplayWriter(JobTopics job, Consumer<?, ?> group) {
    this.job = job;
    this.group = group;
    transactional = job.settings().guarantee() == Guarantee.EXACTLY_ONCE;
    String input = job.names().input();
    // Every replay to this topic has the same id, so that a second one stops the first.
    transactionalId = job.names().receipts();
    boolean isAtRisk =
        transactional && job.admin().markerRisk(job.settings().markerCheck()).needsGuard();
    markers =
        new MarkerGuard(
            () ->
                CommandClients.coordinator(
                    job.kafka(),
                    transactionalId,
                    List.of(input, job.names().receipts()),
                    Replay.groupFor(job.settings())),
            () -> isAtRisk);
  }

  /** Stops any other replay, runs this one, and leaves no transaction open if that can be done. */
  void run(Runnable replay) {
    repair();
    producer = CommandClients.producer(job.kafka(), transactional ? transactionalId : null);
    try {
      if (transactional) {
        producer().initTransactions();
      }
      replay.run();
      markers.confirm();
    } catch (KafkaException failure) {
      if (FailureClassifier.classify(failure) == Recovery.FATAL) {
        throw failure;
      }
      // A producer is also fenced when its transaction times out, and must then repair.
      boolean isTakenOver =
          FailureClassifier.isFenced(failure)
              && System.nanoTime() - beganAt < job.kafka().transactionTimeout().toNanos();
      if (!isTakenOver && markers.isInDoubt()) {
        producer().close(Duration.ZERO);
        repair();
      }
      throw new KafkaFailure(
          (isTakenOver ? "another replay has taken over" : KafkaFailure.describe(failure))
              + "; the next replay goes on where this one stopped");
    }
  }

  /** Returns whether one refused record takes the others of the same call with it. */
  boolean isAllOrNothing() {
    return transactional;
  }

  /** Sends the records, and returns the indexes of those that failed because of a size limit. */
  BitSet send(List<ProducerRecord<byte[], byte[]>> records) {
    begin();
    BitSet refused = new BitSet();
    try {
      List<Future<RecordMetadata>> replies = new ArrayList<>();
      for (int i = 0; i < records.size(); i++) {
        if (i > 0 && isTiny(records.get(i)) != isTiny(records.get(i - 1))) {
          producer().flush();
        }
        replies.add(producer().send(records.get(i)));
      }
      producer().flush();
      for (int i = 0; i < replies.size(); i++) {
        refused.set(i, isRefused(replies.get(i)));
      }
    } catch (KafkaException failure) {
      // After one refusal, a transactional producer throws at every further send.
      if (!transactional || !isAboutSize(failure)) {
        throw failure;
      }
      refused.set(0, records.size());
    }
    if (transactional && !refused.isEmpty()) {
      producer().abortTransaction();
      inTransaction = false;
    }
    return refused;
  }

  /** Commits what was sent, with the receipts for these letters. */
  void commit(List<LetterId> letters, Map<TopicPartition, OffsetAndMetadata> progress) {
    if (!send(Receipts.write(letters, job.names().receipts())).isEmpty()) {
      throw new KafkaFailure(
          "topic " + transactionalId + " refuses a receipt; raise its max.message.bytes");
    }
    if (transactional) {
      markers.onOffsetsSent(progress.keySet());
      producer().sendOffsetsToTransaction(progress, group.groupMetadata());
      producer().commitTransaction();
      inTransaction = false;
    } else {
      group.commitSync(progress);
    }
  }

  /** An orderly close aborts an open transaction, which would hold up the job until it expires. */
  @Override
  public void close() {
    try (markers) {
      if (producer != null) {
        producer.close(Duration.ofSeconds(5));
      }
    }
  }

  private void begin() {
    if (transactional && !inTransaction) {
      markers.confirm();
      markers.onBegin();
      beganAt = System.nanoTime();
      producer().beginTransaction();
      inTransaction = true;
    }
  }

  /** Writes the markers of this id's last transaction again, once every partition has a leader. */
  private void repair() {
    long deadline = System.nanoTime() + REPAIR_TIME.toNanos();
    for (int attempt = 1; ; attempt++) {
      try {
        markers.repair();
        return;
      } catch (ApplicationRecoverableException inDoubt) {
        String cause = KafkaFailure.describe(inDoubt);
        if (System.nanoTime() - deadline > 0) {
          throw new KafkaFailure(
              cause + ". The job may not see new queries until you run the replay again");
        }
        if (attempt == 2) {
          job.user().accept("waiting: " + cause);
        }
        LockSupport.parkNanos(REPAIR_PAUSE.toNanos());
      }
    }
  }

  private Producer<byte[], byte[]> producer() {
    return Objects.requireNonNull(producer, "the producer is not started");
  }

  private static boolean isTiny(ProducerRecord<byte[], byte[]> record) {
    return record.value() == null || record.value().length < CommandClients.TINY_RECORD_BYTES;
  }

  private static boolean isRefused(Future<RecordMetadata> reply) {
    try {
      reply.get();
      return false;
    } catch (ExecutionException failure) {
      if (isAboutSize(failure)) {
        return true;
      }
      throw new KafkaException(failure.getCause());
    } catch (InterruptedException interrupted) {
      throw new InterruptException(interrupted);
    }
  }

  private static boolean isAboutSize(Throwable failure) {
    return KafkaFailure.causes(failure).stream().anyMatch(FailureClassifier::isAboutSize);
  }
}
