package io.treegame.stream;

import java.time.Duration;
import java.util.Collection;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongSupplier;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** What a worker shows to the other threads. */
final class WorkerStatus {
  private static final long STUCK_NANOS = Duration.ofMinutes(2).toNanos();

  private final String name;
  private final LongSupplier nanoClock;
  private final Set<TopicPartition> partitions = ConcurrentHashMap.newKeySet();
  private volatile long lastBeat;
  private volatile boolean inGroup;
  private volatile boolean dead;
  private volatile @Nullable String trouble;

  WorkerStatus(String name, LongSupplier nanoClock) {
    this.name = name;
    this.nanoClock = nanoClock;
    lastBeat = nanoClock.getAsLong();
  }

  void beat() {
    lastBeat = nanoClock.getAsLong();
  }

  void joined(Collection<TopicPartition> added) {
    partitions.addAll(added);
    inGroup = true;
  }

  void released(Collection<TopicPartition> revoked) {
    partitions.removeAll(revoked);
  }

  void leftGroup() {
    inGroup = false;
    partitions.clear();
  }

  void setTrouble(@Nullable String cause) {
    trouble = cause;
  }

  void died() {
    dead = true;
  }

  Set<TopicPartition> partitions() {
    return partitions;
  }

  Optional<String> whyNotReady() {
    String cause = trouble;
    if (cause != null) {
      return Optional.of(name + " is recovering: " + cause);
    }
    return inGroup ? whyNotLive() : Optional.of(name + " is joining the group");
  }

  Optional<String> whyNotLive() {
    if (dead) {
      return Optional.of(name + " has died");
    }
    boolean stuck = nanoClock.getAsLong() - lastBeat > STUCK_NANOS;
    return stuck ? Optional.of(name + " has been stuck for two minutes") : Optional.empty();
  }
}
