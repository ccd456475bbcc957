package io.treegame.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.treegame.game.Tree;
import org.jspecify.annotations.Nullable;

/** The answer to a query, or its rejection. It holds until its {@link Answerer} is next called. */
public final class Result {
  private static final byte[] ID = "\"id\":".getBytes(UTF_8);
  private static final byte[] N = "\"n\":".getBytes(UTF_8);
  private static final byte[] X = ",\"x\":".getBytes(UTF_8);
  private static final byte[] Y = ",\"y\":".getBytes(UTF_8);
  private static final byte[] RED = ",\"red\":".getBytes(UTF_8);
  private static final byte[] BLUE = ",\"blue\":".getBytes(UTF_8);
  private static final byte[] BLUE_WINS = ",\"blueWins\":true".getBytes(UTF_8);
  private static final byte[] RED_WINS = ",\"blueWins\":false".getBytes(UTF_8);
  private static final byte[] NULL = "null".getBytes(UTF_8);

  private final Query query;
  private final Tree tree;
  private int x;
  private int y;
  private int blue;
  private @Nullable ErrorCode error;
  private String message = "";

  Result(Query query, Tree tree) {
    this.query = query;
    this.tree = tree;
  }

  Result answer(int x, int y) {
    this.x = x;
    this.y = y;
    blue = y == Tree.NONE ? 0 : tree.blueScore(x, y);
    error = null;
    return this;
  }

  /** Turns this into a rejection of the same query. */
  public Result reject(ErrorCode code, String reason) {
    error = code;
    message = reason;
    return this;
  }

  /** Turns an answer that was given to {@link #reject} back into that answer. */
  public void withdrawRejection() {
    error = null;
  }

  /** Returns why the query was rejected, or null for an answer. */
  public @Nullable ErrorCode error() {
    return error;
  }

  public String message() {
    return message;
  }

  /** Returns the id as text, or null if the query has none. */
  public @Nullable String id() {
    if (query.idText != null || query.id.length() == 0) {
      return query.idText;
    }
    return query.id.toString().replace("\"", "");
  }

  public boolean hasNumericId() {
    return query.id.length() > 0 && query.id.array()[0] != '"';
  }

  public Tree tree() {
    return tree;
  }

  public int x() {
    return x;
  }

  /** Returns blue's first node, or {@link Tree#NONE} in a tree of one node. */
  public int y() {
    return y;
  }

  public int red() {
    return tree.size() - blue;
  }

  public int blue() {
    return blue;
  }

  public boolean blueWins() {
    return blue > red();
  }

  /** Writes one JSON object, with no line end. */
  public void writeJson(Source source, long position, Output out) {
    boolean hasId = query.id.length() > 0;
    out.add('{');
    if (hasId) {
      out.add(ID).add(query.id).add(',');
    }
    if (error != null || (!hasId && source.standsInForId)) {
      source.writeJsonField(position, out);
    }
    if (error != null) {
      out.add("\"error\":{\"code\":\"").add(error.label());
      out.add("\",\"message\":\"").add(UserText.jsonEscaped(message)).add("\"}");
    } else {
      writeAnswer(out);
    }
    out.add('}');
  }

  public boolean hasScores() {
    return query.scores;
  }

  /** Writes blue's score for each y as a JSON list. */
  public void writeScores(Output out) {
    char before = '[';
    for (int score : tree.scores(x)) {
      writeOrNull(score, out.add(before));
      before = ',';
    }
    out.add(']');
  }

  private void writeAnswer(Output out) {
    out.add(N).addNumber(tree.size()).add(X).addNumber(x).add(Y);
    writeOrNull(y, out);
    out.add(RED).addNumber(red()).add(BLUE).addNumber(blue).add(blueWins() ? BLUE_WINS : RED_WINS);
    if (query.scores) {
      writeScores(out.add(",\"scores\":"));
    }
  }

  private static void writeOrNull(int number, Output out) {
    if (number == Tree.NONE) {
      out.add(NULL);
    } else {
      out.addNumber(number);
    }
  }
}
