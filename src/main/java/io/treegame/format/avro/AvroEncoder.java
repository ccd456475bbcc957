package io.treegame.format.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.treegame.format.spi.Encoder;
import io.treegame.output.ByteBuilder;
import io.treegame.query.KeptField;
import io.treegame.query.Label;
import io.treegame.query.Outcome;
import io.treegame.query.QueryId;
import io.treegame.query.Rejection;
import io.treegame.query.ResultField;
import io.treegame.query.Source;
import java.util.stream.Stream;
import org.apache.avro.io.BinaryData;
import org.jspecify.annotations.Nullable;

/**
 * Encodes results by {@code schemas/result.avsc}: the result's fields, and then a batch's items.
 */
@SuppressWarnings("EnumOrdinal") // A test holds the schema to the order of the fields.
public final class AvroEncoder implements Encoder {
  // Every field is a union, which starts with the index of its branch.
  private static final int NULL = 0;
  private static final int PRESENT = 1;
  private static final int STRING = 2;

  /** The count that ends an array or a map. */
  private static final int END = 0;

  private static final int FIELDS = ResultField.values().length;

  private final byte[] frame;

  /** Takes the bytes that go before each value. */
  public AvroEncoder(byte[] frame) {
    this.frame = frame;
  }

  @Override
  public void write(Outcome outcome, Source source, long position, ByteBuilder out) {
    new Fields(out.add(frame)).writeAll(outcome, source, position);
    writeLong(NULL, out);
  }

  @Override
  public void startBatch(ByteBuilder out) {
    new Fields(out.add(frame)).skipTo(FIELDS);
    writeLong(PRESENT, out);
  }

  @Override
  public void writeItem(Outcome outcome, Source batch, int index, ByteBuilder out) {
    // Each item is a block of its own, so the size of the batch need not be known in advance.
    new Fields(writeLong(1, out)).writeAll(outcome, batch, index);
  }

  @Override
  public void endBatch(ByteBuilder out) {
    writeLong(END, out);
  }

  /** Also writes an {@code int}, which Avro encodes in the same way. */
  static ByteBuilder writeLong(long number, ByteBuilder out) {
    byte[] bytes = new byte[10];
    return out.add(bytes, 0, BinaryData.encodeLong(number, bytes, 0));
  }

  private static ByteBuilder writeString(String text, ByteBuilder out) {
    byte[] utf8 = text.getBytes(UTF_8);
    return writeLong(utf8.length, out).add(utf8);
  }

  private static final class Fields implements ResultField.Writer {
    private final ByteBuilder out;
    private int written;

    Fields(ByteBuilder out) {
      this.out = out;
    }

    void writeAll(Outcome outcome, Source source, long position) {
      ResultField.write(outcome, source, position, this);
      skipTo(FIELDS);
    }

    @Override
    public void source(Source source, long position) {
      value(ResultField.SOURCE, source.at(position));
    }

    @Override
    public void number(ResultField field, int number) {
      writeLong(number, start(field, PRESENT));
    }

    @Override
    public void value(ResultField field, @Nullable Object value) {
      if (value instanceof QueryId id) {
        value(field, id.asLabel());
      } else if (value instanceof Label label && label.isNumber()) {
        writeLong(label.number(), start(field, PRESENT));
      } else if (value instanceof Label label) {
        writeString(label.plain(), start(field, STRING));
      } else if (value instanceof Boolean flag) {
        start(field, PRESENT).add(flag ? '\1' : '\0');
      } else if (value instanceof String text) {
        writeString(text, start(field, PRESENT));
      } else if (value instanceof Rejection rejection) {
        writeString(rejection.code().label(), start(field, PRESENT));
        writeString(rejection.message(), out);
      } else if (value instanceof int[] scores) {
        writeLong(scores.length, start(field, PRESENT));
        for (int score : scores) {
          writeLong(score == 0 ? NULL : score, score == 0 ? out : writeLong(PRESENT, out));
        }
        writeLong(END, out);
      } else if (value instanceof KeptField[] kept) {
        writeLong(kept.length, start(field, PRESENT));
        Stream.of(kept).forEach(one -> writeString(one.text(), writeString(one.name(), out)));
        writeLong(END, out);
      }
    }

    private ByteBuilder start(ResultField field, int branch) {
      skipTo(field.ordinal());
      written++;
      return writeLong(branch, out);
    }

    private void skipTo(int ordinal) {
      for (; written < ordinal; written++) {
        writeLong(NULL, out);
      }
    }
  }
}
