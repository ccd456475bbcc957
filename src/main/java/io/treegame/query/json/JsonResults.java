package io.treegame.query.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.treegame.game.Tree;
import io.treegame.output.ByteBuilder;
import io.treegame.output.UserText;
import io.treegame.query.outcome.Answer;
import io.treegame.query.outcome.KeptField;
import io.treegame.query.outcome.Label;
import io.treegame.query.outcome.Outcome;
import io.treegame.query.outcome.QueryId;
import io.treegame.query.outcome.Rejection;
import io.treegame.query.outcome.Scores;
import io.treegame.query.outcome.Source;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Encodes an outcome as JSON. The fields and their order are part of the released interface. */
public final class JsonResults {
  private static final byte[] ID = "\"id\":".getBytes(UTF_8);
  private static final byte[] SOURCE = "\"source\":".getBytes(UTF_8);
  private static final byte[] N = "\"n\":".getBytes(UTF_8);
  private static final byte[] X = ",\"x\":".getBytes(UTF_8);
  private static final byte[] Y = ",\"y\":".getBytes(UTF_8);
  private static final byte[] RED = ",\"red\":".getBytes(UTF_8);
  private static final byte[] BLUE = ",\"blue\":".getBytes(UTF_8);
  private static final byte[] BLUE_WINS = ",\"blueWins\":true".getBytes(UTF_8);
  private static final byte[] RED_WINS = ",\"blueWins\":false".getBytes(UTF_8);
  private static final byte[] NULL = "null".getBytes(UTF_8);

  private JsonResults() {}

  /** Appends one JSON object, with no line end. The position is a line number or an offset. */
  public static void write(Outcome outcome, Source source, long position, ByteBuilder out) {
    out.add('{');
    QueryId id = outcome.id();
    if (id != null) {
      id.appendJsonTo(out.add(ID));
      out.add(',');
    }
    if (source.isNamedIn(outcome)) {
      source.appendJsonTo(out.add(SOURCE), position);
      out.add(',');
    }
    if (outcome instanceof Answer answer) {
      writeAnswer(answer, out);
    } else if (outcome instanceof Rejection rejection) {
      out.add("\"error\":{\"code\":\"").add(rejection.code().label());
      out.add("\",\"message\":\"").add(UserText.jsonEscaped(rejection.message())).add("\"}");
    }
    if (!outcome.kept().isEmpty()) {
      writeKept(outcome.kept(), out);
    }
    out.add('}');
  }

  /** Appends the scores as a JSON array. */
  public static void writeScores(Scores scores, ByteBuilder out) {
    for (int i = 0; i < scores.size(); i++) {
      writeOrNull(scores.get(i), out.add(i == 0 ? '[' : ','));
    }
    out.add(']');
  }

  private static void writeAnswer(Answer answer, ByteBuilder out) {
    answer.x().appendJsonTo(out.add(N).addNumber(answer.n()).add(X));
    writeOrNull(answer.y(), out.add(Y));
    out.add(RED).addNumber(answer.red()).add(BLUE).addNumber(answer.blue());
    out.add(answer.blueWins() ? BLUE_WINS : RED_WINS);
    if (answer.namesWinner()) {
      out.add(",\"winner\":\"").add(answer.winner()).add('"');
    }
    Answer.Progress progress = answer.progress();
    if (progress != null) {
      String turn = progress.turnName();
      out.add(",\"turn\":").add(turn == null ? "null" : '"' + turn + '"');
      writeOrNull(progress.next(), out.add(",\"next\":"));
    }
    Scores scores = answer.scores();
    if (scores != null) {
      writeScores(scores, out.add(",\"scores\":"));
    }
  }

  private static void writeKept(List<KeptField> kept, ByteBuilder out) {
    String before = ",\"kept\":{\"";
    for (KeptField field : kept) {
      out.add(before).add(UserText.jsonEscaped(field.name())).add("\":").add(field.json());
      before = ",\"";
    }
    out.add('}');
  }

  private static void writeOrNull(@Nullable Label label, ByteBuilder out) {
    if (label == null) {
      out.add(NULL);
    } else {
      label.appendJsonTo(out);
    }
  }

  private static void writeOrNull(int number, ByteBuilder out) {
    if (number == Tree.NONE) {
      out.add(NULL);
    } else {
      out.addNumber(number);
    }
  }
}
