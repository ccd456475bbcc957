package io.treegame.query;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Runs the shared core for tests. An internal error fails them. */
public final class Answers {
  private Answers() {}

  public static Answerer answerer(QuerySettings settings) {
    return new Answerer(
        settings,
        bug -> {
          throw new AssertionError("internal_error", bug);
        });
  }

  public static Result result(String query) {
    byte[] bytes = query.getBytes(UTF_8);
    return answerer(QuerySettings.DEFAULT).answer(bytes, 0, bytes.length);
  }

  public static String json(String query) {
    return json(result(query));
  }

  public static String json(Result result) {
    Output out = new Output();
    result.writeJson(Source.file("test"), 1, out);
    return out.toString();
  }
}
