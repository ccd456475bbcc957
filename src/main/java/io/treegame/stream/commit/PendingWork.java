package io.treegame.stream.commit;

import io.micrometer.core.instrument.Clock;
import io.treegame.kafka.internal.FetchedRecord;
import io.treegame.stream.process.FailedSend;
import io.treegame.stream.process.ProcessedRecord;
import io.treegame.stream.reply.Replies;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * What a worker has processed but not yet committed: the output records, the input offsets and the
 * counts. All three are committed together, or discarded together.
 */
public final class PendingWork {
  /**
   * The poll timeout while a commit is due and waits for the marker check, so that it follows the
   * check at once.
   */
  private static final Duration SHORTEST_POLL = Duration.ofMillis(1);

  /** One transaction's worth of work. */
  private final class Unit {
    final long beganAt = clock.monotonicTime();
    final SendBuffer records = new SendBuffer(committer, tracer);
    final Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
    final TransactionCounts counts = new TransactionCounts();

    /** A rebalance has refused the commit, which is tried again after the next poll. */
    boolean waitsForRebalance;

    /**
     * The commit is due, but {@link io.treegame.kafka.MarkerGuard} is still checking the previous
     * transaction. Meanwhile the worker goes on polling and solving, and those records join this
     * one.
     *
     * <p>The plain way is to wait for the check before solving. This lowered the median latency on
     * loopback from 13.4 to 9.3 ms, in a one-off comparison of four alternating rounds on Kafka
     * 4.4.0.
     */
    boolean waitsForMarkers;

    /**
     * {@link TrialSends} has sent a record alone and waited for it, so the worker commits next.
     * Many such waits in a row would take long, and only at a commit does the worker show that it
     * is alive and look for a stop request.
     */
    boolean hasHadTrial;

    /** Records whose callers have their reply, and so do not wait for the commit. */
    long replied;

    long ageNanos() {
      return clock.monotonicTime() - beganAt;
    }
  }

  private final Committer committer;
  private final @Nullable TrialSends trials;
  private final Replies replies;
  private final CommitPolicy policy;
  private final CommitListener listener;
  private final KnownOffsets known;
  private final Clock clock;
  private @Nullable Unit unit;
  private SendBuffer.Tracer tracer = SendBuffer.Tracer.UNKNOWN;

  /**
   * Creates a worker's pending work, which is empty at first.
   *
   * @param trials null with transactions, where an abort takes back whatever was sent beside a
   *     refused record
   */
  public PendingWork(
      Committer committer,
      @Nullable TrialSends trials,
      Replies replies,
      CommitPolicy policy,
      CommitListener listener,
      KnownOffsets known,
      Clock clock) {
    this.known = known;
    this.committer = committer;
    this.trials = trials;
    this.replies = replies;
    this.policy = policy;
    this.listener = listener;
    this.clock = clock;
  }

  /**
   * Processes an input record, and sends its result, its dead letter and its reply. The caller must
   * {@link #advance} past it before a commit.
   *
   * @param process is called again after a topic has refused one of its records
   */
  public void add(FetchedRecord in, Supplier<ProcessedRecord> process) {
    ProcessedRecord processed = process.get();
    Unit current = currentUnit();
    if (trials != null && trials.areNeededFor(processed)) {
      current.hasHadTrial = true;
      processed = trials.send(processed, process, current.records);
    } else {
      current.records.add(processed.result());
      if (processed.deadLetter() != null) {
        current.records.add(processed.deadLetter());
      }
    }
    current.counts.add(in, processed);
    current.replied += replies.send(in, processed) ? 1 : 0;
  }

  /** Notes that every record of the partition before this offset has been processed. */
  public void advance(TopicPartition partition, OffsetAndMetadata next) {
    currentUnit().offsets.put(partition, next);
  }

  /** Counts input offsets that retention deleted before they were read. */
  public void countSkipped(long offsets) {
    currentUnit().counts.addSkippedOffsets(offsets);
  }

  public boolean isEmpty() {
    return unit == null;
  }

  /** Returns whether to commit before the next record. */
  public boolean isFull() {
    return unit != null
        && !unit.waitsForRebalance
        && (unit.hasHadTrial || policy.isFull(unit.records.bytes()));
  }

  public Duration pollTimeout() {
    return unit != null && unit.waitsForMarkers ? SHORTEST_POLL : policy.pollTimeout(unit != null);
  }

  /** Returns whether to commit before the next poll. Call it once after each, with its duration. */
  public boolean decideAfterPoll(long pollNanos, BooleanSupplier hasCaughtUp) {
    if (unit == null) {
      return policy.decideAfterPoll(OptionalLong.empty(), pollNanos, hasCaughtUp);
    }
    unit.waitsForRebalance = false;
    boolean canWait =
        unit.replied > 0
            && unit.replied == unit.counts.records()
            && policy.letsRepliedWorkWait(unit.ageNanos());
    boolean isDue =
        unit.waitsForMarkers
            || policy.decideAfterPoll(ageNanos(), pollNanos, canWait ? () -> false : hasCaughtUp);
    unit.waitsForMarkers = isDue && !committer.tryConfirmLastEnd();
    return isDue && !unit.waitsForMarkers;
  }

  /** Returns how long the transaction has been open, or nothing if none is. */
  public OptionalLong ageNanos() {
    return unit == null ? OptionalLong.empty() : OptionalLong.of(unit.ageNanos());
  }

  /** Keeps the work until after the next poll, which lets a rebalance finish. */
  public void postponeCommit() {
    currentUnit().waitsForRebalance = true;
  }

  /** Commits the work, if there is any. If this throws, the caller must {@link #discard} it. */
  public void commit(ConsumerGroupMetadata group) {
    Unit current = unit;
    if (current == null) {
      return;
    }
    long startedAt = clock.monotonicTime();
    current.records.flush();
    tracer = current.records.tracer();
    replies.poll();
    try {
      // The commit waits for the replies to callers. Once the offsets are committed, a reply that a
      // crash loses would never be sent again.
      committer.commit(current.offsets, group, replies::awaitHealthy);
    } catch (CommitInDoubtException failure) {
      current.offsets.forEach(known::doubt);
      throw failure;
    }
    current.offsets.forEach(known::confirm);
    unit = null;
    listener.onCommitted(current.counts);
    policy.onCommitted(current.records.bytes(), clock.monotonicTime() - startedAt);
  }

  /**
   * Forgets the work after a failure, and returns the send that failed, if one did. The transaction
   * counts as aborted from now on, although it is the worker's recovery that aborts it.
   */
  public Optional<FailedSend> discard() {
    Unit current = unit;
    if (current == null) {
      return Optional.empty();
    }
    unit = null;
    listener.onAborted();
    policy.onFailed(current.records.bytes(), current.ageNanos());
    return current.records.firstFailure();
  }

  private Unit currentUnit() {
    if (unit == null) {
      committer.begin();
      unit = new Unit();
    }
    return unit;
  }
}
