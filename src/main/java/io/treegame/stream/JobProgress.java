package io.treegame.stream;

import java.util.Locale;
import org.slf4j.Logger;

/** What this process had committed at one moment, and how far behind it was. */
public record JobProgress(long nanoTime, long queries, long rejected, long bytes, long lag) {
  /** Returns the throughput since an earlier moment, as a line for people. */
  public String since(JobProgress earlier) {
    return String.format(
        Locale.ROOT,
        "%,.0f queries/s, %,.1f MB/s, %,d rejected, lag %,d",
        perSecond(queries - earlier.queries, earlier),
        perSecond(bytes - earlier.bytes, earlier) / 1e6,
        rejected - earlier.rejected,
        lag);
  }

  /** Logs the throughput since an earlier moment, unless nothing was done and nothing waits. */
  void logSince(JobProgress earlier, Logger log) {
    if (queries > earlier.queries || lag > 0) {
      log.atInfo()
          .addKeyValue("queries", queries - earlier.queries)
          .addKeyValue("queriesPerSecond", perSecond(queries - earlier.queries, earlier))
          .addKeyValue("bytesPerSecond", perSecond(bytes - earlier.bytes, earlier))
          .addKeyValue("rejected", rejected - earlier.rejected)
          .addKeyValue("lag", lag)
          .log(since(earlier));
    }
  }

  private double perSecond(long count, JobProgress earlier) {
    return count * 1e9 / (double) (nanoTime - earlier.nanoTime);
  }
}
