package io.treegame.stream.worker;

import io.micrometer.core.instrument.Clock;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A worker's state and partitions. The worker's thread writes them, and the probes read them. */
public final class WorkerStatus {
  private static final Logger LOG = LoggerFactory.getLogger(WorkerStatus.class);
  private static final long STUCK_NANOS = Duration.ofMinutes(2).toNanos();

  private static final long STALLED_NANOS = Duration.ofSeconds(30).toNanos();

  /** A worker that has just joined gets its partitions only in the group's next rebalance. */
  private static final long IDLE_NANOS = Duration.ofSeconds(10).toNanos();

  private final String name;
  private final Clock clock;
  private final Set<TopicPartition> partitions = ConcurrentHashMap.newKeySet();
  private volatile WorkerState state = WorkerState.STARTING;
  private volatile boolean inGroup;
  private volatile long lastHeartbeat;

  private volatile long lastProgress;
  private volatile long joinedOrRevokedAt;

  private volatile boolean hasMadeProgress;

  /** The cause of the latest failure since the last progress, unless an abort was enough for it. */
  private volatile @Nullable String failure;

  /** The cause of the latest abort since the last progress. */
  private volatile @Nullable String abortCause;

  public WorkerStatus(String name, Clock clock) {
    this.name = name;
    this.clock = clock;
    lastHeartbeat = clock.monotonicTime();
    lastProgress = lastHeartbeat;
  }

  public Set<TopicPartition> partitions() {
    return Collections.unmodifiableSet(partitions);
  }

  /** Ready means making progress: the worker commits, or it knows that there is nothing to read. */
  public Optional<String> whyNotReady() {
    String cause = failure;
    if (cause != null) {
      return Optional.of(name + " is recovering: " + cause);
    }
    if (!inGroup) {
      return Optional.of(name + " is joining the group");
    }
    return whyNotLive()
        .or(this::whyStalled)
        .or(
            () ->
                Optional.of(name + " has not committed anything yet")
                    .filter(any -> !hasMadeProgress));
  }

  public Optional<String> whyStalled() {
    String cause = abortCause;
    return clock.monotonicTime() - lastProgress > STALLED_NANOS
        ? Optional.of(name + " has made no progress for 30 s" + (cause == null ? "" : ": " + cause))
        : Optional.empty();
  }

  public Optional<String> whyNotLive() {
    if (state == WorkerState.FAILED) {
      return Optional.of(name + " has died");
    }
    boolean stuck = clock.monotonicTime() - lastHeartbeat > STUCK_NANOS;
    return stuck ? Optional.of(name + " has been stuck for two minutes") : Optional.empty();
  }

  /** Returns whether the group has settled without giving this worker a partition. */
  public boolean isIdle() {
    return inGroup
        && partitions.isEmpty()
        && clock.monotonicTime() - joinedOrRevokedAt > IDLE_NANOS;
  }

  WorkerState state() {
    return state;
  }

  void moveTo(WorkerState next) {
    if (next != state) {
      LOG.info("state {} -> {}", state, next);
      state = next;
    }
  }

  /** One abort is routine. Any other failure makes the worker unready until it makes progress. */
  void onFailure(String cause) {
    if (state == WorkerState.ABORTING) {
      abortCause = cause;
    } else {
      failure = cause;
    }
  }

  boolean isInGroup() {
    return inGroup;
  }

  void onProgress() {
    heartbeat();
    lastProgress = lastHeartbeat;
    hasMadeProgress = true;
    failure = null;
    abortCause = null;
  }

  /** Shows that the worker's thread is not stuck. */
  void heartbeat() {
    lastHeartbeat = clock.monotonicTime();
  }

  void onAssigned(Collection<TopicPartition> added) {
    log("assigned", added);
    partitions.addAll(added);
    if (!inGroup) {
      joinedOrRevokedAt = clock.monotonicTime();
    }
    inGroup = true;
  }

  void onRevoked(Collection<TopicPartition> revoked) {
    log("revoked", revoked);
    joinedOrRevokedAt = clock.monotonicTime();
    partitions.removeAll(revoked);
  }

  void onLeftGroup() {
    log("lost", partitions);
    inGroup = false;
    partitions.clear();
  }

  private static void log(String event, Collection<TopicPartition> changed) {
    if (!changed.isEmpty()) {
      LOG.info(
          "partitions {}: {}",
          event,
          changed.stream().sorted(Comparator.comparingInt(TopicPartition::partition)).toList());
    }
  }
}
