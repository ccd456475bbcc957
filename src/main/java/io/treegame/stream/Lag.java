package io.treegame.stream;

import java.util.Map;
import java.util.OptionalLong;
import org.apache.kafka.common.TopicPartition;

/**
 * How far this process was behind at the latest check of the cluster.
 *
 * @param assigned the number of its partitions
 * @param measured the lag of those that the brokers answered for in that very check
 */
record Lag(int assigned, Map<TopicPartition, Long> measured) {
  /** Returns nothing unless every partition was measured, since a part would understate the lag. */
  OptionalLong total() {
    return measured.size() < assigned
        ? OptionalLong.empty()
        : OptionalLong.of(measured.values().stream().mapToLong(Long::longValue).sum());
  }
}
