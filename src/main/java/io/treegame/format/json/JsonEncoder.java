package io.treegame.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.treegame.format.spi.Encoder;
import io.treegame.output.ByteBuilder;
import io.treegame.output.UserText;
import io.treegame.query.KeptField;
import io.treegame.query.Label;
import io.treegame.query.Outcome;
import io.treegame.query.QueryId;
import io.treegame.query.Rejection;
import io.treegame.query.ResultField;
import io.treegame.query.Scores;
import io.treegame.query.Source;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Encodes a result as a JSON object, and the results of a batch as an array of them. */
@SuppressWarnings("EnumOrdinal") // An ordinal is only an index into an array.
public final class JsonEncoder implements Encoder {
  public static final JsonEncoder PLAIN = new JsonEncoder(new byte[0]);

  /** For each field, its name between a comma and a colon. */
  private static final byte[][] NAMES =
      Stream.of(ResultField.values())
          .map(field -> (",\"" + field.label() + "\":").getBytes(UTF_8))
          .toArray(byte[][]::new);

  private static final byte[] TRUE = "true".getBytes(UTF_8);
  private static final byte[] FALSE = "false".getBytes(UTF_8);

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

  private static void writeObject(Outcome outcome, Source source, long position, ByteBuilder out) {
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
    public void number(ResultField field, int number) {
      start(field).addNumber(number);
    }

    @Override
    public void flag(ResultField field, boolean flag) {
      start(field).add(flag ? TRUE : FALSE);
    }

    @Override
    public void word(ResultField field, @Nullable String word) {
      start(field).add(word == null ? "null" : '"' + word + '"');
    }

    @Override
    public void label(ResultField field, @Nullable Label label) {
      if (label == null) {
        word(field, null);
      } else {
        label.appendJsonTo(start(field));
      }
    }

    @Override
    public void scores(Scores scores) {
      scores.appendJsonTo(start(ResultField.SCORES));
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
