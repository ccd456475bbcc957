package io.treegame.stream.commit;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.BooleanSupplier;

/**
 * Decides when to commit: as soon as the worker has caught up with its input, which keeps latency
 * low; otherwise after the commit interval, which keeps throughput high; and early if the
 * transaction has reached its byte limit.
 *
 * <p>A worker stands still during a commit, which takes a few round trips. So the interval grows
 * with the measured cost of a commit, unless the user has fixed it.
 *
 * <p>The byte limit adapts to the broker's speed. Without it, a slow broker could never take a
 * whole transaction before the transaction timeout, and the worker would redo the same work for
 * ever.
 *
 * <p>A commit takes two round trips: one for the last results and the offsets together, and one to
 * end the transaction. The least possible latency is three: half for the query to reach the broker,
 * half for the fetch, one for the result and the offsets, half for the commit, and half for the
 * reader's fetch. Under steady load a worker repeats a cycle of one fetch and one commit, and a
 * query waits for half of that cycle on average, which makes 4.5 round trips.
 */
public final class CommitPolicy {
  /** A commit that takes longer than this shows that the broker cannot keep up. */
  private static final long SLOW_NANOS = Duration.ofSeconds(2).toNanos();

  private static final long MIN_BYTE_LIMIT = 64 << 10;
  private static final long MAX_BYTE_LIMIT = 64 << 20;

  /** A transaction under a backlog lasts this many times as long as a commit. */
  private static final int WORK_FOR_EACH_COMMIT = 20;

  private static final Duration MAX_INTERVAL = Duration.ofSeconds(2);
  private static final Duration MIN_POLL = Duration.ofMillis(5);
  private static final Duration IDLE_POLL = Duration.ofMillis(200);

  private final long minIntervalNanos;
  private final long maxIntervalNanos;
  private long byteLimit = 1 << 20;
  private boolean committedAfterLastPoll;
  private long lastCommitNanos;

  /** The faster of the last two commits, so that one slow commit changes nothing. */
  private long commitCostNanos;

  private CommitPolicy(Duration minInterval, Duration maxInterval) {
    minIntervalNanos = minInterval.toNanos();
    maxIntervalNanos = maxInterval.toNanos();
  }

  public static CommitPolicy fixed(Duration interval) {
    return new CommitPolicy(interval, interval);
  }

  /** Returns a policy whose interval may grow, but stays well within the transaction timeout. */
  public static CommitPolicy adaptive(Duration minInterval, Duration transactionTimeout) {
    return new CommitPolicy(
        minInterval, Collections.min(List.of(MAX_INTERVAL, transactionTimeout.dividedBy(5))));
  }

  /**
   * Returns how long the next poll may wait. With a transaction open, that is just long enough for
   * one fetch. A commit takes two round trips and a fetch takes one, so three quarters of a
   * commit's time leaves some room.
   */
  Duration pollTimeout(boolean inTransaction) {
    long oneFetch =
        Math.max(MIN_POLL.toNanos(), Math.min(intervalNanos(), commitCostNanos * 3 / 4));
    return inTransaction && oneFetch < IDLE_POLL.toNanos() ? Duration.ofNanos(oneFetch) : IDLE_POLL;
  }

  /** Returns whether a transaction that has sent so many bytes must commit before it sends more. */
  boolean isFull(long bytes) {
    return bytes >= byteLimit;
  }

  /**
   * Returns whether a transaction of this age stays open although the worker has caught up, given
   * that all its results have gone out as replies. Those callers do not wait for the commit, and
   * their next requests would. At a round trip of 20 ms, a reply's median latency is 3.3 round
   * trips, against 4.0 with a commit whenever the worker has caught up.
   */
  boolean letsRepliedWorkWait(long ageNanos) {
    return ageNanos < minIntervalNanos;
  }

  /**
   * Returns whether to commit now that a poll's records are processed. Call it after every poll.
   *
   * @param ageNanos how long the transaction has been open, or nothing if none is
   * @param pollNanos how long the poll took
   */
  boolean decideAfterPoll(OptionalLong ageNanos, long pollNanos, BooleanSupplier hasCaughtUp) {
    // If the first poll after a commit returns in much less time than a fetch takes, its records
    // were fetched before that commit. Their lag is out of date, and would make a busy worker look
    // caught up. Committing now would also make the queries that have arrived since then wait for
    // a whole further commit.
    boolean lagIsCurrent = !committedAfterLastPoll || pollNanos > pollTimeout(true).toNanos() / 2;
    committedAfterLastPoll =
        ageNanos.isPresent()
            && (ageNanos.getAsLong() >= intervalNanos()
                || (lagIsCurrent && hasCaughtUp.getAsBoolean()));
    return committedAfterLastPoll;
  }

  /**
   * Doubles the byte limit after a fast commit, and after a slow one sets it to half of what was
   * sent.
   */
  void onCommitted(long bytes, long commitNanos) {
    commitCostNanos = Math.min(commitNanos, lastCommitNanos);
    lastCommitNanos = commitNanos;
    byteLimit =
        commitNanos > SLOW_NANOS
            ? Math.max(bytes / 2, MIN_BYTE_LIMIT)
            : Math.min(2 * byteLimit + 1, MAX_BYTE_LIMIT);
  }

  /**
   * Cuts the byte limit if the transaction failed so late that its size may have been the cause.
   */
  void onFailed(long bytes, long ageNanos) {
    if (ageNanos > intervalNanos() + SLOW_NANOS) {
      // This may go down to one record. Kafka's producer retries for ever when an oversized record
      // shares a batch with a tiny one, and reports its size only when it is sent alone.
      byteLimit = bytes / 4;
    }
  }

  private long intervalNanos() {
    return Math.max(
        minIntervalNanos, Math.min(maxIntervalNanos, WORK_FOR_EACH_COMMIT * commitCostNanos));
  }
}
