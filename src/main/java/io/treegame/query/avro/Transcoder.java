package io.treegame.query.avro;

import static io.treegame.query.avro.Projection.BATCH;
import static io.treegame.query.avro.Projection.COPIED;
import static io.treegame.query.avro.Projection.SKIPPED;
import static io.treegame.query.avro.Projection.TOP;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.treegame.query.outcome.ErrorCode;
import io.treegame.query.parsed.InvalidQueryException;
import io.treegame.query.parsed.Transcoded;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamWriteConstraints;
import tools.jackson.core.json.JsonFactory;

/**
 * Walks one Avro record along its schema, and writes it as JSON. It keeps its own stack, because a
 * tree of nested nodes can be deeper than a thread's.
 */
final class Transcoder {
  private static final int MAX_DEPTH = 10_000;

  // Nulls and records take no bytes, so a few bytes can stand for any number of values. This budget
  // is far above what real schemas need, and keeps the time linear in the size of the record.
  private static final int VALUES_PER_BYTE = 16;
  private static final int SPARE_VALUES = 2 * MAX_DEPTH;

  private static final JsonFactory JSON =
      JsonFactory.builder()
          .streamWriteConstraints(
              StreamWriteConstraints.builder().maxNestingDepth(Integer.MAX_VALUE).build())
          .build();

  /** A record, an array or a map that has been entered and not yet left. */
  private static final class Container {
    final Schema schema;
    final int place;

    /** How many fields of the record, or items of the current block, are still to be read. */
    int left;

    Container(Schema schema, int place, int left) {
      this.schema = schema;
      this.place = place;
      this.left = left;
    }
  }

  /** Refuses to grow beyond a limit. The generator writes only whole buffers to it. */
  private static final class LimitedBuffer extends ByteArrayOutputStream {
    private final int limit;

    LimitedBuffer(int limit) {
      this.limit = limit;
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) {
      if (length > limit - count) {
        throw tooLarge("is, as JSON, over the limit of " + limit + " bytes (query.max.bytes)");
      }
      super.write(bytes, offset, length);
    }
  }

  private final Projection projection;
  private final Datum datum;
  private final JsonGenerator json;
  private final Deque<Container> open = new ArrayDeque<>();
  private final IntStream.Builder batchBounds = IntStream.builder();
  private long valuesLeft;

  private Transcoder(Projection projection, Datum datum, JsonGenerator json) {
    this.projection = projection;
    this.datum = datum;
    this.json = json;
    this.valuesLeft = SPARE_VALUES + (long) VALUES_PER_BYTE * (datum.to - datum.from);
  }

  static Transcoded transcode(Schema writer, Projection projection, Datum datum, int maxJsonBytes) {
    LimitedBuffer out = new LimitedBuffer(maxJsonBytes);
    int[] batchBounds;
    try (JsonGenerator json = JSON.createGenerator(ObjectWriteContext.empty(), out)) {
      Transcoder transcoder = new Transcoder(projection, datum, json);
      transcoder.readTop(datum.readBranch(writer));
      datum.expectEnd();
      batchBounds = transcoder.batchBounds.build().toArray();
    } catch (EOFException end) {
      throw Datum.cutOff();
    } catch (IOException badVarint) {
      throw datum.broken("a number has too many bytes");
    }
    return new TranscodedRecord(out.toByteArray(), datum.bytes, datum.from, datum.to, batchBounds);
  }

  private void readTop(Schema top) throws IOException {
    Schema.Field batch = projection.batchField(top);
    if (batch == null) {
      read(top, top.getType() == Schema.Type.ARRAY ? BATCH : TOP);
      return;
    }
    for (Schema.Field field : top.getFields()) {
      Schema branch = datum.readBranch(field.schema());
      if (field.pos() != batch.pos()) {
        read(branch, SKIPPED);
      } else if (branch.getType() == Schema.Type.ARRAY) {
        read(branch, BATCH);
      } else {
        // An optional array that is absent leaves a record without a query, not an empty batch.
        json.writeStartObject().writeName(field.name());
        read(branch, COPIED);
        json.writeEndObject();
      }
    }
  }

  /** Reads a value with all that it holds. */
  private void read(Schema schema, int place) throws IOException {
    enter(schema, place);
    while (!open.isEmpty()) {
      Container container = open.element();
      if (container.schema.getType() == Schema.Type.RECORD) {
        nextField(container);
      } else {
        nextItem(container);
      }
    }
  }

