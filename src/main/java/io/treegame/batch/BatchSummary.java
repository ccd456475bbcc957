package io.treegame.batch;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The counts and the duration of a finished {@link BatchJob}.
 *
 * @param unreadable the first rejection, if every result was {@code malformed}
 */
public record BatchSummary(
    long queries,
    long rejected,
    long emptyRows,
    @Nullable String unreadable,
    long bytes,
    double seconds) {
  public String line() {
    String skipped =
        emptyRows == 0
            ? ""
            : String.format(
                Locale.ROOT, " %,d empty %s skipped,", emptyRows, emptyRows == 1 ? "row" : "rows");
    return String.format(
        Locale.ROOT,
        "%,d %s, %,d rejected,%s in %.1f s (%,.0f queries/s, %,.1f MB/s)",
        queries,
        queries == 1 ? "query" : "queries",
        rejected,
        skipped,
        seconds,
        queries / seconds,
        bytes / 1e6 / seconds);
  }
}
