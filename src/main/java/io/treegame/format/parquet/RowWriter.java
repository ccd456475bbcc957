package io.treegame.format.parquet;

import static io.treegame.format.parquet.Scalar.requireFit;

import io.treegame.format.json.JsonCopy;
import io.treegame.format.parquet.Node.Shape;
import io.treegame.format.parquet.Scalar.Stored;
import io.treegame.format.spi.Cursor;
import io.treegame.output.Slice;
import io.treegame.query.Kind;
import io.treegame.query.MemoryLimit;
import io.treegame.query.Value;
import java.util.BitSet;
import java.util.List;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/**
 * Takes values apart into the entries of columns, as the reverse of {@link RowCursor}. It throws an
 * unchecked exception if a value does not fit its column's type.
 */
final class RowWriter {
  private final MessageType schema;
  private final Node row;
  private final List<Scalar> scalars;
  private final @Nullable ColumnWriteStore store;
  private final List<ColumnWriter> columns;
  private final MemoryLimit unlimited = new MemoryLimit(MemoryLimit.NONE);
  private final BitSet written = new BitSet();

  /** Without a store, it only checks that the values fit. */
  RowWriter(MessageType schema, @Nullable ColumnWriteStore store) {
    this.schema = schema;
    this.store = store;
    row = Node.of(schema);
    scalars = schema.getColumns().stream().map(leaf -> Scalar.of(leaf.getPrimitiveType())).toList();
    columns =
        store == null
            ? List.of()
            : schema.getColumns().stream().map(store::getColumnWriter).toList();
  }

  MessageType schema() {
    return schema;
  }

  /** Writes the cursor's value, which has this kind, as one field of the row. */
  void writeColumn(int index, Cursor from, Kind kind) {
    written.set(index);
    write(row.child(index), from, kind, 0);
  }

  /** Ends the row, with null in the fields that were not written. */
  void endRow() {
    fillUp(row, written, 0);
    written.clear();
    if (store != null) {
      store.endRecord();
    }
  }

  private void write(Node node, Cursor from, Kind kind, int repetition) {
    if (kind == Kind.NULL) {
      writeNull(node, repetition);
    } else if (node.shape() == Shape.SCALAR) {
      requireFit(!kind.isContainer() || scalars.get(node.first()) instanceof Scalar.Text);
      Value value =
          kind.isContainer() ? Scalar.string(JsonCopy.of(from, kind, unlimited)) : from.value();
      writeScalar(node, value, repetition);
    } else if (node.shape() == Shape.STRUCT) {
      requireFit(kind == Kind.OBJECT);
      writeFields(node, from, repetition);
    } else {
      requireFit(kind == (node.shape() == Shape.MAP ? Kind.OBJECT : Kind.LIST));
      writeItems(node, from, repetition);
    }
  }

  private void writeFields(Node struct, Cursor from, int repetition) {
    BitSet fields = new BitSet();
    for (Kind kind; (kind = from.next()) != Kind.END; ) {
      int index = struct.type().asGroupType().getFieldIndex(from.name().text());
      requireFit(!fields.get(index));
      fields.set(index);
      write(struct.child(index), from, kind, repetition);
    }
    fillUp(struct, fields, repetition);
  }

  private void writeItems(Node list, Cursor from, int repetition) {
    Kind kind = from.next();
    if (kind == Kind.END) {
      writeEmpty(list, repetition, list.level());
    }
    for (int next = repetition; kind != Kind.END; kind = from.next(), next = list.repetition()) {
      if (list.shape() == Shape.MAP) {
        writeScalar(list.child(0), keyOf(list.child(0), from.name()), next);
      }
      write(list.child(list.children().size() - 1), from, kind, next);
    }
  }

  /** JSON has every key as a string, whatever its type. */
  private Value keyOf(Node key, Slice name) {
    Scalar scalar = scalars.get(key.first());
    boolean isWord = scalar instanceof Numbers || scalar instanceof Scalar.Flag;
    return Value.of(isWord ? Kind.WORD : Kind.STRING, name);
  }

  private void fillUp(Node struct, BitSet fields, int repetition) {
    int count = struct.children().size();
    for (int index = fields.nextClearBit(0);
        index < count;
        index = fields.nextClearBit(index + 1)) {
      writeNull(struct.child(index), repetition);
    }
  }

  /** A list in the oldest shape, which is just a repeated field, can be empty but never null. */
  private void writeNull(Node node, int repetition) {
    boolean isOptional = node.type().isRepetition(Type.Repetition.OPTIONAL);
    requireFit(
        isOptional || (node.shape() == Shape.LIST && node.child(0).type().equals(node.type())));
    writeEmpty(node, repetition, isOptional ? node.level() - 1 : node.level());
  }

  private void writeEmpty(Node node, int repetition, int definition) {
    for (int leaf = node.first(); store != null && leaf < node.end(); leaf++) {
      columns.get(leaf).writeNull(repetition, definition);
    }
  }

  private void writeScalar(Node leaf, Value value, int repetition) {
    Stored stored = scalars.get(leaf.first()).store(value);
    if (store == null) {
      return;
    }
    ColumnWriter column = columns.get(leaf.first());
    long bits = stored.bits();
    int level = leaf.level();
    switch (leaf.type().asPrimitiveType().getPrimitiveTypeName()) {
      case BOOLEAN -> column.write(bits != 0, repetition, level);
      case INT32 -> column.write((int) bits, repetition, level);
      case INT64 -> column.write(bits, repetition, level);
      case FLOAT -> column.write(Float.intBitsToFloat((int) bits), repetition, level);
      case DOUBLE -> column.write(Double.longBitsToDouble(bits), repetition, level);
      default ->
          column.write(Binary.fromConstantByteArray(stored.bytes().bytes()), repetition, level);
    }
  }
}
