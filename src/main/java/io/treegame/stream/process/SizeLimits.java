package io.treegame.stream.process;

import io.micrometer.core.instrument.Clock;
import io.treegame.kafka.KafkaFailure;
import io.treegame.kafka.KafkaSettings;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.apache.kafka.common.errors.RecordBatchTooLargeException;

/**
 * Remembers the sizes of records that topics have refused, so that the next attempt sends a smaller
 * record. Learning from refusals needs no ACL, and covers the producer's, the topic's and the
 * broker's limit alike.
 */
public final class SizeLimits {
  /** Refusals are forgotten after this time, because an operator may have raised the limit. */
  private static final long MEMORY_NANOS = Duration.ofMinutes(1).toNanos();

  private final Map<String, NavigableSet<Integer>> refusedSizes = new HashMap<>();
  private final KafkaSettings kafka;
  private final Clock clock;
  private final long maxRecordBytes;
  private long learnedAt;

  public SizeLimits(KafkaSettings kafka, Clock clock) {
    this.kafka = kafka;
    this.clock = clock;
    maxRecordBytes = kafka.maxRecordBytes();
  }

  /** Returns the size above which the producer refuses any record. */
  long maxRecordBytes() {
    return maxRecordBytes;
  }

  long producerBufferBytes() {
    return kafka.producerBufferBytes();
  }

  /** Notes that a record of this size was too large for the topic. */
  public void learn(String topic, int size, Throwable refusal) {
    if (refusal instanceof RecordBatchTooLargeException && size < kafka.batchBytes()) {
      // The whole batch was too large, and the producer does not split it: smaller records would
      // not help.
      throw new KafkaFailure(
          "topic " + topic + " has a segment.bytes below kafka.producer.batch.size; raise it");
    }
    refusedSizes.computeIfAbsent(topic, any -> new TreeSet<>()).add(size);
    learnedAt = clock.monotonicTime();
  }

  /** Returns false if the record is known to be too large for its topic. */
  boolean mayFit(OutputRecord output) {
    if (output.size() > maxRecordBytes) {
      return false;
    }
    if (refusedSizes.isEmpty()) {
      return true;
    }
    if (clock.monotonicTime() - learnedAt > MEMORY_NANOS) {
      refusedSizes.clear();
    }
    NavigableSet<Integer> refused = refusedSizes.get(output.record().topic());
    if (refused == null) {
      return true;
    }
    // A topic's limit applies after compression, so there a larger record may still fit.
    return kafka.compresses() ? !refused.contains(output.size()) : output.size() < refused.first();
  }
}
