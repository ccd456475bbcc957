package io.treegame.batch;

import io.treegame.batch.read.Chunk;
import io.treegame.batch.read.Input;
import io.treegame.batch.read.InputFormat;
import io.treegame.query.QuerySettings;
import io.treegame.query.QuerySolver;
import io.treegame.query.outcome.ErrorCode;
import io.treegame.query.outcome.Outcome;
import io.treegame.query.outcome.Rejection;
import java.io.IOException;
import java.io.InputStream;

/** Reads an input that should hold exactly one query, in any input format. */
public final class FirstQuery {
  private FirstQuery() {}

  /** Solves the input's query. An input with no query, or with more than one, gives a rejection. */
  public static Outcome solve(InputStream in, QuerySettings settings, QuerySolver solver)
      throws IOException {
    Input input = new Input(in, InputFormat.AUTO, settings, false);
    Chunk found = new Chunk(settings.maxBytes());
    for (boolean more = true; more && found.count() < 2; ) {
      more = input.fill(found);
    }
    if (found.count() == 0) {
      return new Rejection(
          null, ErrorCode.MALFORMED, "found no query; expected one such as [1,2,3] 3 1");
    }
    Outcome first = found.solve(0, solver);
    return found.count() == 1 || first instanceof Rejection
        ? first
        : new Rejection(
            first.id(),
            ErrorCode.MALFORMED,
            "line " + found.line(1) + " goes on after the query; give just one");
  }
}
