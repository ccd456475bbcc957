package io.treegame.stream;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A worker's current transaction: results, dead letters and offsets that commit together. */
final class Transaction {
  private static final Logger LOG = LoggerFactory.getLogger(Transaction.class);
  private static final long SLOW_NANOS = Duration.ofSeconds(2).toNanos();
  private static final long COMMIT_PATIENCE_NANOS = Duration.ofSeconds(60).toNanos();
  private static final long MIN_ALLOWANCE = 64 << 10;
  private static final long MAX_ALLOWANCE = 64 << 20;

  private final Clients clients;
  private final long intervalNanos;
  private final SizeLimits limits;
  private final Metrics metrics;
  private final StopSignal stop;
  private final Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
  private final Tally tally = new Tally();

  private boolean open;
  private boolean needsAbort;
  private long beganAt;
  private Outbox outbox;

  /** Bytes that one transaction may send. It adapts, so a slow broker still beats the timeout. */
  private long allowance = 1 << 20;

  Transaction(
      Clients clients, Duration interval, SizeLimits limits, Metrics metrics, StopSignal stop) {
    this.clients = clients;
    this.intervalNanos = interval.toNanos();
    this.limits = limits;
    this.metrics = metrics;
    this.stop = stop;
    outbox = new Outbox(clients);
  }

  /** What is counted here reaches the metrics if and when the transaction commits. */
  Tally tally() {
    return tally;
  }

  void send(ProducerRecord<byte[], byte[]> record, int size) {
    begin();
    outbox.add(record, size);
  }

  /** Notes that everything before this offset has been responded to. */
  void advance(TopicPartition partition, OffsetAndMetadata next) {
    begin();
    offsets.put(partition, next);
  }

  boolean isOpen() {
    return open;
  }

  boolean isFull() {
    return outbox.bytes() >= allowance;
  }

  boolean isDue() {
    return open && System.nanoTime() - beganAt >= intervalNanos;
  }

  void commit() {
    if (!open) {
      return;
    }
    long startedAt = System.nanoTime();
    outbox.handOver();
    clients.producer().sendOffsetsToTransaction(offsets, clients.consumer().groupMetadata());
    // A commit that timed out may yet succeed. Only asking again tells, and keeps the count true.
    for (boolean first = true; !tryCommit(startedAt); first = false) {
      if (first) {
        LOG.warn("a commit has timed out; asking again");
      }
    }
    metrics.committed(tally);
    boolean slow = System.nanoTime() - startedAt > SLOW_NANOS;
    allowance =
        slow ? Math.max(outbox.bytes() / 2, MIN_ALLOWANCE) : Math.min(2 * allowance, MAX_ALLOWANCE);
    forget();
  }

  /** Gives the transaction up, learns from it, and returns the failure that doomed it. */
  Throwable fail(RuntimeException failure) {
    needsAbort = open;
    if (!open) {
      return failure;
    }
    metrics.aborted();
    Outbox.Refusal refusal = outbox.firstRefusal();
    if (System.nanoTime() - beganAt > intervalNanos + SLOW_NANOS) {
      allowance = Math.max(outbox.bytes() / 4, MIN_ALLOWANCE);
    }
    forget();
    if (refusal != null && Recovery.isAboutSize(refusal.cause())) {
      limits.learn(refusal.topic(), refusal.size(), refusal.cause());
    }
    for (Throwable cause : KafkaFailure.causes(failure)) {
      if (refusal != null && cause instanceof InvalidRecordException) {
        return new InvalidRecordException(
            "topic " + refusal.topic() + " refuses our records", cause);
      }
    }
    return failure;
  }

  void abort() {
    if (needsAbort) {
      clients.producer().abortTransaction();
    }
  }

  private boolean tryCommit(long startedAt) {
    try {
      clients.producer().commitTransaction();
      return true;
    } catch (TimeoutException timeout) {
      if (stop.isRaised() || System.nanoTime() - startedAt > COMMIT_PATIENCE_NANOS) {
        throw timeout;
      }
      return false;
    }
  }

  private void begin() {
    if (!open) {
      clients.producer().beginTransaction();
      open = true;
      beganAt = System.nanoTime();
    }
  }

  private void forget() {
    open = false;
    outbox = new Outbox(clients);
    offsets.clear();
    tally.clear();
  }
}
