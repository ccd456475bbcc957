package io.treegame.format.protobuf;

import com.google.protobuf.WireFormat;
import io.treegame.format.spi.Encoder;
import io.treegame.output.ByteBuilder;
import io.treegame.output.Slice;
import io.treegame.query.KeptField;
import io.treegame.query.Outcome;
import io.treegame.query.QueryId;
import io.treegame.query.Rejection;
import io.treegame.query.ResultField;
import io.treegame.query.Source;
import java.util.Arrays;
import java.util.List;

/**
 * Encodes results as the message Result of {@code schemas/treegame.proto}.
 *
 * <p>Tuned: it writes the bytes itself, in place of protobuf-java's coded streams. See {@link
 * WireReader} for the gain.
 */
@SuppressWarnings("EnumOrdinal") // A test checks that the schema has the enum's order.
public final class ProtobufEncoder implements Encoder {
  /**
   * What Confluent's frame has after the schema id to name the message Result: the number of
   * indexes, 1, and the index 2, for the file's third message. Zigzag encoding doubles both.
   */
  private static final byte[] INDEXES = {2 * 1, 2 * 2};

  private static final int RESULTS = 100;

  /** A label or an id has a second field for a text, whose number is this much higher. */
  private static final int AS_TEXT = 20;

  /** An Error and the entry of a map both have two strings with these numbers. */
  private static final int FIRST = 1;

  private static final int SECOND = 2;

  private final byte[] frame;

  /** Takes the bytes that go before each value, which are none without a registry. */
  public ProtobufEncoder(byte[] frame) {
    this.frame = frame.length == 0 ? frame : new ByteBuilder().add(frame).add(INDEXES).toArray();
  }

  @Override
  public void write(Outcome outcome, Source source, long position, ByteBuilder out) {
    ResultField.write(outcome, source, position, new Fields(out.add(frame)));
  }

  @Override
  public void startBatch(ByteBuilder out) {
    out.add(frame);
  }

  @Override
  public void writeItem(Outcome outcome, Source batch, int index, ByteBuilder out) {
    Fields fields = new Fields(out);
    int start = fields.open(RESULTS);
    ResultField.write(outcome, batch, index, fields);
    fields.close(start);
  }

  @Override
  public void endBatch(ByteBuilder out) {}

  private record Fields(ByteBuilder out) implements ResultField.Writer {
    @Override
    public void id(QueryId id) {
      if (id.isLong()) {
        number(ResultField.ID, Long.parseLong(id.text()));
      } else {
        string(numberOf(ResultField.ID) + AS_TEXT, id.utf8());
      }
    }

    @Override
    public void source(Source source, long position) {
      word(ResultField.SOURCE, source.at(position));
    }

    @Override
    public void number(ResultField field, long number) {
      tag(numberOf(field), WireFormat.WIRETYPE_VARINT).addVarint(number);
    }

    @Override
    public void flag(ResultField field, boolean flag) {
      number(field, flag ? 1 : 0);
    }

    @Override
    public void word(ResultField field, String word) {
      string(numberOf(field), Slice.of(word));
    }

    @Override
    public void label(ResultField field, String text) {
      string(numberOf(field) + AS_TEXT, Slice.of(text));
    }

    @Override
    public void scores(int[] scores) {
      int start = open(numberOf(ResultField.SCORES));
      for (int score : scores) {
        out.addVarint(score);
      }
      close(start);
    }

    @Override
    public void error(Rejection rejection) {
      pair(ResultField.ERROR, rejection.code().label(), rejection.message());
    }

    @Override
    public void kept(List<KeptField> kept) {
      kept.forEach(one -> pair(ResultField.KEPT, one.name(), one.text()));
    }

    /** Starts a value that has a length, and returns where its content starts. */
    int open(int field) {
      return tag(field, WireFormat.WIRETYPE_LENGTH_DELIMITED).add('\0').length();
    }

    /** Fills in the length. If that takes more than the one byte left for it, the content moves. */
    void close(int start) {
      int length = out.length() - start;
      if (length < 0x80) {
        out.array()[start - 1] = (byte) length;
      } else {
        byte[] content = Arrays.copyOfRange(out.array(), start, out.length());
        out.cutTo(start - 1).addVarint(length).add(content);
      }
    }

    private void pair(ResultField field, String first, String second) {
      int start = open(numberOf(field));
      string(FIRST, Slice.of(first));
      string(SECOND, Slice.of(second));
      close(start);
    }

    private void string(int field, Slice utf8) {
      tag(field, WireFormat.WIRETYPE_LENGTH_DELIMITED).addVarint(utf8.length()).add(utf8);
    }

    private ByteBuilder tag(int field, int wireType) {
      return out.addVarint(field << 3 | wireType);
    }

    private static int numberOf(ResultField field) {
      return field.ordinal() + 1;
    }
  }
}