  private void nextField(Container record) throws IOException {
    if (record.left == 0) {
      leave();
      return;
    }
    var fields = record.schema.getFields();
    Schema.Field field = fields.get(fields.size() - record.left--);
    int place = projection.placeOfField(field.name(), record.place);
    if (place != SKIPPED) {
      json.writeName(field.name());
    }
    enter(field.schema(), place);
  }

  private void nextItem(Container items) throws IOException {
    markIfBatch(items);
    if (items.left == 0) {
      items.left = datum.readCount();
    }
    markIfBatch(items);
    if (items.left-- == 0) {
      leave();
    } else if (items.schema.getType() == Schema.Type.ARRAY) {
      enter(items.schema.getElementType(), items.place == BATCH ? TOP : items.place);
    } else {
      int key = datum.skipString();
      if (items.place != SKIPPED) {
        json.writeName(new String(datum.bytes, key, datum.position() - key, UTF_8));
      }
      enter(items.schema.getValueType(), items.place);
    }
  }

  private void markIfBatch(Container items) {
    if (items.place == BATCH) {
      batchBounds.add(datum.position());
    }
  }

  /** Reads a scalar, or opens a container. */
  private void enter(Schema declared, int place) throws IOException {
    if (valuesLeft-- == 0) {
      throw datum.broken("the record has far more values than bytes");
    }
    Schema schema = datum.readBranch(declared);
    switch (schema.getType()) {
      case RECORD ->
          push(schema, projection.placeOfRecord(schema, place), schema.getFields().size());
      case ARRAY, MAP -> push(schema, place >= TOP ? COPIED : place, 0);
      default -> {
        if (place == SKIPPED) {
          skipScalar(schema);
        } else {
          copyScalar(schema);
        }
      }
    }
  }

  private void push(Schema schema, int place, int left) {
    if (open.size() == MAX_DEPTH) {
      throw tooLarge("is nested deeper than the limit of 10,000 levels");
    }
    open.push(new Container(schema, place, left));
    if (place == SKIPPED) {
      return;
    }
    if (schema.getType() == Schema.Type.ARRAY) {
      json.writeStartArray();
    } else {
      json.writeStartObject();
    }
  }

  private void leave() {
    Container container = open.pop();
    if (container.place == SKIPPED) {
      return;
    }
    if (container.schema.getType() == Schema.Type.ARRAY) {
      json.writeEndArray();
    } else {
      json.writeEndObject();
    }
  }

  private void copyScalar(Schema schema) throws IOException {
    switch (schema.getType()) {
      case BOOLEAN -> json.writeBoolean(datum.readBoolean());
      case INT, LONG -> json.writeNumber(datum.decoder.readLong());
      case FLOAT -> writeReal(Float.toString(datum.decoder.readFloat()));
      case DOUBLE -> writeReal(Double.toString(datum.decoder.readDouble()));
      case ENUM -> json.writeString(datum.readChoice(schema.getEnumSymbols(), "enum"));
      case STRING -> writeText(datum.skipString());
      case BYTES -> writeBytes(datum.skipBytes());
      case FIXED -> writeBytes(datum.skip(schema.getFixedSize()));
      default -> json.writeNull();
    }
  }

  private void skipScalar(Schema schema) throws IOException {
    switch (schema.getType()) {
      case BOOLEAN -> datum.readBoolean();
      case INT, LONG -> datum.decoder.readLong();
      case FLOAT -> datum.skip(Float.BYTES);
      case DOUBLE -> datum.skip(Double.BYTES);
      case ENUM -> datum.readChoice(schema.getEnumSymbols(), "enum");
      case STRING -> datum.skipString();
      case BYTES -> datum.skipBytes();
      case FIXED -> datum.skip(schema.getFixedSize());
      default -> datum.decoder.readNull();
    }
  }

  private void writeReal(String number) {
    switch (number) {
      case "NaN" -> json.writeNull();
      case "Infinity", "-Infinity" -> json.writeString(number);
      default -> json.writeNumber(number);
    }
  }

  private void writeBytes(int start) {
    if (datum.isUtf8Since(start)) {
      writeText(start);
    } else {
      json.writeBinary(datum.bytes, start, datum.position() - start);
    }
  }

  private void writeText(int start) {
    json.writeUTF8String(datum.bytes, start, datum.position() - start);
  }

  private static InvalidQueryException tooLarge(String what) {
    return new InvalidQueryException(ErrorCode.TOO_LARGE, "the Avro record " + what);
  }
}
