package io.treegame.stream;

import io.treegame.query.Source;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Collection;
import java.util.Objects;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.NoOffsetForPartitionException;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** One thread's consume, solve, produce loop. */
final class Worker implements Runnable {
  private static final Duration IDLE_WAIT = Duration.ofMillis(200);
  private static final Duration FETCH_WAIT = Duration.ofMillis(5);

  private final StopSignal stop;
  private final WorkerStatus status;
  private final Clients clients;
  private final Transaction transaction;
  private final Responder responder;
  private final LostOffsets lostOffsets;
  private final Setbacks setbacks;

  private @Nullable Recovery pending = Recovery.NEW_CLIENTS;
  private @Nullable KafkaException deferredFailure;
  private boolean justCommitted;

  Worker(
      StreamSettings settings, int number, Metrics metrics, WorkerStatus status, StopSignal stop) {
    this.stop = stop;
    this.status = status;
    SizeLimits limits = new SizeLimits(settings.kafka());
    clients = new Clients(settings, number, metrics.registry());
    transaction = new Transaction(clients, settings.commitInterval(), limits, metrics, stop);
    responder = new Responder(settings, limits, transaction);
    lostOffsets = new LostOffsets(clients, transaction);
    setbacks = new Setbacks(stop);
  }

  @Override
  public void run() {
    try (clients) {
      while (!stop.isRaised()) {
        status.beat();
        try {
          recover();
          answer(poll());
        } catch (KafkaException | IllegalStateException failure) {
          // The clients throw the latter too, once an earlier failure has left them unusable.
          plan(failure);
        }
      }
      commitUnlessFailed();
    }
  }

  private ConsumerRecords<byte[], ByteBuffer> poll() {
    ConsumerRecords<byte[], ByteBuffer> records = ConsumerRecords.empty();
    try {
      records = clients.poll(transaction.isOpen() ? FETCH_WAIT : IDLE_WAIT);
    } catch (NoOffsetForPartitionException neverCommitted) {
      clients.startAtEarliest(neverCommitted.partitions());
    } catch (OffsetOutOfRangeException gone) {
      lostOffsets.skip(gone);
    }
    if (deferredFailure != null) {
      throw deferredFailure;
    }
    return records;
  }

  private void answer(ConsumerRecords<byte[], ByteBuffer> records) {
    for (TopicPartition partition : records.partitions()) {
      Source source = Source.partition(partition.topic(), partition.partition());
      for (ConsumerRecord<byte[], ByteBuffer> record : records.records(partition)) {
        responder.respond(record, source);
        if (transaction.isFull()) {
          transaction.advance(
              partition, new OffsetAndMetadata(record.offset() + 1, record.leaderEpoch(), ""));
          transaction.commit();
          status.beat();
          if (stop.isRaised()) {
            return;
          }
        }
      }
      transaction.advance(partition, Objects.requireNonNull(records.nextOffsets().get(partition)));
    }
    // A partition can move past markers and aborted records without yielding a record.
    records.nextOffsets().forEach(transaction::advance);
    // The first poll after a commit brings what was fetched before it, so its lag is out of date.
    boolean caughtUp = !justCommitted && transaction.isOpen() && !clients.isBehind();
    justCommitted = caughtUp || transaction.isDue();
    if (justCommitted) {
      transaction.commit();
    }
  }

  private void plan(RuntimeException failure) {
    pending = Recovery.from(transaction.fail(failure)).orStronger(pending);
    // An abort that fails is not tried again: a new producer settles the transaction for good.
    if (setbacks.isRecovering()) {
      pending = pending.orStronger(Recovery.NEW_PRODUCER);
    }
    deferredFailure = null;
    setbacks.note(failure, pending, status);
  }

  private void recover() {
    if (pending == null) {
      return;
    }
    setbacks.backOff();
    switch (pending) {
      case ABORT -> {
        transaction.abort();
        clients.rewind();
      }
      case NEW_PRODUCER -> {
        clients.newProducer();
        clients.rewind();
      }
      case NEW_CLIENTS -> {
        status.leftGroup();
        clients.renew(new Rebalance());
      }
    }
    pending = null;
    setbacks.recovered(status);
  }

  private void commitUnlessFailed() {
    try {
      if (pending == null && deferredFailure == null) {
        transaction.commit();
      }
    } catch (KafkaException failure) {
      deferredFailure = failure;
    }
  }

  /** Runs inside a poll. A failure here waits for that poll to return. */
  private final class Rebalance implements ConsumerRebalanceListener {
    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> added) {
      status.joined(added);
    }

    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> revoked) {
      commitUnlessFailed();
      status.released(revoked);
    }

    @Override
    public void onPartitionsLost(Collection<TopicPartition> lost) {
      if (transaction.isOpen() && deferredFailure == null) {
        deferredFailure = new CommitFailedException("the group gave this worker's partitions away");
      }
      status.leftGroup();
    }
  }
}
