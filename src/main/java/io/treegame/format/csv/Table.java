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

/**
 * The columns of a table, its separator and its dialect. As a decoder, it shows the bytes of one
 * row as an object with a field for each column.
 */
public record Table(List<Key> columns, char separator, Dialect dialect, QuerySettings settings)
    implements Decoder {
  /**
   * How a table escapes special characters. RFC 4180 doubles a quote inside quotes, and Spark puts
   * a backslash before it. Postgres's text format has backslash escapes and no quotes.
   *
   * <p>A table is UNDECIDED until one of its rows shows the dialect, and until then a backslash is
   * just a backslash. The choice never depends on later rows, so that the rows on a pipe can be
   * answered as they arrive.
   */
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

  /** Returns whether the columns are enough for a query: root, and x or moves. */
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

  /**
   * Opens a row that is to be copied as JSON. Its lists get the brackets and commas that a cell may
   * lack, because a list in a JSON string needs them.
   */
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
