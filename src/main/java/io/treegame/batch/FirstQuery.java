package io.treegame.batch;

import io.treegame.batch.read.Chunk;
import io.treegame.batch.read.Input;
import io.treegame.format.Engine;
import io.treegame.query.ErrorCode;
import io.treegame.query.InvalidQueryException;
import io.treegame.query.QuerySettings;
import io.treegame.query.Rejection;
import io.treegame.query.SolvedGame;
import java.io.IOException;
import java.util.function.Consumer;

/** Reads an input that should hold exactly one query, in any input format. */
public final class FirstQuery {
  private FirstQuery() {}

  /**
   * Returns the game of the input's query.
   *
   * @throws InvalidQueryException if it is rejected, or if there is none or more than one
   */
  public static SolvedGame solve(Input input, QuerySettings settings, Consumer<Throwable> bugLog)
      throws IOException {
    return read(input, settings, bugLog, true);
  }

  /** Like {@link #solve}, but takes a tree without x or moves for a game that has not begun. */
  public static SolvedGame solveOrStart(
      Input input, QuerySettings settings, Consumer<Throwable> bugLog) throws IOException {
    return read(input, settings, bugLog, false);
  }

  private static SolvedGame read(
      Input input, QuerySettings settings, Consumer<Throwable> bugLog, boolean needsOpening)
      throws IOException {
    Chunk found = new Chunk(settings);
    Chunk rest = new Chunk(settings);
    for (boolean more = true; more && found.count() < 2 && rest.count() == 0; ) {
      more = input.fill(found.count() == 0 ? found : rest);
    }
    if (found.count() == 0) {
      throw InvalidQueryException.malformed("found no query; expected one such as [1,2,3] 3 1");
    }
    Engine engine = new Engine(settings, Chunk.MEMORY_BYTES, bugLog);
    // If more than the opening is missing, gameOf says so below.
    if (found.solve(0, engine) instanceof Rejection rejection
        && (needsOpening || rejection.code() != ErrorCode.MISSING_FIELD)) {
      throw new InvalidQueryException(rejection.code(), rejection.message());
    }
    if (found.count() + rest.count() > 1) {
      long line = found.count() > 1 ? found.line(1) : rest.line(0);
      throw InvalidQueryException.malformed(
          "line " + line + " goes on after the query; give just one");
    }
    return found.gameOf(0, engine);
  }
}
