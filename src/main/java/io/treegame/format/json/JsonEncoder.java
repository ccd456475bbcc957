package io.treegame.format.json;

import io.treegame.format.spi.Encoder;
import io.treegame.output.ByteBuilder;
import io.treegame.output.ByteBuilder.Literal;
import io.treegame.output.UserText;
import io.treegame.query.KeptField;
import io.treegame.query.Outcome;
import io.treegame.query.QueryId;
import io.treegame.query.Rejection;
import io.treegame.query.ResultField;
import io.treegame.query.Source;
import java.util.List;
import java.util.stream.Stream;

/** Encodes a result as a JSON object, and the results of a batch as an array of them. */
@SuppressWarnings("EnumOrdinal") // An ordinal is only an index into an array.
public final class JsonEncoder implements Encoder {
  public static final JsonEncoder PLAIN = new JsonEncoder(new byte[0]);

  /** For each field, its name between a comma and a colon. */
  private static final Literal[] NAMES =
      Stream.of(ResultField.values())
          .map(field -> Literal.of(",\"" + field.label() + "\":"))
          .toArray(Literal[]::new);

  private static final Literal[] FLAGS = {Literal.of("false"), Literal.of("true")};

  private final byte[] frame;

  /** Takes the bytes that go before each value. */
  public JsonEncoder(byte[] frame) {
    this.frame = frame;
  }

  @Override
  public void write(Outcome outcome, Source source, long position, ByteBuilder out) {
    writeObject(outcome, source, position, frame.length == 0 ? out : out.add(frame));
  }

  @Override
  public void startBatch(ByteBuilder out) {
    out.add(frame).add('[');
  }

  @Override
  public void writeItem(Outcome outcome, Source batch, int index, ByteBuilder out) {
    writeObject(outcome, batch, index, index == 0 ? out : out.add(','));
  }

  @Override
  public void endBatch(ByteBuilder out) {
    out.add(']');
  }

  /** Appends the scores as an array, with null at red's node. */
  public static ByteBuilder writeScores(int[] scores, ByteBuilder out) {
    for (int i = 0; i < scores.length; i++) {
      out.add(i == 0 ? '[' : ',');
      if (scores[i] == 0) {
        out.add("null");
      } else {
        out.addNumber(scores[i]);
      }
    }
    return out.add(']');
  }

  private static void writeObject(Outcome outcome, Source source, long position, ByteBuilder out) {
    // Every field is written with a comma before it. The first comma then becomes the brace.
    int firstComma = out.length();
    ResultField.write(outcome, source, position, new Fields(out));
    out.add('}').array()[firstComma] = '{';
  }

  private record Fields(ByteBuilder out) implements ResultField.Writer {
    @Override
    public void id(QueryId id) {
      id.appendJsonTo(start(ResultField.ID));
    }

    @Override
    public void source(Source source, long position) {
      source.appendJsonTo(start(ResultField.SOURCE), position);
    }

    @Override
    public void number(ResultField field, long number) {
      start(field).addNumber(number);
    }

    @Override
    public void flag(ResultField field, boolean flag) {
      start(field).add(FLAGS[flag ? 1 : 0]);
    }

    @Override
    public void word(ResultField field, String word) {
      start(field).add('"').add(word).add('"');
    }

    @Override
    public void label(ResultField field, String text) {
      start(field).add(UserText.jsonString(text));
    }

    @Override
    public void none(ResultField field) {
      start(field).add("null");
    }

    @Override
    public void scores(int[] scores) {
      writeScores(scores, start(ResultField.SCORES));
    }

    @Override
    public void error(Rejection rejection) {
      start(ResultField.ERROR).add("{\"code\":\"").add(rejection.code().label());
      out.add("\",\"message\":").add(UserText.jsonString(rejection.message())).add('}');
    }

    @Override
    public void kept(List<KeptField> kept) {
      start(ResultField.KEPT);
      for (int i = 0; i < kept.size(); i++) {
        out.add(i == 0 ? '{' : ',').add(UserText.jsonString(kept.get(i).name()));
        out.add(':').add(kept.get(i).json());
      }
      out.add('}');
    }

    private ByteBuilder start(ResultField field) {
      return out.add(NAMES[field.ordinal()]);
    }
  }
}
