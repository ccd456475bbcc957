package io.treegame.format.csv;

import io.treegame.format.spi.Cursor;
import io.treegame.format.spi.Decoder;
import io.treegame.output.Slice;
import io.treegame.query.Field;
import io.treegame.query.Key;
import io.treegame.query.QuerySettings;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The columns of a table and the way it is written, by which it shows a row as an object. */
public record Table(List<Key> columns, char separator, Dialect dialect, QuerySettings settings)
    implements Decoder {
  /** Spark has backslash escapes inside quotes. Postgres's text format has them, and no quotes. */
  public enum Dialect {
    UNDECIDED,
    RFC_4180,
    SPARK,
    POSTGRES
  }

  public static Table fromHeader(Slice line, char separator, QuerySettings settings) {
    CsvRow names = new CsvRow(line, new Table(List.of(), separator, Dialect.UNDECIDED, settings));
    List<Key> columns = new ArrayList<>();
    Set<String> kept = new HashSet<>();
    for (int i = 0; i < names.cells.size(); i++) {
      Key key = Key.of(names.trimmed(i).text(), settings.keep());
      boolean isKeptAgain = key.field() == null && key.keptAs() != null && !kept.add(key.keptAs());
      columns.add(isKeptAgain ? Key.of("", List.of()) : key);
    }
    return new Table(columns, separator, Dialect.UNDECIDED, settings);
  }

  public Table in(Dialect other) {
    return new Table(columns, separator, other, settings);
  }

  public boolean isComplete() {
    return indexOf(Field.ROOT) >= 0 && (indexOf(Field.X) >= 0 || indexOf(Field.MOVES) >= 0);
  }

  public long fieldCount() {
    return Field.ALL.stream().filter(field -> indexOf(field) >= 0).count();
  }

  @Override
  public Cursor open(Slice row) {
    return new RowCursor(new CsvRow(row, this), false);
  }

  /** A list in a string of JSON needs the punctuation that a cell may lack. */
  public Cursor openForJson(Slice row) {
    return new RowCursor(new CsvRow(row, this), true);
  }

  int indexOf(Field field) {
    for (int i = 0; i < columns.size(); i++) {
      if (columns.get(i).field() == field && !columns.get(i).isSlip()) {
        return i;
      }
    }
    return -1;
  }

  /** Returns whether the column holds lists, and the separator also stands inside lists. */
  boolean mayCutList(int column) {
    Field field = column < columns.size() ? columns.get(column).field() : null;
    return (field == Field.ROOT || field == Field.MOVES) && (separator == ',' || separator == ' ');
  }
}
