package io.treegame.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.apache.kafka.common.errors.RecordBatchTooLargeException;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/**
 * The sizes of record that topics have refused. Learning them from refusals takes no permission,
 * and covers the client's, the topic's and the broker's limit alike.
 */
final class SizeLimits {
  /** A limit may have been raised since. */
  private static final long MEMORY_NANOS = Duration.ofMinutes(1).toNanos();

  private final Map<String, NavigableSet<Integer>> refused = new HashMap<>();
  private final KafkaSettings kafka;
  private long learnedAt;

  SizeLimits(KafkaSettings kafka) {
    this.kafka = kafka;
  }

  static int sizeOf(byte @Nullable [] key, byte @Nullable [] value, Iterable<Header> headers) {
    int size = length(key) + length(value);
    for (Header header : headers) {
      size += sizeOf(header);
    }
    return size;
  }

  static int sizeOf(Header header) {
    return 2 + header.key().getBytes(UTF_8).length + length(header.value());
  }

  void learn(String topic, int size, Exception refusal) {
    if (refusal instanceof RecordBatchTooLargeException && size < kafka.batchBytes()) {
      // The producer does not split such a batch, so no one record is to blame.
      throw new KafkaFailure(
          "topic " + topic + " has a segment.bytes below kafka.producer.batch.size; raise it");
    }
    refused.computeIfAbsent(topic, any -> new TreeSet<>()).add(size);
    learnedAt = System.nanoTime();
  }

  /** Returns whether a record of this size is known not to fit. */
  boolean refuse(String topic, int size) {
    if (refused.isEmpty()) {
      return false;
    }
    if (System.nanoTime() - learnedAt > MEMORY_NANOS) {
      refused.clear();
    }
    NavigableSet<Integer> sizes = refused.get(topic);
    // With compression a larger record may still fit, so it deserves a try of its own.
    return sizes != null && (kafka.compresses() ? sizes.contains(size) : size >= sizes.first());
  }

  private static int length(byte @Nullable [] bytes) {
    return bytes == null ? 0 : bytes.length;
  }
}
