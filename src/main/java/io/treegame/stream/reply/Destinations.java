package io.treegame.stream.reply;

import io.treegame.kafka.internal.ReplyProducer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.Cluster;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Tells which partitions can take a reply now, and whether a healthy one still owes an
 * acknowledgement. A partition is healthy while it has a leader and is not slow. It is slow from
 * the time that it leaves a reply unacknowledged until it acknowledges one promptly.
 */
final class Destinations {
  private final Map<TopicPartition, Integer> inFlight = new HashMap<>();
  private final Set<TopicPartition> slow = new HashSet<>();

  /** Where the search for a partition starts, for a reply that may go to any. */
  private int rotation;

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
      if (isHealthy(partition, cluster) || tried == count) {
        return partition;
      }
    }
  }

  /** A slow partition takes one reply at a time, which shows when it has recovered. */
  boolean isReady(TopicPartition partition, Cluster cluster) {
    return hasLeader(partition, cluster)
        && !(slow.contains(partition) && inFlight.containsKey(partition));
  }

  boolean awaitsHealthy(Cluster cluster) {
    return inFlight.keySet().stream().anyMatch(partition -> isHealthy(partition, cluster));
  }

  void onSent(TopicPartition partition) {
    inFlight.merge(partition, 1, Integer::sum);
  }

  void onCompleted(TopicPartition partition, boolean isSlow) {
    inFlight.computeIfPresent(partition, (same, count) -> count == 1 ? null : count - 1);
    if (isSlow) {
      slow.add(partition);
    } else {
      slow.remove(partition);
    }
  }

  /** Call this when the worker stops waiting. What is still in flight then has been too slow. */
  void onWaitEnded(Cluster cluster) {
    slow.removeIf(partition -> cluster.partition(partition) == null);
    slow.addAll(inFlight.keySet());
    rotation++;
  }

  static boolean hasLeader(TopicPartition partition, Cluster cluster) {
    PartitionInfo info = cluster.partition(partition);
    return info != null && info.leader() != null;
  }

  private boolean isHealthy(TopicPartition partition, Cluster cluster) {
    return hasLeader(partition, cluster) && !slow.contains(partition);
  }
}
