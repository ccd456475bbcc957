package io.treegame.dlq;

import io.treegame.kafka.KafkaFailure;
import io.treegame.query.ErrorCode;
import java.util.HashSet;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.jspecify.annotations.Nullable;

/**
 * Which letters of one partition have been replayed, in the form that release 0.1.0 uses in place
 * of {@link Receipts}. It is stored in the group {@code GROUP-replay}. A replay writes receipts for
 * the letters that this counts as done, so that an upgrade repeats none. It also keeps it up to
 * date, so that after a roll-back that release does not send them again.
 *
 * <p>It is a committed offset, before which all letters are done. The offset's metadata holds the
 * exceptions, for example {@code TOPIC_ID even_n=90 retry=17}: letters with the code {@code even_n}
 * are done up to offset 90, and the letter at 17 is not done.
 */
final class ReplayProgress {
  /** Brokers allow 4,096 characters of metadata by default. */
  static final int MAX_RETRIES = 100;

  private static final String RETRY = "retry";
  private static final Set<String> CODES =
      Stream.of(ErrorCode.values()).map(ErrorCode::label).collect(Collectors.toSet());

  private final String topicId;
  private final Map<String, Long> nextByCode = new TreeMap<>();
  private final NavigableSet<Long> retries = new TreeSet<>();
  private long next;

  /** The codes that have had a letter that is not done, and did not fit among the retries. */
  private final Set<String> blockedCodes = new HashSet<>();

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

  boolean isDone(long offset, String code) {
    return offset < nextByCode.getOrDefault(code, next) && !retries.contains(offset);
  }

  /**
   * Notes whether a letter is done. Call it for every letter, in order. Where this form cannot say
   * that a letter is done, it leaves it due.
   */
  void pass(long offset, String code, boolean isDone) {
    if (isDone) {
      retries.remove(offset);
    } else if (retries.size() < MAX_RETRIES) {
      retries.add(offset);
    } else if (!retries.contains(offset)) {
      blockedCodes.add(code);
    }
    if (blockedCodes.isEmpty()) {
      next = Math.max(next, offset + 1);
    } else if (CODES.contains(code) && !blockedCodes.contains(code)) {
      nextByCode.merge(code, offset + 1, Math::max);
    }
    nextByCode.values().removeIf(position -> position <= next);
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
}
