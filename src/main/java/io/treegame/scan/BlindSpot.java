package io.treegame.scan;

import io.treegame.kafka.RecordAddress;
import java.util.HashMap;
import java.util.Map;

/**
 * The part of one output partition in which a result may exist, or have existed, although a scan
 * does not find it. It reaches from the start to the last place where records were removed, where a
 * result does not name its source, or where a result was copied from another cluster. A result's
 * source is the address of the input record that it answers.
 *
 * <p>{@link #mayHide} rules out most queries, so the normal expiry of old results does not put new
 * queries in doubt. But a partition that retention has emptied has no later record to date the gap
 * by, and so leaves every query without a result in doubt.
 */
final class BlindSpot {
  private long lastOffset = -1;
  private long lastTime = Long.MIN_VALUE;
  private String cause = "";

  /** For each input partition, the lowest source among the results after the spot. */
  private final Map<Integer, Long> firstSourcesAfter = new HashMap<>();

  void extendTo(long offset, long time, String why) {
    lastTime = Math.max(lastTime, time);
    if (offset > lastOffset) {
      lastOffset = offset;
      cause = why;
      firstSourcesAfter.clear();
    }
  }

  void onResult(long offset, RecordAddress source) {
    if (offset > lastOffset && !isSeenAfter(source.partition(), source.offset())) {
      firstSourcesAfter.put(source.partition(), source.offset());
    }
  }

  String cause() {
    return cause;
  }

  /**
   * Returns whether the result of a query could be here. It cannot if the result of an earlier
   * query of its partition comes after the spot, because the job answers a partition in order. Nor
   * can it if the query was sent after the spot was written.
   *
   * @param sentAfter a time that the query is known not to be older than
   */
  boolean mayHide(int partition, long offset, long sentAfter) {
    return !isSeenAfter(partition, offset) && sentAfter <= lastTime;
  }

  private boolean isSeenAfter(int partition, long offset) {
    Long first = firstSourcesAfter.get(partition);
    return first != null && first <= offset;
  }
}
