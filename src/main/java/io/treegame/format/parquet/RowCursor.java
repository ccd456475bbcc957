package io.treegame.format.parquet;

import io.treegame.format.parquet.Node.Shape;
import io.treegame.format.spi.Cursor;
import io.treegame.output.Slice;
import io.treegame.query.Kind;
import io.treegame.query.Value;
import io.treegame.query.Values;
import org.jspecify.annotations.Nullable;

/** Puts a row together from its columns, and shows it as an object. */
final class RowCursor implements Cursor {
  private static final Value NULL = Value.of(Kind.NULL, Slice.EMPTY);
  private static final Value OBJECT = Value.of(Kind.OBJECT, Slice.EMPTY);

  /** A struct, a list or a map that has been entered and not yet left. */
  private static final class Open {
    final Node node;
    final @Nullable Open outer;
    int childrenRead;

    Open(Node node, @Nullable Open outer) {
      this.node = node;
      this.outer = outer;
    }
  }

  private final Node row;
  private final Cells[] columns;
  private final Scalar[] scalars;
  private @Nullable Open open;
  private Slice name = Slice.EMPTY;
  private Value value = NULL;

  RowCursor(Node row, Cells[] columns, Scalar[] scalars) {
    this.row = row;
    this.columns = columns;
    this.scalars = scalars;
  }

  @Override
  public Kind next() {
    if (open == null) {
      return read(row);
    }
    Node node = open.node;
    int index = open.childrenRead++;
    if (node.shape() == Shape.STRUCT ? index == node.children().size() : !hasItem(node, index)) {
      open = open.outer;
      return Kind.END;
    }
    if (node.shape() == Shape.STRUCT) {
      name = node.child(index).name();
      return read(node.child(index));
    }
    if (node.shape() == Shape.MAP) {
      name = read(node.child(0)) == Kind.INTEGER ? Slice.of("" + value.integer()) : value.text();
      return read(node.child(1));
    }
    return read(node.child(0));
  }

  @Override
  public Slice name() {
    return name;
  }

  @Override
  public Value value() {
    return value;
  }

  @Override
  public void readRun(@Nullable Values into) {
    if (into == null || open == null) {
      return;
    }
    Node list = open.node;
    Cells cells = columns[list.first()];
    // A list that is in no other list has all the entries of the row.
    if (list.repetition() == 1
        && list.child(0).shape() == Shape.SCALAR
        && scalars[list.first()] instanceof Numbers.Whole
        && cells.definition() > list.level()
        && cells.readSmallNumbers(into)) {
      open.childrenRead++;
    }
  }

  private boolean hasItem(Node list, int index) {
    return index == 0
        ? !skipsBelow(list.level() + 1, list)
        : columns[list.first()].repetition() == list.repetition();
  }

  private Kind read(Node node) {
    if (node.level() > 0 && skipsBelow(node.level(), node)) {
      value = NULL;
    } else if (node.shape() == Shape.SCALAR) {
      value = columns[node.first()].read(scalars[node.first()]);
    } else {
      open = new Open(node, open);
      value = node.shape() == Shape.LIST ? Value.LIST : OBJECT;
    }
    return value.kind();
  }

  /** If the node is not there at this level, moves past the entry that says so in each column. */
  private boolean skipsBelow(int level, Node node) {
    boolean isAbsent = columns[node.first()].definition() < level;
    for (int leaf = node.first(); isAbsent && leaf < node.end(); leaf++) {
      columns[leaf].skipEmpty(node.outerLists());
    }
    return isAbsent;
  }
}
