package io.treegame.batch;

import io.treegame.format.json.JsonEncoder;
import io.treegame.output.ByteBuilder;
import io.treegame.query.Answer;
import io.treegame.query.Outcome;
import io.treegame.query.Rejection;
import io.treegame.query.Source;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes one line for each result. Several threads may use it. */
public final class ResultWriter {
  private final Format format;
  private final boolean withTurn;
  private final boolean withSource;
  private final @Nullable CsvResults csv;
  private volatile boolean omittedTurn;

  /** The last three arguments add columns to CSV. */
  public ResultWriter(Format format, boolean withTurn, boolean withSource, List<String> keep) {
    this.format = format;
    this.withTurn = withTurn;
    this.withSource = withSource;
    csv = format == Format.CSV ? new CsvResults(withTurn, withSource, keep) : null;
  }

  /** Returns whether CSV had no columns for the turn and the next move of a game in progress. */
  public boolean omittedTurn() {
    return omittedTurn;
  }

  /** Returns what comes before the first result. */
  String header() {
    return csv == null ? "" : csv.header();
  }

  void write(Outcome outcome, Source source, long line, ByteBuilder out) {
    if (format == Format.JSON) {
      JsonEncoder.PLAIN.write(outcome, source, line, out);
    } else if (csv != null) {
      csv.write(outcome, source, line, out);
      if (!withTurn && outcome instanceof Answer answer && answer.progress() != null) {
        omittedTurn = true;
      }
    } else if (outcome instanceof Answer answer) {
      out.add(answer.blueWins() + (withSource ? " (at " + source.at(line) + ")" : ""));
    } else if (outcome instanceof Rejection rejection) {
      out.add(
          "error: %s (%s at %s)"
              .formatted(rejection.message(), rejection.code().label(), source.at(line)));
    }
    out.add('\n');
  }
}
