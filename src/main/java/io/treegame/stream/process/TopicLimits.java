package io.treegame.stream.process;

import io.micrometer.core.instrument.Clock;
import io.treegame.kafka.FailureClassifier;
import io.treegame.kafka.KafkaFailure;
import io.treegame.kafka.KafkaSettings;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.errors.RecordBatchTooLargeException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What one worker has learnt about the records that the output and dead-letter topics accept. It
 * answers two questions from that knowledge:
 *
 * <ul>
 *   <li><b>Is a record known to be refused?</b> {@link #learn} notes each refusal, and {@link
 *       OutputBuilder} asks {@link #mayFit} and {@link #needsKey}, so that the next attempt builds
 *       a smaller record, or one with a key. Learning from refusals needs no ACL, and covers the
 *       producer's, the topic's and the broker's limit alike.
 *   <li><b>Is a record known to be accepted?</b> Only a worker without transactions asks this,
 *       through {@link #isUntried} and {@link #onTaken}. It sends any other record alone, as a
 *       <i>trial</i>, because it cannot take back what was sent beside a refused record.
 * </ul>
 */
public final class TopicLimits {
  private static final Logger LOG = LoggerFactory.getLogger(TopicLimits.class);

  /** Refused sizes are forgotten after this time, because an operator may have raised the limit. */
  private static final long MEMORY_NANOS = Duration.ofMinutes(1).toNanos();

  private final Map<String, NavigableSet<Integer>> refusedSizes = new HashMap<>();

  /**
   * For each topic whose {@code max.message.bytes} could be read, a size that is safely below it.
   */
  private final Map<String, Integer> shownSizes = new HashMap<>();

  /**
   * For each topic, the size up to which a record counts as accepted, and need not be sent alone.
   */
  private final Map<String, Integer> takenSizes = new HashMap<>();

  /** For each topic of which it is known, whether it is compacted and so needs keys. */
  private final Map<String, Boolean> needsKey = new HashMap<>();

  private final KafkaSettings kafka;
  private final Clock clock;
  private final long maxRecordBytes;
  private long learnedAt;

  /** Takes the {@code max.message.bytes} of those topics that show it. */
  public TopicLimits(KafkaSettings kafka, Map<String, Integer> shownLimits, Clock clock) {
    // A batch has a header, and compression can make it a little larger.
    shownLimits.forEach((topic, limit) -> shownSizes.put(topic, limit - limit / 8 - 256));
    takenSizes.putAll(shownSizes);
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

  /**
   * Returns whether a failure was a refusal that the next attempt avoids.
   *
   * @throws KafkaFailure if it was one that no attempt can avoid
   */
  public boolean learn(FailedSend send) {
    if (FailureClassifier.isAboutSize(send.cause())) {
      learnSize(send);
    } else if (send.cause() instanceof InvalidRecordException) {
      learnFromInvalid(send);
    } else {
      return false;
    }
    return true;
  }

  /** Notes that a topic has taken this record. */
  public void onTaken(OutputRecord output) {
    String topic = output.record().topic();
    takenSizes.merge(topic, Math.min(output.size(), mostToTrust(topic)), Math::max);
    if (!output.hasKey()) {
      needsKey.put(topic, false);
    }
  }

  /** Returns whether nothing shows yet that its topic takes a record like this one. */
  public boolean isUntried(OutputRecord output) {
    String topic = output.record().topic();
    return output.size() > takenSizes.getOrDefault(topic, 0)
        || (!output.hasKey() && !needsKey.containsKey(topic));
  }

  boolean needsKey(String topic) {
    return needsKey.getOrDefault(topic, false);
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

  /**
   * Returns the largest size that one accepted record can prove to fit. A topic's limit applies
   * after compression, so a record that compresses well says little about others of its size.
   */
  private int mostToTrust(String topic) {
    if (!kafka.compresses()) {
      return Integer.MAX_VALUE;
    }
    int shown = shownSizes.getOrDefault(topic, Integer.MAX_VALUE);
    NavigableSet<Integer> refused = refusedSizes.get(topic);
    return refused == null ? shown : Math.min(shown, refused.first() / 2);
  }

  private void learnFromInvalid(FailedSend send) {
    if (!send.hasKey() && String.valueOf(send.cause().getMessage()).contains("without key")) {
      LOG.warn(
          "topic {} is compacted, so records without a key are keyed by their source. It keeps only"
              + " the last of the records that share a key",
          send.topic());
      needsKey.put(send.topic(), true);
    } else if (kafka.compresses() && send.size() >= kafka.batchBytes()) {
      // The broker's decompression limit fails a whole batch, without a reason. A smaller record
      // might only have shared its batch with the one that is to blame.
      learnSize(send);
    } else {
      throw new KafkaFailure(
          "topic "
              + send.topic()
              + " refuses our records ("
              + KafkaFailure.describe(send.cause())
              + "); check that its max.decompressed.message.bytes is above"
              + " kafka.producer.batch.size, and whether its broker validates schemas or"
              + " timestamps");
    }
  }

  private void learnSize(FailedSend send) {
    String topic = send.topic();
    if (send.cause() instanceof RecordBatchTooLargeException && send.size() < kafka.batchBytes()) {
      // The whole batch was too large, and the producer does not split it: smaller records would
      // not help.
      throw new KafkaFailure(
          "topic " + topic + " has a segment.bytes below kafka.producer.batch.size; raise it");
    }
    refusedSizes.computeIfAbsent(topic, any -> new TreeSet<>()).add(send.size());
    takenSizes.computeIfPresent(topic, (any, taken) -> Math.min(taken, send.size() / 2));
    learnedAt = clock.monotonicTime();
  }
}
