package io.treegame.stream;

import java.util.Locale;

/** What this process had committed at one moment, and how far behind it was. */
public record Totals(long nanoTime, long queries, long rejected, long bytes, long lag) {
  /** Returns the throughput since an earlier moment, as a line for people. */
  public String since(Totals earlier) {
    double seconds = (nanoTime - earlier.nanoTime) / 1e9;
    return String.format(
        Locale.ROOT,
        "%,.0f queries/s, %,.1f MB/s, %,d rejected, lag %,d",
        (queries - earlier.queries) / seconds,
        (bytes - earlier.bytes) / 1e6 / seconds,
        rejected - earlier.rejected,
        lag);
  }
}
