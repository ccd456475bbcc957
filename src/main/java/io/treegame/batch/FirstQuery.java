package io.treegame.batch;

import io.treegame.query.Answerer;
import io.treegame.query.ErrorCode;
import io.treegame.query.Result;
import java.io.IOException;
import java.io.InputStream;

/** Reads an input that should hold one query, in any spelling. */
public final class FirstQuery {
  private FirstQuery() {}

  /** Reads to the end of the input, or to a second query, which makes the result a rejection. */
  public static Result answer(InputStream in, int maxBytes, Answerer answerer) throws IOException {
    QueryFinder finder = new QueryFinder(in, maxBytes);
    Chunk found = new Chunk(maxBytes);
    for (boolean more = true; more && found.count() < 2; ) {
      more = finder.findMore(found);
    }
    if (found.isEmpty()) {
      return answerer.reject(
          ErrorCode.MALFORMED, "found no query; expected one such as [1,2,3] 3 1");
    }
    Result first = found.answer(0, answerer);
    return found.count() == 1 || first.error() != null
        ? first
        : first.reject(
            ErrorCode.MALFORMED,
            "line " + found.line(1) + " goes on after the query; give just one");
  }
}
