package io.treegame.format.avro;

import io.treegame.format.spi.Cursor;
import io.treegame.output.Slice;
import io.treegame.query.Kind;
import io.treegame.query.Value;
import io.treegame.query.Values;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Walks an Avro value along its schema. It keeps a stack in place of recursing, because nested
 * nodes can be very deep.
 *
 * <p>Records and maps are objects, and an enum is the name of its symbol. {@link LogicalTypes} says
 * what bytes are.
 */
final class AvroCursor implements Cursor {
  /** A record, an array or a map that has been entered and not yet left. */
  private static final class Container {
    final Schema schema;

    /** How many fields of the record, or items of the current block, are still to be read. */
    int left;

    Container(Schema schema) {
      this.schema = schema;
      left = schema.getType() == Schema.Type.RECORD ? schema.getFields().size() : 0;
    }
  }

  final Datum datum;
  private final Deque<Container> open = new ArrayDeque<>();

  /** The schema of this value, or at first of the whole. */
  private Schema schema;

  private @Nullable String fieldName;
  private Slice key = Slice.EMPTY;
  private Value value = Value.LIST;
  private boolean isDone;

  AvroCursor(Datum datum, Schema schema) {
    this.datum = datum;
    this.schema = schema;
  }

  @Override
  public Kind next() {
    Container container = open.peek();
    if (container == null) {
      Kind kind = read(schema);
      isDone = open.isEmpty();
      return kind;
    }
    Schema.Type type = container.schema.getType();
    if (container.left == 0
        && (type == Schema.Type.RECORD || (container.left = datum.readCount()) == 0)) {
      open.pop();
      isDone = open.isEmpty();
      return Kind.END;
    }
    int left = container.left--;
    fieldName = null;
    if (type == Schema.Type.RECORD) {
      List<Schema.Field> fields = container.schema.getFields();
      Schema.Field field = fields.get(fields.size() - left);
      fieldName = field.name();
      return read(field.schema());
    }
    key = type == Schema.Type.MAP ? datum.readString() : key;
    return read(
        type == Schema.Type.MAP
            ? container.schema.getValueType()
            : container.schema.getElementType());
  }

  /** Returns whether the whole value has been read. */
  boolean isDone() {
    return isDone;
  }

  @Override
  public Slice name() {
    return fieldName == null ? key : FieldNames.bytesOf(fieldName);
  }

  @Override
  public Value value() {
    boolean isBinary =
        schema.getType() == Schema.Type.BYTES || schema.getType() == Schema.Type.FIXED;
    return isBinary ? Value.of(value.kind(), LogicalTypes.textOf(value.text(), schema)) : value;
  }

  @Override
  public Slice consumed() {
    return datum.record.limit(datum.at - datum.record.from());
  }

  @Override
  public void expectEnd() {
    datum.expectEnd();
  }

  /** Reads the first block, which for nearly every writer is the whole array. */
  @Override
  public void readRun(@Nullable Values into) {
    Container array = open.element();
    Schema items = array.schema.getElementType();
    boolean hasRuns = EntryRun.fits(items);
    int unread = datum.at;
    for (array.left = datum.readCount(); array.left > 0; array.left--, unread = datum.at) {
      array.left -= hasRuns && into != null ? EntryRun.read(datum, array.left, into) : 0;
      unread = datum.at;
      Schema.Type type = datum.readBranch(items).getType();
      if (type == Schema.Type.LONG || type == Schema.Type.INT) {
        long number = datum.readLong();
        if (into != null) {
          into.add(Value.of(number));
        }
      } else if (type != Schema.Type.NULL) {
        break;
      } else if (into != null) {
        into.addGap();
      }
    }
    datum.at = unread;
  }

  private Kind read(Schema declared) {
    schema = datum.readBranch(declared);
    value =
        switch (schema.getType()) {
          case RECORD, MAP -> enter(Kind.OBJECT);
          case ARRAY -> enter(Kind.LIST);
          case INT, LONG -> Value.of(datum.readLong());
          case BOOLEAN -> Value.of(Kind.WORD, Slice.of(String.valueOf(datum.readBoolean())));
          case FLOAT -> Value.ofReal(datum.read(Float.BYTES).littleEndian().getFloat());
          case DOUBLE -> Value.ofReal(datum.read(Double.BYTES).littleEndian().getDouble());
          case ENUM ->
              Value.of(Kind.STRING, Slice.of(datum.readOneOf(schema.getEnumSymbols(), "enum")));
          case STRING -> Value.of(Kind.STRING, datum.readString());
          case BYTES -> Value.of(LogicalTypes.kindOf(schema), datum.readBytes());
          case FIXED -> Value.of(LogicalTypes.kindOf(schema), datum.read(schema.getFixedSize()));
          case NULL, UNION -> Value.of(Kind.NULL, Slice.EMPTY);
        };
    return value.kind();
  }

  private Value enter(Kind kind) {
    if (open.size() == MAX_DEPTH) {
      throw Cursor.tooDeep();
    }
    open.push(new Container(schema));
    return Value.of(kind, Slice.EMPTY);
  }
}
