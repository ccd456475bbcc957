package io.treegame.query;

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
    void source(Source source, long position);

    void number(ResultField field, int number);

    /**
     * Writes null, a Boolean, a String that needs no escapes, a {@link QueryId}, a {@link Label},
     * the scores as an int array, the {@link Rejection}, or an array of {@link KeptField}.
     */
    void value(ResultField field, @Nullable Object value);
  }

  private final String label = name().toLowerCase(Locale.ROOT).replace("_w", "W");

  /** Returns the name of the field in a result. */
  public String label() {
    return label;
  }

  /** Gives the writer the fields of a result. The position is a line, an offset or an index. */
  public static void write(Outcome outcome, Source source, long position, Writer out) {
    if (outcome.id() != null) {
      out.value(ID, outcome.id());
    }
    if (source.isNamedIn(outcome)) {
      out.source(source, position);
    }
    if (outcome instanceof Answer answer) {
      out.number(N, answer.n());
      out.value(X, answer.x());
      out.value(Y, answer.y());
      out.number(RED, answer.red());
      out.number(BLUE, answer.blue());
      out.value(BLUE_WINS, answer.blueWins());
      if (answer.namesWinner()) {
        out.value(WINNER, answer.winner());
      }
      if (answer.progress() != null) {
        out.value(TURN, answer.progress().turnName());
        out.value(NEXT, answer.progress().next());
      }
      if (answer.scores() != null) {
        out.value(SCORES, answer.scores());
      }
    } else {
      out.value(ERROR, outcome);
    }
    if (!outcome.kept().isEmpty()) {
      out.value(KEPT, outcome.kept().toArray(KeptField[]::new));
    }
  }
}
