package io.treegame.format.csv;

import io.treegame.format.spi.Cursor;
import io.treegame.output.Slice;
import io.treegame.query.Field;
import io.treegame.query.InvalidQueryException;
import io.treegame.query.Key;
import io.treegame.query.Kind;
import io.treegame.query.Value;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Shows a row as an object, in which each cell is the JSON value that it stands for. */
final class RowCursor implements Cursor {
  private static final Value NULL = Value.of(Kind.NULL, Slice.EMPTY);
  private static final Pattern ABSENT = Pattern.compile("(?i)null|none|nan|undefined|n/?a|<na>");
  private static final Pattern BOOLEAN = Pattern.compile("(?i)t|true|f|false");

  /** 3,00 is three with a decimal comma. 3,000 could also be three thousand, and is rejected. */
  private static final Pattern NUMBER = Pattern.compile("-?(?:0|[1-9]\\d*+)(?:\\.\\d++|,00?)?");

  private final CsvRow row;
  private final boolean punctuates;
  private int column = -2;
  private Value value = NULL;

  RowCursor(CsvRow row, boolean punctuates) {
    this.row = row;
    this.punctuates = punctuates;
  }

  @Override
  public Kind next() {
    while (++column >= 0 && column < Math.min(row.cells.size(), row.table.columns().size())) {
      Value found = read(row.table.columns().get(column), row.trimmed(column));
      if (found != null) {
        value = found;
        return value.kind();
      }
    }
    return column < 0 ? Kind.OBJECT : Kind.END;
  }

  @Override
  public Slice name() {
    return Slice.of(row.table.columns().get(column).name());
  }

  @Override
  public Value value() {
    if (!value.text().isUtf8()) {
      throw InvalidQueryException.malformed(
          "the cell under " + name().excerpt() + " is not UTF-8; save the table as UTF-8");
    }
    return value;
  }

  @Override
  public Slice listText() {
    return ListCell.withPunctuation(row.trimmed(column));
  }

  /**
   * Returns the value of a cell, or null to leave the cell out. A cell is shown if its column is
   * kept, or is a query's field or a misspelling of one. Under {@code query.strict} any other cell
   * with content is shown too, so that its name is rejected.
   */
  private @Nullable Value read(Key key, Slice cell) {
    Field field = key.field();
    if (field == null && key.keptAs() != null) {
      Slice kept = row.cells.get(column);
      return kept == null ? NULL : Value.of(Kind.STRING, kept);
    } else if (cell.length() > 0 && field != null && (!key.isSlip() || couldFit(field, cell))) {
      return field == Field.ID ? Value.of(Kind.STRING, cell) : typed(field, cell);
    }
    boolean isRefused = row.table.settings().strict() && !key.name().isEmpty();
    return isRefused && cell.length() > 0 ? NULL : null;
  }

  /**
   * Returns whether a cell under a misspelt name, such as "layuot", could be a value of that field.
   * If not, the column is the user's own data, which may be in any encoding and is not read.
   */
  private static boolean couldFit(Field field, Slice cell) {
    return field == Field.MOVES
        ? ListCell.seemsList(cell) && cell.isUtf8()
        : field.choiceNamed(cell.limit(32).text()) != null;
  }

  /**
   * Gives a cell the type that JSON would have for it. Under x and y that depends on the tree in
   * the same row: if its labels are strings, 7 is the string "7", and NA is a label if the tree has
   * it, and otherwise a missing value.
   */
  private Value typed(Field field, Slice cell) {
    boolean isDigits = cell.at(0) != '0' && cell.skipAll("0123456789").length() == 0;
    String text = isDigits || cell.at(0) == '[' || cell.length() > 64 ? "" : cell.text();
    boolean isOpening = field == Field.X || field == Field.Y;
    Slice tree = isOpening ? ListCell.withPunctuation(row.under(Field.ROOT)) : Slice.EMPTY;
    boolean isLabel = "\"'".indexOf(tree.skipAll("[{ ").at(0)) >= 0;
    if (cell.at(0) > '9' && ABSENT.matcher(text).matches()) {
      String labels = ListCell.charsOf(isLabel ? tree : Slice.EMPTY).replace('"', '\'');
      return labels.contains("'" + text + "'") ? Value.of(Kind.STRING, cell) : NULL;
    } else if (field == Field.ROOT || field == Field.MOVES) {
      return Value.of(Kind.STRING, punctuates ? listText() : cell);
    } else if (field == Field.SCORES && BOOLEAN.matcher(text).matches()) {
      return Value.of(Kind.WORD, Slice.of(String.valueOf("tT".indexOf(cell.at(0)) >= 0)));
    }
    boolean isNumber = !isLabel && (isDigits || NUMBER.matcher(text).matches());
    Slice meaning = isNumber && !isDigits ? Slice.of(text.replace(',', '.')) : cell;
    return Value.of(isNumber && isOpening ? Kind.WORD : Kind.STRING, meaning);
  }
}
