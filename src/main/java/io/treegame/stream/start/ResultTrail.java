package io.treegame.stream.start;

import static org.apache.kafka.common.IsolationLevel.READ_COMMITTED;
import static org.apache.kafka.common.IsolationLevel.READ_UNCOMMITTED;

import io.treegame.config.Guarantee;
import io.treegame.config.StartFrom;
import io.treegame.config.StreamSettings;
import io.treegame.kafka.AdminOps;
import io.treegame.kafka.KafkaSettings;
import io.treegame.kafka.RecordAddress;
import io.treegame.kafka.TopicVersion;
import io.treegame.scan.Range;
import io.treegame.scan.ResultIndex;
import io.treegame.scan.StoredRecord;
import io.treegame.scan.TopicScan;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.jspecify.annotations.Nullable;

/**
 * Works out lost offsets from the output topic, where each result names its input record. Results
 * commit together with their offsets, so a partition goes on after its last record with a result.
 *
 * <p>That holds only if the scan cannot have missed a later result. {@link ResultIndex#doubt} gives
 * a reason if it can, for example because retention has deleted results. This class then throws,
 * and the operator has to choose.
 */
final class ResultTrail {
  /** The results cannot show where a partition stands. The message says why. */
  static final class UnreadableException extends RuntimeException {
    private static final long serialVersionUID = 1;

    UnreadableException(String cause) {
      super(cause);
    }
  }

  private final StreamSettings settings;
  private final KafkaSettings kafka;
  private final AdminOps admin;
  private final Consumer<String> progress;
  private final ResultIndex index;

  /** How far the index has come in the output. A rebalance must not cost a second whole scan. */
  private Map<TopicPartition, Long> readTo = Map.of();

  ResultTrail(
      StreamSettings settings,
      KafkaSettings kafka,
      AdminOps admin,
      TopicVersion version,
      Consumer<String> progress) {
    this.settings = settings;
    this.kafka = kafka;
    this.admin = admin;
    this.progress = progress;
    index = new ResultIndex(settings.topics().input(), version);
  }

  /** Reads all results that have been sent by now, and waits for those of open transactions. */
  void catchUp() {
    String output = settings.topics().output();
    var ends = admin.allOffsets(admin.partitions(output), OffsetSpec.latest(), READ_UNCOMMITTED);
    try (TopicScan scan = newScan()) {
      scan.read(Range.between(readTo, ends), index);
      readTo = ends;
    } catch (TopicAuthorizationException denied) {
      throw new UnreadableException(
          "the job lacks Read on topic %s; with that ACL, it may go on by itself"
              .formatted(output));
    }
  }

  /** Returns whether the output is known to have no result for this input, now or earlier. */
  boolean showsNewJob() {
    return index.isEmpty() && index.doubt().isEmpty();
  }

  /** Returns the offset to go on from in each of these partitions. */
  Map<TopicPartition, Long> follow(Collection<TopicPartition> partitions) {
    // No result was found, but some may have been deleted. If the job did run before,
    // start.from=latest would skip the queries that were sent since.
    if (index.isEmpty()
        && index.doubt().isPresent()
        && settings.startFrom() instanceof StartFrom.Latest) {
      throw new UnreadableException(index.doubt().orElseThrow());
    }
    var ends = admin.allOffsets(partitions, OffsetSpec.latest(), READ_COMMITTED);
    var earliest = admin.allOffsets(partitions, OffsetSpec.earliest(), READ_COMMITTED);
    // A partition without any result starts at 0, so that what retention has taken is counted.
    Map<TopicPartition, Long> beginnings =
        settings.startFrom() instanceof StartFrom.At at
            ? admin.offsetsAt(partitions, at.time().toEpochMilli())
            : Map.of();
    Map<TopicPartition, Long> starts = new HashMap<>();
    try (TopicScan scan = newScan()) {
      for (Range whole : Range.between(beginnings, ends)) {
        TopicPartition partition = whole.partition();
        long start = follow(whole, scan);
        if (start < earliest.getOrDefault(partition, 0L)) {
          // The query is gone. Only the results can tell whether it was lost unanswered.
          requireNoDoubt(new RecordAddress(partition, start), 0);
        }
        starts.put(partition, start);
      }
    }
    return starts;
  }

  private long follow(Range whole, TopicScan scan) {
    int partition = whole.partition().partition();
    long afterLast = index.afterLastAnswered(partition);
    long start = afterLast > 0 ? afterLast : whole.from();
    // Without transactions, a crash can keep a later result and lose an earlier one.
    boolean mayHaveHoles = settings.guarantee() == Guarantee.AT_LEAST_ONCE && afterLast > 0;
    long first =
        settings.startFrom() instanceof StartFrom.Earliest ? 0 : index.firstAnswered(partition);
    FirstUnanswered search = new FirstUnanswered(afterLast);
    scan.read(
        List.of(new Range(whole.partition(), mayHaveHoles ? first : start, whole.end())), search);
    StoredRecord next = search.found;
    if (next == null) {
      return start;
    }
    requireNoDoubt(next.address(), next.time());
    return Math.min(start, next.offset());
  }

  private void requireNoDoubt(RecordAddress query, long time) {
    Optional<String> doubt = index.doubt(query.partition(), query.offset(), time);
    if (doubt.isPresent()) {
      throw new UnreadableException(
          doubt.get() + ", so " + query + " may or may not have been answered");
    }
  }

  private TopicScan newScan() {
    return new TopicScan(kafka, settings.group() + "-start", progress);
  }

  /** Finds the first query that has no result, apart from old ones whose results may be gone. */
  private final class FirstUnanswered implements TopicScan.Visitor {
    private final long afterLast;
    @Nullable StoredRecord found;

    FirstUnanswered(long afterLast) {
      this.afterLast = afterLast;
    }

    @Override
    public void onRecord(StoredRecord query) {
      if (found == null
          && !index.hasResult(query.partition(), query.offset())
          && (query.offset() >= afterLast
              || index.doubt(query.partition(), query.offset(), query.time()).isEmpty())) {
        found = query;
      }
    }

    @Override
    public boolean isDone() {
      return found != null;
    }
  }
}
