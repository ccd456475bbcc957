package io.treegame.stream;

import io.treegame.stream.commit.RejectedRecord;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** The last few rejections that this process has committed. Every worker's thread adds to them. */
public final class LatestRejections {
  /** A rejection, with the time of its commit. */
  public record Entry(Instant time, String source, String code, String message) {}

  private final Deque<Entry> entries = new ArrayDeque<>();

  LatestRejections() {}

  synchronized void add(RejectedRecord rejected, Instant time) {
    entries.addFirst(new Entry(time, rejected.source(), rejected.code(), rejected.message()));
    if (entries.size() > RejectedRecord.SHOWN) {
      entries.removeLast();
    }
  }

  public synchronized List<Entry> newestFirst() {
    return List.copyOf(entries);
  }
}
