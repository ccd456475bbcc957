package io.treegame.batch;

import io.treegame.game.Tree;
import io.treegame.query.ErrorCode;
import io.treegame.query.Output;
import io.treegame.query.Result;
import java.util.Objects;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.dataformat.csv.CsvMapper;
import tools.jackson.dataformat.csv.CsvSchema;
import tools.jackson.dataformat.csv.CsvWriteFeature;

/** Writes results as CSV rows. */
final class CsvResults {
  static final String HEADER = "id,n,x,y,red,blue,blueWins,scores,error,message\n";

  private static final ObjectWriter ROWS =
      new CsvMapper()
          .writer(CsvSchema.emptySchema().withLineSeparator(""))
          .with(CsvWriteFeature.STRICT_CHECK_FOR_QUOTING);

  private CsvResults() {}

  static void write(Result result, String source, Output out) {
    String id = Objects.requireNonNullElse(result.id(), "");
    Object[] cells = {result.hasNumericId() ? id : inert(id), "", "", "", "", "", "", "", "", ""};
    ErrorCode error = result.error();
    if (error == null) {
      cells[1] = result.tree().size();
      cells[2] = result.x();
      cells[3] = result.y() == Tree.NONE ? "" : result.y();
      cells[4] = result.red();
      cells[5] = result.blue();
      cells[6] = result.blueWins();
      if (result.hasScores()) {
        Output scores = new Output();
        result.writeScores(scores);
        cells[7] = scores.toString();
      }
    } else {
      cells[8] = error.label();
      cells[9] = inert(result.message() + " (at " + source + ")");
    }
    out.add(ROWS.writeValueAsString(cells));
  }

  /** Keeps a spreadsheet from running the text as a formula. */
  private static String inert(String text) {
    return text.matches("(?s)\\s*[=+\\-@].*|[\t\r].*") ? "'" + text : text;
  }
}
