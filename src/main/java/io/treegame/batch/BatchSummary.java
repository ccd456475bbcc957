package io.treegame.batch;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The counts and the duration of a finished {@link BatchJob}, with the files that it skipped. */
public final class BatchSummary {
  private final Tally total;
  private final Inputs inputs;
  private final int skippedFiles;
  private final double seconds;

  BatchSummary(Tally total, Inputs inputs, int skippedFiles, double seconds) {
    this.total = total;
    this.inputs = inputs;
    this.skippedFiles = skippedFiles;
    this.seconds = seconds;
  }

  public long rejected() {
    return total.rejected;
  }

  public long emptyRows() {
    return total.emptyRows;
  }

  public double seconds() {
    return seconds;
  }

  /** Returns whether a game in progress was answered. */
  public boolean hasMoves() {
    return total.withMoves > 0;
  }

  /** Returns the first rejection, if every result was {@code malformed}. */
  public @Nullable String unreadable() {
    return total.malformed == total.queries ? total.firstRejection : null;
  }

  /** Returns the kept fields that no query had, if there were queries. */
  public List<String> neverKept() {
    return inputs.options().settings().keep().stream()
        .filter(name -> total.queries > 0 && !total.kept.contains(name))
        .toList();
  }

  /** The counts are those of all files, and the rates are those of the files that were read. */
  public String line() {
    return String.format(
            Locale.ROOT, "%,d %s, ", total.queries, total.queries == 1 ? "query" : "queries")
        + String.format(Locale.ROOT, "%,d rejected, ", total.rejected)
        + (emptyRows() == 0
            ? ""
            : String.format(
                Locale.ROOT,
                "%,d empty %s skipped, ",
                emptyRows(),
                emptyRows() == 1 ? "row" : "rows"))
        + (skippedFiles == 0
            ? ""
            : String.format(
                Locale.ROOT, "%,d of %,d files unchanged, ", skippedFiles, inputs.files().size()))
        + String.format(
            Locale.ROOT,
            "in %.1f s (%,.0f queries/s, %,.1f MB/s)",
            seconds,
            inputs.progress().queriesRead() / seconds,
            inputs.progress().bytesRead() / 1e6 / seconds);
  }
}
