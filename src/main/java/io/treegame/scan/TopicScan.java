package io.treegame.scan;

import io.treegame.kafka.CommandClients;
import io.treegame.kafka.KafkaSettings;
import io.treegame.kafka.RecordAddress;
import io.treegame.kafka.internal.BoundedConsumer;
import io.treegame.kafka.internal.FetchedRecord;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.LeaderNotAvailableException;

/**
 * Reads the committed records in ranges of offsets, in bounded memory and outside any group. Every
 * reading of a topic but the job's own goes through here. One thread may use it, for one scan at a
 * time.
 */
public final class TopicScan implements AutoCloseable {
  /** Is told what a scan finds. Within a partition, the records come in order. */
  public interface Visitor {
    /** Takes a record. A large one is not whole until it is {@linkplain TopicScan#load loaded}. */
    void onRecord(StoredRecord record);

    /**
     * Takes a place where retention or compaction has removed records from a range.
     *
     * @param offset nothing is missing after this offset, up to the next gap
     * @param time when the next batch was written, or {@code Long.MAX_VALUE} if there is none
     */
    default void onGap(int partition, long offset, long time) {}

    /** Returns true to end the scan early. */
    default boolean isDone() {
      return false;
    }
  }

  /**
   * The largest record that is loaded. It is a twelfth of the heap, because a record is copied a
   * few times on its way to standard output or to a producer.
   */
  private static final long MAX_RECORD_BYTES = Runtime.getRuntime().maxMemory() / 12;

  private static final Duration POLL_TIMEOUT = Duration.ofMillis(100);
  private static final long REPORT_NANOS = Duration.ofSeconds(3).toNanos();
  private static final long STALL_NANOS = Duration.ofMillis(CommandClients.TIMEOUT_MS).toNanos();

  /** How far the scan has come in a range. */
  private static final class Reading {
    final Range range;
    long position;

    /** The offset after the latest batch. A batch that starts later follows a gap. */
    long expected;

    Reading(Range range) {
      this.range = range;
      position = range.from();
      expected = range.from();
    }
  }

  private final BoundedConsumer reader;
  private final Consumer<String> progress;
  private final Map<TopicPartition, Reading> unfinished = new HashMap<>();
  private Visitor visitor = record -> {};
  private long reportedAt = System.nanoTime();

  /** Takes a listener that gets a line every few seconds, while a scan is advancing. */
  public TopicScan(KafkaSettings kafka, String clientId, Consumer<String> progress) {
    this.progress = progress;
    reader = CommandClients.reader(kafka, clientId, this::onBatch);
  }

  /**
   * Visits what still exists in these ranges of one topic, all at the same time.
   *
   * @throws LeaderNotAvailableException if the scan stands still for longer than a dead process's
   *     transaction lasts
   */
  public void read(List<Range> ranges, Visitor visitor) {
    this.visitor = visitor;
    unfinished.clear();
    ranges.stream()
        .filter(range -> range.from() < range.end())
        .forEach(range -> unfinished.put(range.partition(), new Reading(range)));
    // Assigning nothing first clears the partitions that the last scan has paused.
    var consumer = reader.client();
    consumer.assign(List.of());
    consumer.assign(List.copyOf(unfinished.keySet()));
    unfinished.forEach((partition, reading) -> consumer.seek(partition, reading.position));
    long total = offsetsLeft();
    long visited = 0;
    long advancedAt = System.nanoTime();
    while (!unfinished.isEmpty() && !visitor.isDone()) {
      long leftBefore = offsetsLeft();
      visited += poll();
      long now = System.nanoTime();
      if (offsetsLeft() < leftBefore) {
        advancedAt = now;
        if (now - reportedAt > REPORT_NANOS) {
          reportedAt = now;
          report(
              ranges.get(0).partition().topic(),
              visited,
              1 - (double) offsetsLeft() / (double) total);
        }
      } else if (now - advancedAt > STALL_NANOS) {
        Reading stuck = unfinished.values().iterator().next();
        throw new LeaderNotAvailableException(
            "cannot read %s; the partition has no leader, or a transaction hangs there"
                .formatted(new RecordAddress(stuck.range.partition(), stuck.position)));
      }
    }
  }

  /** Returns the whole record, or the same one if the heap cannot hold it. */
  public StoredRecord load(StoredRecord record) {
    return record.content() instanceof FetchedRecord.Unread large
            && large.valueSize() + large.keyAndHeaderMemory() <= MAX_RECORD_BYTES
        ? new StoredRecord(large.load())
        : record;
  }

  @Override
  public void close() {
    // There is nothing to commit, and a clean close would wait for the last fetch.
    reader.close(Duration.ZERO);
  }

  /** Visits the next records, and returns their number. */
  private int poll() {
    var records = reader.poll(POLL_TIMEOUT);
    for (TopicPartition partition : records.partitions()) {
      Range range = Objects.requireNonNull(unfinished.get(partition)).range;
      for (var record : records.records(partition)) {
        // The consumer goes back to the earliest record if the log has become shorter.
        if (record.offset() >= range.from() && record.offset() < range.end()) {
          visitor.onRecord(new StoredRecord(record));
        }
      }
    }
    unfinished.values().removeIf(this::advance);
    return records.count();
  }

  /** Notes the consumer's position in a range, and returns whether it is at the end. */
  private boolean advance(Reading reading) {
    Range range = reading.range;
    reading.position = reader.client().position(range.partition());
    if (reading.position < range.end()) {
      return false;
    }
    if (reading.expected < range.end()) {
      visitor.onGap(range.partition().partition(), range.end() - 1, Long.MAX_VALUE);
    }
    reader.client().pause(List.of(range.partition()));
    return true;
  }

  private void onBatch(
      TopicPartition partition, long first, long last, boolean isWhole, long time) {
    Reading reading = unfinished.get(partition);
    if (reading == null || last < reading.expected || reading.expected >= reading.range.end()) {
      return;
    }
    if (!isWhole || first > reading.expected) {
      visitor.onGap(partition.partition(), isWhole ? first - 1 : last, time);
    }
    reading.expected = last + 1;
  }

  private long offsetsLeft() {
    return unfinished.values().stream().mapToLong(it -> it.range.end() - it.position).sum();
  }

  private void report(String topic, long records, double share) {
    progress.accept(
        String.format(Locale.ROOT, "reading %s: %,d records, %.0f%%", topic, records, 100 * share));
  }
}
