package io.treegame.stream.reply;

import io.treegame.kafka.internal.ReplyProducer;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.Cluster;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Tells which partitions can take a reply now, and how much the healthy ones have yet to
 * acknowledge.
 *
 * <p>A partition with a leader is healthy until that leader refuses writes to it, or falls silent.
 * How long a reply takes is no evidence, because that also depends on the job's own backlog and
 * quota. The partition is healthy again once it has another leader, or takes a reply promptly.
 */
final class Destinations {
  /** A broker that owes an answer and sends none for this long is silent. */
  static final Duration SILENCE = Duration.ofSeconds(2);

  /**
   * After a longer gap between two calls of {@link #review}, this process itself may have been
   * paused. The brokers' silence is then timed afresh.
   */
  private static final Duration MAX_REVIEW_GAP = Duration.ofMillis(500);

  /** A partition on one leader. What that leader has done is not held against the next one. */
  record Route(TopicPartition partition, int leader) {}

  private record InFlight(long bytes, long since) {}

  private final Map<Route, InFlight> inFlight = new HashMap<>();
  private final Set<Route> unhealthy = new HashSet<>();
  private final Map<Integer, Long> brokerAnsweredAt = new HashMap<>();
  private long reviewedAt;
  private long listeningSince;

  /** Where the search for a partition starts, for a reply that may go to any. */
  private int rotation;

  Destinations(long now) {
    reviewedAt = now;
    listeningSince = now;
  }

  /** Returns the partition that the reply belongs on, or null if that is not known to exist. */
  @Nullable TopicPartition choose(Reply reply, Cluster cluster) {
    int count = cluster.partitionsForTopic(reply.topic).size();
    if (count == 0) {
      return null;
    }
    if (reply.partition != null) {
      return reply.partition < count ? new TopicPartition(reply.topic, reply.partition) : null;
    }
    byte[] key = reply.key();
    if (key != null) {
      return new TopicPartition(reply.topic, ReplyProducer.partitionOf(key, count));
    }
    for (int tried = 0; ; tried++) {
      var partition = new TopicPartition(reply.topic, Math.floorMod(rotation + tried, count));
      Route route = routeTo(partition, cluster);
      if ((route != null && isHealthy(route)) || tried == count) {
        return partition;
      }
    }
  }

  void rotate() {
    rotation++;
  }

  /** Returns null if the partition has no leader. */
  static @Nullable Route routeTo(TopicPartition partition, Cluster cluster) {
    PartitionInfo info = cluster.partition(partition);
    Node leader = info == null ? null : info.leader();
    return leader == null ? null : new Route(partition, leader.id());
  }

  boolean isHealthy(Route route) {
    return !unhealthy.contains(route);
  }

  /** An unhealthy partition takes one reply at a time, which shows when it has recovered. */
  boolean isReady(Route route) {
    return isHealthy(route) || !inFlight.containsKey(route);
  }

  /** Returns the size of the replies that healthy partitions have yet to acknowledge. */
  long awaitedBytes(Cluster cluster) {
    return inFlight.entrySet().stream()
        .filter(it -> isHealthy(it.getKey()) && routeTo(it.getKey().partition(), cluster) != null)
        .mapToLong(it -> it.getValue().bytes())
        .sum();
  }

  void onSent(Route route, Reply reply, long now) {
    inFlight.merge(
        route,
        new InFlight(reply.bytes, now),
        (old, added) -> new InFlight(old.bytes() + added.bytes(), old.since()));
  }

  void onCompleted(Route route, Reply reply) {
    inFlight.computeIfPresent(
        route,
        (same, old) ->
            old.bytes() == reply.bytes
                ? null
                : new InFlight(old.bytes() - reply.bytes, old.since()));
  }

  void onAnswer(Route route, long now) {
    brokerAnsweredAt.put(route.leader(), now);
  }

  void onRefused(Route route) {
    unhealthy.add(route);
  }

  void onPromptlyTaken(Route route) {
    unhealthy.remove(route);
  }

  /** Finds the brokers that have fallen silent. One that enforces a quota is silent by design. */
  void review(Cluster cluster, Duration unthrottledFor, long now) {
    if (now - reviewedAt > MAX_REVIEW_GAP.toNanos()) {
      listeningSince = now;
    }
    reviewedAt = now;
    unhealthy.removeIf(
        route ->
            !inFlight.containsKey(route) && !route.equals(routeTo(route.partition(), cluster)));
    if (unthrottledFor.compareTo(SILENCE) >= 0 && isLongAgo(listeningSince, now)) {
      inFlight.forEach(
          (route, owed) -> {
            if (isLongAgo(owed.since(), now)
                && isLongAgo(brokerAnsweredAt.getOrDefault(route.leader(), owed.since()), now)) {
              unhealthy.add(route);
            }
          });
    }
  }

  private static boolean isLongAgo(long nanoTime, long now) {
    return now - nanoTime >= SILENCE.toNanos();
  }
}
