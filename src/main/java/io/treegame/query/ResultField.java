package io.treegame.query;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The fields of a result, in the order in which every format has them. */
public enum ResultField {
  ID,
  SOURCE,
  N,
  X,
  Y,
  RED,
  BLUE,
  BLUE_WINS,
  WINNER,
  TURN,
  NEXT,
  SCORES,
  ERROR,
  KEPT;

  /** How a format writes each type of value. It is not called for a field that a result lacks. */
  public interface Writer {
    void id(QueryId id);

    void source(Source source, long position);

    void number(ResultField field, int number);

    void flag(ResultField field, boolean flag);

    void word(ResultField field, @Nullable String word);

    void label(ResultField field, @Nullable Label label);

    void scores(Scores scores);

    void error(Rejection rejection);

    void kept(List<KeptField> kept);
  }

  private final String label = name().toLowerCase(Locale.ROOT).replace("_w", "W");

  /** Returns the name of the field in a result. */
  public String label() {
    return label;
  }

  /** Gives the writer the fields of a result. The position is a line, an offset or an index. */
  public static void write(Outcome outcome, Source source, long position, Writer out) {
    QueryId id = outcome.id();
    if (id != null) {
      out.id(id);
    }
    if (source.isNamedIn(outcome)) {
      out.source(source, position);
    }
    if (outcome instanceof Answer answer) {
      writeAnswer(answer, out);
    } else if (outcome instanceof Rejection rejection) {
      out.error(rejection);
    }
    if (!outcome.kept().isEmpty()) {
      out.kept(outcome.kept());
    }
  }

  private static void writeAnswer(Answer answer, Writer out) {
    out.number(N, answer.n());
    out.label(X, answer.x());
    out.label(Y, answer.y());
    out.number(RED, answer.red());
    out.number(BLUE, answer.blue());
    out.flag(BLUE_WINS, answer.blueWins());
    if (answer.namesWinner()) {
      out.word(WINNER, answer.winner());
    }
    Answer.Progress progress = answer.progress();
    if (progress != null) {
      out.word(TURN, progress.turnName());
      out.label(NEXT, progress.next());
    }
    Scores scores = answer.scores();
    if (scores != null) {
      out.scores(scores);
    }
  }
}
