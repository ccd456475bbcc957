package io.treegame.format.protobuf;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.WireFormat;
import io.treegame.format.spi.Encoder;
import io.treegame.output.ByteBuilder;
import io.treegame.query.KeptField;
import io.treegame.query.Label;
import io.treegame.query.Outcome;
import io.treegame.query.QueryId;
import io.treegame.query.Rejection;
import io.treegame.query.ResultField;
import io.treegame.query.Source;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Encodes results as the message Result of {@code schemas/treegame.proto}. */
@SuppressWarnings("EnumOrdinal") // A test holds the schema to the order of the fields.
public final class ProtobufEncoder implements Encoder {
  /** One message index, that of the file's third message. Both are in zigzag code. */
  private static final byte[] INDEXES = {2 * 1, 2 * 2};

  private static final int RESULTS = 100;

  /** A label or an id has a second field for a text, whose number is this much higher. */
  private static final int AS_TEXT = 20;

  /** An Error and the entry of a map both have two strings with these numbers. */
  private static final int FIRST = 1;

  private static final int SECOND = 2;

  /** Holds a usual result. A larger one is written in parts. */
  private static final int BUFFER_BYTES = 64;

  private final byte[] frame;

  /** Takes the bytes that go before each value, which are none without a registry. */
  public ProtobufEncoder(byte[] frame) {
    this.frame = frame.length == 0 ? frame : new ByteBuilder().add(frame).add(INDEXES).toArray();
  }

  @Override
  public void write(Outcome outcome, Source source, long position, ByteBuilder out) {
    new Fields(out.add(frame)).writeAll(outcome, source, position);
  }

  @Override
  public void startBatch(ByteBuilder out) {
    out.add(frame);
  }

  @Override
  public void writeItem(Outcome outcome, Source batch, int index, ByteBuilder out) {
    // An item's length comes before it.
    ByteBuilder item = new ByteBuilder(BUFFER_BYTES);
    new Fields(item).writeAll(outcome, batch, index);
    new Fields(out).writeItem(item);
  }

  @Override
  public void endBatch(ByteBuilder out) {}

  private static final class Fields extends OutputStream implements ResultField.Writer {
    private interface Step {
      void run() throws IOException;
    }

    private final ByteBuilder bytes;
    private final CodedOutputStream out = CodedOutputStream.newInstance(this, BUFFER_BYTES);

    Fields(ByteBuilder bytes) {
      this.bytes = bytes;
    }

    void writeAll(Outcome outcome, Source source, long position) {
      ResultField.write(outcome, source, position, this);
      run(out::flush);
    }

    void writeItem(ByteBuilder item) {
      run(() -> out.writeByteArray(RESULTS, item.array(), 0, item.length()));
      run(out::flush);
    }

    @Override
    public void source(Source source, long position) {
      value(ResultField.SOURCE, source.at(position));
    }

    @Override
    public void number(ResultField field, int number) {
      run(() -> out.writeInt32(field.ordinal() + 1, number));
    }

    @Override
    public void value(ResultField field, @Nullable Object value) {
      run(
          () ->
              writeValue(field.ordinal() + 1, value instanceof QueryId id ? id.asLabel() : value));
    }

    @Override
    public void write(int oneByte) {
      bytes.add((char) oneByte);
    }

    @Override
    public void write(byte[] source, int from, int length) {
      bytes.add(source, from, from + length);
    }

    private void writeValue(int field, @Nullable Object value) throws IOException {
      if (value instanceof Label label && label.isNumber()) {
        out.writeInt64(field, label.number());
      } else if (value instanceof Label label) {
        out.writeByteArray(field + AS_TEXT, label.plain().getBytes(UTF_8));
      } else if (value instanceof Boolean flag) {
        out.writeBool(field, flag);
      } else if (value instanceof String text) {
        out.writeByteArray(field, text.getBytes(UTF_8));
      } else if (value instanceof Rejection rejection) {
        writePair(field, rejection.code().label(), rejection.message());
      } else if (value instanceof int[] scores) {
        start(field, IntStream.of(scores).map(CodedOutputStream::computeInt32SizeNoTag).sum());
        for (int score : scores) {
          out.writeInt32NoTag(score);
        }
      } else if (value instanceof KeptField[] kept) {
        for (KeptField one : kept) {
          writePair(field, one.name(), one.text());
        }
      }
    }

    private void writePair(int field, String firstText, String secondText) throws IOException {
      byte[] first = firstText.getBytes(UTF_8);
      byte[] second = secondText.getBytes(UTF_8);
      start(
          field,
          CodedOutputStream.computeByteArraySize(FIRST, first)
              + CodedOutputStream.computeByteArraySize(SECOND, second));
      out.writeByteArray(FIRST, first);
      out.writeByteArray(SECOND, second);
    }

    private void start(int field, int length) throws IOException {
      out.writeTag(field, WireFormat.WIRETYPE_LENGTH_DELIMITED);
      out.writeUInt32NoTag(length);
    }

    private static void run(Step step) {
      try {
        step.run();
      } catch (IOException impossibleInMemory) {
        throw new UncheckedIOException(impossibleInMemory);
      }
    }
  }
}
