package io.treegame.batch;

import java.util.Locale;

/** What a run did. */
public record Summary(long queries, long rejected, long bytes, double seconds) {
  public String line() {
    return String.format(
        Locale.ROOT,
        "%,d %s, %,d rejected, in %.1f s (%,.0f queries/s, %,.1f MB/s)",
        queries,
        queries == 1 ? "query" : "queries",
        rejected,
        seconds,
        queries / seconds,
        bytes / 1e6 / seconds);
  }
}
