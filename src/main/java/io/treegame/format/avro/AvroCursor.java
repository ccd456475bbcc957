package io.treegame.format.avro;

import io.treegame.format.spi.Cursor;
import io.treegame.query.Kind;
import io.treegame.query.Slice;
import io.treegame.query.Values;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Walks an Avro value along its schema. Its stack is its own, as nested nodes can be very deep. */
final class AvroCursor implements Cursor {
  private static final List<Slice> BOOLEANS = List.of(Slice.of("false"), Slice.of("true"));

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

  private final Datum datum;
  private final Deque<Container> open = new ArrayDeque<>();

  /** The schema of this value, or at first of the whole. */
  private Schema schema;

  private @Nullable String fieldName;
  private Slice key = Slice.EMPTY;
  private Slice bytes = Slice.EMPTY;
  private long integer;

  AvroCursor(Datum datum, Schema schema) {
    this.datum = datum;
    this.schema = schema;
  }

  @Override
  public Kind next() {
    Container container = open.peek();
    if (container == null) {
      return read(schema);
    }
    Schema.Type type = container.schema.getType();
    if (container.left == 0
        && (type == Schema.Type.RECORD || (container.left = datum.readCount()) == 0)) {
      open.pop();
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

  @Override
  public Slice name() {
    return fieldName == null ? key : Slice.of(fieldName);
  }

  @Override
  public long integer() {
    return integer;
  }

  @Override
  public Slice text() {
    return isBinary() ? LogicalTypes.textOf(bytes, schema) : bytes;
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
  public void readNumbers(@Nullable Values into) {
    Container array = open.element();
    Schema items = array.schema.getElementType();
    List<Schema> branches = items.isUnion() ? items.getTypes() : List.of(items);
    int numbers = -1;
    int nulls = -1;
    for (int branch = 0; branch < branches.size(); branch++) {
      Schema.Type type = branches.get(branch).getType();
      numbers = type == Schema.Type.INT || type == Schema.Type.LONG ? branch : numbers;
      nulls = type == Schema.Type.NULL ? branch : nulls;
    }
    int start = datum.at;
    array.left = numbers < 0 ? 0 : datum.readCount();
    for (; array.left > 0; array.left--, start = datum.at) {
      start = datum.at;
      int branch = items.isUnion() ? datum.readIndex(branches.size(), "union") : 0;
      if (branch == numbers) {
        long number = datum.readLong();
        if (into != null) {
          into.add(into.entryFor(number));
        }
      } else if (branch != nulls) {
        break;
      } else if (into != null) {
        into.addGap();
      }
    }
    datum.at = start;
  }

  private Kind read(Schema declared) {
    schema = datum.readBranch(declared);
    return switch (schema.getType()) {
      case RECORD, MAP, ARRAY -> {
        if (open.size() == MAX_DEPTH) {
          throw Cursor.tooDeep();
        }
        open.push(new Container(schema));
        yield schema.getType() == Schema.Type.ARRAY ? Kind.LIST : Kind.OBJECT;
      }
      case INT, LONG -> {
        integer = datum.readLong();
        yield Kind.INTEGER;
      }
      case BOOLEAN -> {
        int value = datum.read(1).at(0);
        if (value > 1) {
          throw datum.broken("a boolean is neither 0 nor 1");
        }
        yield scalar(Kind.WORD, BOOLEANS.get(value));
      }
      case FLOAT ->
          real(Float.toString(LogicalTypes.littleEndian(datum.read(Float.BYTES)).getFloat()));
      case DOUBLE ->
          real(Double.toString(LogicalTypes.littleEndian(datum.read(Double.BYTES)).getDouble()));
      case ENUM -> {
        List<String> symbols = schema.getEnumSymbols();
        yield scalar(Kind.STRING, Slice.of(symbols.get(datum.readIndex(symbols.size(), "enum"))));
      }
      case STRING -> scalar(Kind.STRING, datum.readString());
      case BYTES -> scalar(LogicalTypes.kindOf(schema), datum.readBytes());
      case FIXED -> scalar(LogicalTypes.kindOf(schema), datum.read(schema.getFixedSize()));
      case NULL, UNION -> Kind.NULL;
    };
  }

  private Kind real(String number) {
    Kind kind =
        number.equals("NaN") ? Kind.NULL : number.endsWith("Infinity") ? Kind.STRING : Kind.WORD;
    return scalar(kind, Slice.of(number));
  }

  private Kind scalar(Kind kind, Slice content) {
    bytes = content;
    return kind;
  }

  private boolean isBinary() {
    return schema.getType() == Schema.Type.BYTES || schema.getType() == Schema.Type.FIXED;
  }
}
