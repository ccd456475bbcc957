package io.treegame.kafka;

import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Where a record is. As text, it is {@code topic-partition@offset}. */
public record RecordAddress(String topic, int partition, long offset) {
  public RecordAddress(TopicPartition partition, long offset) {
    this(partition.topic(), partition.partition(), offset);
  }

  /** Returns null if the text is no address. */
  public static @Nullable RecordAddress parse(@Nullable String text) {
    int at = text == null ? -1 : text.lastIndexOf('@');
    int dash = text == null ? -1 : text.lastIndexOf('-', at);
    if (text == null || dash < 1) {
      return null;
    }
    try {
      long offset = Long.parseLong(text, at + 1, text.length(), 10);
      int partition = Integer.parseInt(text, dash + 1, at, 10);
      return offset < 0 ? null : new RecordAddress(text.substring(0, dash), partition, offset);
    } catch (NumberFormatException notAnAddress) {
      return null;
    }
  }

  public TopicPartition topicPartition() {
    return new TopicPartition(topic, partition);
  }

  @Override
  public String toString() {
    return topic + "-" + partition + "@" + offset;
  }
}
