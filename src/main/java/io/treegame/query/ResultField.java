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

  /** How a format writes a field. It is not called for a field that a result lacks. */
  public interface Writer {
    void id(QueryId id);

    void source(Source source, long position);

    void number(ResultField field, long number);

    void flag(ResultField field, boolean flag);

    /** Writes one of the result's own words, which need no escapes. */
    void word(ResultField field, String word);

    /** Writes a label that is a string. Any other is a {@link #number}. */
    void label(ResultField field, String text);

    /** Writes a field that the result has, but that has no value. Most formats leave it out. */
    default void none(ResultField field) {}

    void scores(int[] scores);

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
      write(answer, out);
    } else {
      out.error((Rejection) outcome);
    }
    if (!outcome.kept().isEmpty()) {
      out.kept(outcome.kept());
    }
  }

  private static void write(Answer answer, Writer out) {
    out.number(N, answer.n());
    X.write(answer.x(), out);
    Y.write(answer.y(), out);
    out.number(RED, answer.red());
    out.number(BLUE, answer.blue());
    out.flag(BLUE_WINS, answer.blueWins());
    if (answer.namesWinner()) {
      out.word(WINNER, answer.winner());
    }
    if (answer.progress() != null) {
      String turn = answer.progress().turnName();
      if (turn == null) {
        out.none(TURN);
      } else {
        out.word(TURN, turn);
      }
      NEXT.write(answer.progress().next(), out);
    }
    if (answer.scores() != null) {
      out.scores(answer.scores());
    }
  }

  private void write(@Nullable Label label, Writer out) {
    if (label == null) {
      out.none(this);
    } else if (label.isNumber()) {
      out.number(this, label.number());
    } else {
      out.label(this, label.plain());
    }
  }
}
