package io.treegame.format.csv;

import io.treegame.format.spi.Cursor;
import io.treegame.output.Slice;
import io.treegame.query.Kind;
import io.treegame.query.Value;
import java.util.List;

/** Shows the cells of a row as the fields of an object. */
final class RowCursor implements Cursor {
  private final Slice row;
  private final List<Table.Cell> cells;

  /** The object itself is at -1. */
  private int index = -2;

  RowCursor(Slice row, List<Table.Cell> cells) {
    this.row = row;
    this.cells = cells;
  }

  @Override
  public Kind next() {
    return ++index < 0 ? Kind.OBJECT : index < cells.size() ? cells.get(index).kind() : Kind.END;
  }

  @Override
  public Slice name() {
    return Slice.of(cells.get(index).column().name());
  }

  @Override
  public Value value() {
    return Value.of(cells.get(index).kind(), cells.get(index).text());
  }

  @Override
  public Slice listText() {
    return ListCell.withPunctuation(cells.get(index).content());
  }

  @Override
  public Slice consumed() {
    return row;
  }
}
