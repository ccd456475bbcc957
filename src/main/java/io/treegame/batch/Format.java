package io.treegame.batch;

import io.treegame.query.ErrorCode;
import io.treegame.query.Output;
import io.treegame.query.Result;
import io.treegame.query.Source;

/** How {@code solve} writes its results, one a line. */
public enum Format {
  JSON,
  PLAIN,
  CSV;

  /** Returns what comes before the first result. */
  String header() {
    return this == CSV ? CsvResults.HEADER : "";
  }

  void write(Result result, Source source, long line, Output out) {
    switch (this) {
      case JSON -> result.writeJson(source, line, out);
      case CSV -> CsvResults.write(result, source.at(line), out);
      case PLAIN -> writePlain(result, source, line, out);
    }
    out.add('\n');
  }

  private static void writePlain(Result result, Source source, long line, Output out) {
    ErrorCode error = result.error();
    if (error == null) {
      out.add(String.valueOf(result.blueWins()));
    } else {
      out.add("error: " + result.message() + " (" + error.label() + " at " + source.at(line) + ")");
    }
  }
}
