package io.treegame.scan;

import io.treegame.kafka.AddedHeaders;
import io.treegame.kafka.RecordAddress;
import io.treegame.kafka.TopicVersion;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Which records of one input topic have results, as far as a scan of the output can tell. A record
 * without a result here is unanswered only if there is no {@link #doubt}.
 */
public final class ResultIndex implements TopicScan.Visitor {
  /**
   * How far the clock of a query's producer is trusted to be ahead of the job's at most, in
   * milliseconds. A result can seem to be older than its query by this much.
   */
  public static final long CLOCK_SKEW = Duration.ofMinutes(5).toMillis();

  /** The offsets of one input partition that results name. */
  private static final class Sources {
    final OffsetSet once = new OffsetSet();
    final OffsetSet again = new OffsetSet();
    long first = Long.MAX_VALUE;
    long last = -1;
  }

  private static final Sources NONE = new Sources();
  private static final String REMOVED = "retention or compaction has removed results";
  private static final String NAMELESS =
      "there are results without a source, such as those of release 0.1.0";
  private static final String MIRRORED = "there are results that were copied from another cluster";

  private final String input;
  private final String inputTag;
  private final Map<Integer, Sources> byInputPartition = new HashMap<>();
  private final Map<Integer, BlindSpot> byOutputPartition = new HashMap<>();

  private long nameless;

  public ResultIndex(String input, TopicVersion version) {
    this.input = input;
    inputTag = version.tag();
  }

  @Override
  public void onRecord(StoredRecord result) {
    add(result);
  }

  /** Notes a result, and returns its source if that is a record of this input topic. */
  public @Nullable RecordAddress add(StoredRecord result) {
    RecordAddress source = result.source();
    if (source == null) {
      nameless++;
      blindSpot(result.partition()).extendTo(result.offset(), result.time(), NAMELESS);
      return null;
    }
    if (!source.topic().equals(input)) {
      return null;
    }
    String tag = result.header(AddedHeaders.INPUT_ID);
    if (tag != null && !tag.equals(inputTag)) {
      // The result is for another topic of the same name. If that is in another cluster, it may be
      // a mirror with the same queries at other offsets, so this may be the result of any of them.
      // In this cluster it is a deleted topic, whose queries were different ones.
      if (!TopicVersion.shareCluster(tag, inputTag)) {
        blindSpot(result.partition()).extendTo(result.offset(), result.time(), MIRRORED);
      }
      return null;
    }
    Sources sources = byInputPartition.computeIfAbsent(source.partition(), any -> new Sources());
    if (!sources.once.add(source.offset())) {
      sources.again.add(source.offset());
    }
    sources.first = Math.min(sources.first, source.offset());
    sources.last = Math.max(sources.last, source.offset());
    BlindSpot spot = byOutputPartition.get(result.partition());
    if (spot != null) {
      spot.onResult(result.offset(), source);
    }
    return source;
  }

  @Override
  public void onGap(int partition, long offset, long time) {
    blindSpot(partition).extendTo(offset, time, REMOVED);
  }

  public boolean hasResult(int partition, long offset) {
    return sources(partition).once.contains(offset);
  }

  public boolean hasSeveralResults(int partition, long offset) {
    return sources(partition).again.contains(offset);
  }

  /** Returns how many results name no source. */
  public long nameless() {
    return nameless;
  }

  /** Returns whether no result belongs to this input topic. */
  public boolean isEmpty() {
    return byInputPartition.isEmpty();
  }

  /** Returns the offset of a partition's first record with a result, or 0 if none has one. */
  public long firstAnswered(int partition) {
    return Math.min(sources(partition).first, afterLastAnswered(partition));
  }

  /** Returns the offset after a partition's last record with a result, or 0 if none has one. */
  public long afterLastAnswered(int partition) {
    return sources(partition).last + 1;
  }

  /** Returns why the index may lack some results, if it may. */
  public Optional<String> doubt() {
    return byOutputPartition.values().stream().findFirst().map(BlindSpot::cause);
  }

  /** Returns why the query with this timestamp may have had a result that the index lacks. */
  public Optional<String> doubt(int partition, long offset, long time) {
    // A timestamp in the future says nothing about when the query was sent.
    long sentAfter = time <= System.currentTimeMillis() ? time - CLOCK_SKEW : Long.MIN_VALUE;
    for (BlindSpot spot : byOutputPartition.values()) {
      if (spot.mayHide(partition, offset, sentAfter)) {
        return Optional.of(spot.cause());
      }
    }
    return Optional.empty();
  }

  private Sources sources(int partition) {
    return byInputPartition.getOrDefault(partition, NONE);
  }

  private BlindSpot blindSpot(int partition) {
    return byOutputPartition.computeIfAbsent(partition, any -> new BlindSpot());
  }
}
