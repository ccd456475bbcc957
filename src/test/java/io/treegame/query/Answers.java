package io.treegame.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.treegame.output.ByteBuilder;
import io.treegame.query.json.JsonResults;
import io.treegame.query.outcome.Outcome;
import io.treegame.query.outcome.Rejection;
import io.treegame.query.outcome.Source;

/** Solves queries for tests. An internal error fails the test. */
public final class Answers {
  private Answers() {}

  public static QuerySolver solver(QuerySettings settings) {
    return new QuerySolver(
        settings,
        bug -> {
          throw new AssertionError("internal_error", bug);
        });
  }

  public static Outcome outcome(String query) {
    return outcome(QuerySettings.DEFAULT, query);
  }

  public static Outcome outcome(QuerySettings settings, String query) {
    byte[] bytes = query.getBytes(UTF_8);
    return solver(settings).solve(bytes, 0, bytes.length);
  }

  public static Rejection rejection(String query) {
    return (Rejection) outcome(query);
  }

  public static String json(String query) {
    return json(outcome(query));
  }

  public static String json(Outcome outcome) {
    ByteBuilder out = new ByteBuilder();
    JsonResults.write(outcome, Source.file("test"), 1, out);
    return out.toString();
  }
}
