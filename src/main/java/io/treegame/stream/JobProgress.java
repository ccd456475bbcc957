package io.treegame.stream;

import java.util.Locale;
import java.util.OptionalLong;
import org.slf4j.Logger;

/**
 * What this process had committed and given up at one moment, and how far behind it was.
 *
 * @param lag empty if it was unknown
 */
public record JobProgress(
    long nanoTime,
    long queries,
    long rejected,
    long bytes,
    OptionalLong lag,
    long undeliveredReplies) {
  public boolean hasCaughtUp() {
    return lag.equals(OptionalLong.of(0));
  }

  /** Returns the throughput since an earlier moment, as a line for people. */
  public String since(JobProgress earlier) {
    return String.format(
            Locale.ROOT,
            "%,.0f queries/s, %,.1f MB/s, %,d rejected, lag %s",
            perSecond(queries - earlier.queries, earlier),
            perSecond(bytes - earlier.bytes, earlier) / 1e6,
            rejected - earlier.rejected,
            lag.isPresent() ? String.format(Locale.ROOT, "%,d", lag.getAsLong()) : "unknown")
        + undelivered(undeliveredReplies - earlier.undeliveredReplies);
  }

  /** Logs the throughput since an earlier moment, unless nothing was done and nothing waits. */
  void logSince(JobProgress earlier, Logger log) {
    long undelivered = undeliveredReplies - earlier.undeliveredReplies;
    if (queries > earlier.queries || lag.orElse(0) > 0 || undelivered > 0) {
      var line =
          log.atInfo()
              .addKeyValue("queries", queries - earlier.queries)
              .addKeyValue("queriesPerSecond", perSecond(queries - earlier.queries, earlier))
              .addKeyValue("bytesPerSecond", perSecond(bytes - earlier.bytes, earlier))
              .addKeyValue("rejected", rejected - earlier.rejected)
              .addKeyValue("lag", lag.isPresent() ? Long.valueOf(lag.getAsLong()) : null);
      (undelivered == 0 ? line : line.addKeyValue("undeliveredReplies", undelivered))
          .log(since(earlier));
    }
  }

  /** Logs the closing line of a run. */
  void logTotals(Logger log) {
    var line =
        log.atInfo().addKeyValue("totalQueries", queries).addKeyValue("totalRejected", rejected);
    (undeliveredReplies == 0
            ? line
            : line.addKeyValue("totalUndeliveredReplies", undeliveredReplies))
        .log(
            String.format(Locale.ROOT, "stopped after %,d queries, %,d rejected", queries, rejected)
                + undelivered(undeliveredReplies));
  }

  private static String undelivered(long replies) {
    return replies == 0
        ? ""
        : String.format(
            Locale.ROOT, ", %,d %s not delivered", replies, replies == 1 ? "reply" : "replies");
  }

  private double perSecond(long count, JobProgress earlier) {
    return count * 1e9 / (double) (nanoTime - earlier.nanoTime);
  }
}
