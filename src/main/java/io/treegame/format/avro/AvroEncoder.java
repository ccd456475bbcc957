package io.treegame.format.avro;

import io.treegame.format.spi.Encoder;
import io.treegame.output.ByteBuilder;
import io.treegame.output.Slice;
import io.treegame.query.KeptField;
import io.treegame.query.Outcome;
import io.treegame.query.QueryId;
import io.treegame.query.Rejection;
import io.treegame.query.ResultField;
import io.treegame.query.Source;
import java.util.List;

/**
 * Encodes results by {@code schemas/result.avsc}. One record type serves for single results and for
 * batches: it has the fields of a result, and last an array {@code results}, which only a batch
 * fills.
 */
@SuppressWarnings("EnumOrdinal") // A test checks that the schema has the enum's order.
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
    // The sign goes into the lowest bit.
    return out.addVarint(number << 1 ^ number >> 63);
  }

  private static ByteBuilder writeString(Slice utf8, ByteBuilder out) {
    return writeLong(utf8.length(), out).add(utf8);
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
    public void id(QueryId id) {
      if (id.isLong()) {
        number(ResultField.ID, Long.parseLong(id.text()));
      } else {
        writeString(id.utf8(), start(ResultField.ID, STRING));
      }
    }

    @Override
    public void source(Source source, long position) {
      word(ResultField.SOURCE, source.at(position));
    }

    @Override
    public void number(ResultField field, long number) {
      writeLong(number, start(field, PRESENT));
    }

    @Override
    public void flag(ResultField field, boolean flag) {
      start(field, PRESENT).add(flag ? '\1' : '\0');
    }

    @Override
    public void word(ResultField field, String word) {
      writeString(Slice.of(word), start(field, PRESENT));
    }

    @Override
    public void label(ResultField field, String text) {
      writeString(Slice.of(text), start(field, STRING));
    }

    @Override
    public void scores(int[] scores) {
      writeLong(scores.length, start(ResultField.SCORES, PRESENT));
      for (int score : scores) {
        if (score == 0) {
          writeLong(NULL, out);
        } else {
          writeLong(PRESENT, out);
          writeLong(score, out);
        }
      }
      writeLong(END, out);
    }

    @Override
    public void error(Rejection rejection) {
      word(ResultField.ERROR, rejection.code().label());
      writeString(Slice.of(rejection.message()), out);
    }

    @Override
    public void kept(List<KeptField> kept) {
      writeLong(kept.size(), start(ResultField.KEPT, PRESENT));
      for (KeptField one : kept) {
        writeString(Slice.of(one.text()), writeString(Slice.of(one.name()), out));
      }
      writeLong(END, out);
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
