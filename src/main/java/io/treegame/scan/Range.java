package io.treegame.scan;

import io.treegame.kafka.RecordAddress;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;

/** The offsets of a partition from {@code from} up to, but without, {@code end}. */
public record Range(TopicPartition partition, long from, long end) {
  /** Returns a range for each of the ends, in order. One without a start begins at 0. */
  public static List<Range> between(
      Map<TopicPartition, Long> starts, Map<TopicPartition, Long> ends) {
    return ends.entrySet().stream()
        .map(end -> new Range(end.getKey(), starts.getOrDefault(end.getKey(), 0L), end.getValue()))
        .sorted(Comparator.comparingInt(range -> range.partition.partition()))
        .toList();
  }

  /** Returns the part of the ranges that is this one record, which may be none. */
  public static List<Range> only(RecordAddress address, List<Range> ranges) {
    return ranges.stream()
        .filter(range -> range.partition.equals(address.topicPartition()))
        .filter(range -> range.from <= address.offset() && address.offset() < range.end)
        .map(range -> new Range(range.partition, address.offset(), address.offset() + 1))
        .toList();
  }
}
