package io.treegame.dlq;

import io.treegame.kafka.CommandClients;
import io.treegame.kafka.FailureClassifier;
import io.treegame.kafka.KafkaFailure;
import io.treegame.kafka.KafkaSettings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.jspecify.annotations.Nullable;

/** Sends replayed queries and commits the progress, in one transaction if it has an id for that. */
final class ReplayWriter implements AutoCloseable {
  private final Producer<byte[], byte[]> producer;
  private final Consumer<?, ?> group;
  private final boolean transactional;
  private boolean inTransaction;

  ReplayWriter(KafkaSettings kafka, @Nullable String transactionalId, Consumer<?, ?> group) {
    this.producer = CommandClients.producer(kafka, transactionalId);
    this.group = group;
    this.transactional = transactionalId != null;
  }

  /** Stops any other replay and ends its transaction. Call this before reading the progress. */
  void takeOver() {
    if (transactional) {
      producer.initTransactions();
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
          producer.flush();
        }
        replies.add(producer.send(records.get(i)));
      }
      producer.flush();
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
      producer.abortTransaction();
      inTransaction = false;
    }
    return refused;
  }

  void commit(Map<TopicPartition, OffsetAndMetadata> progress) {
    if (transactional) {
      begin();
      producer.sendOffsetsToTransaction(progress, group.groupMetadata());
      producer.commitTransaction();
      inTransaction = false;
    } else {
      group.commitSync(progress);
    }
  }

  /** An orderly close aborts an open transaction, which would hold up the job until it expires. */
  @Override
  public void close() {
    producer.close(Duration.ofSeconds(5));
  }

  private void begin() {
    if (transactional && !inTransaction) {
      producer.beginTransaction();
      inTransaction = true;
    }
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
