package io.treegame.dlq;

import io.treegame.kafka.KafkaFailure;
import java.util.Map;
import java.util.NavigableSet;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.jspecify.annotations.Nullable;

/**
 * Which letters of one partition have been replayed. It is stored as a committed offset, which says
 * how far runs without a filter have come. The offset's metadata holds the rest, for example {@code
 * TOPIC_ID even_n=90 retry=17}: a run for {@code even_n} has come to offset 90, and the letter at
 * 17 is to be tried again. Later releases must be able to read this.
 */
final class ReplayProgress {
  /** Brokers allow 4,096 characters of metadata by default. */
  static final int MAX_RETRIES = 100;

  private static final String RETRY = "retry";

  private final String topicId;
  private final Map<String, Long> nextByCode = new TreeMap<>();
  private final NavigableSet<Long> retries = new TreeSet<>();
  private long next;

  ReplayProgress(String topicId, @Nullable OffsetAndMetadata committed) {
    this.topicId = topicId;
    if (committed == null) {
      return;
    }
    String[] words = committed.metadata().split(" ", 0);
    // Kafka's tool for resetting offsets writes no metadata. Another id is a deleted topic's.
    if (!words[0].isEmpty() && !words[0].equals(topicId)) {
      return;
    }
    next = committed.offset();
    for (int i = 1; i < words.length; i++) {
      if (!words[i].matches("\\w+=\\d{1,18}")) {
        throw new KafkaFailure("the replay's group has offsets that another program committed");
      }
      String[] parts = words[i].split("=", 2);
      if (parts[0].equals(RETRY)) {
        retries.add(Long.valueOf(parts[1]));
      } else {
        nextByCode.put(parts[0], Long.valueOf(parts[1]));
      }
    }
  }

  /** Returns where a run with this filter has to start reading. */
  long start(@Nullable String filter) {
    return retries.isEmpty() ? nextFor(filter) : Math.min(retries.first(), nextFor(filter));
  }

  boolean isDue(long offset, @Nullable String code) {
    return offset >= nextFor(code) || retries.contains(offset);
  }

  /** Notes that a run with this filter has dealt with its letters before this offset. */
  void advance(@Nullable String filter, long offset) {
    if (filter == null) {
      next = Math.max(next, offset);
    } else {
      nextByCode.merge(filter, offset, Math::max);
    }
    nextByCode.values().removeIf(position -> position <= next);
  }

  /** Keeps a letter due for later runs. Returns false if too many are kept already. */
  boolean retryLater(long offset) {
    if (retries.size() < MAX_RETRIES) {
      retries.add(offset);
    }
    return retries.contains(offset);
  }

  void settle(long offset) {
    retries.remove(offset);
  }

  /** Forgets the letters that retention has deleted. */
  void forgetBefore(long offset) {
    retries.headSet(offset).clear();
  }

  OffsetAndMetadata toOffset() {
    StringJoiner metadata = new StringJoiner(" ").add(topicId);
    nextByCode.forEach((code, offset) -> metadata.add(code + "=" + offset));
    retries.forEach(offset -> metadata.add(RETRY + "=" + offset));
    return new OffsetAndMetadata(next, metadata.toString());
  }

  private long nextFor(@Nullable String code) {
    return code == null ? next : nextByCode.getOrDefault(code, next);
  }
}
