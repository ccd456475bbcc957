package io.treegame.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.treegame.format.spi.Cursor;
import io.treegame.format.spi.Decoder;
import io.treegame.format.text.Tokenizer;
import io.treegame.format.text.Tokenizer.Token;
import io.treegame.output.Slice;
import io.treegame.output.UserText;
import io.treegame.query.Field;
import io.treegame.query.InvalidQueryException;
import io.treegame.query.Key;
import io.treegame.query.Kind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The columns of a table, by which it shows a row as an object. It is immutable. */
public final class Table implements Decoder {
  private static final Pattern ABSENT = Pattern.compile("(?i)null|none|nan|n/?a");
  private static final Pattern BOOLEAN = Pattern.compile("(?i)true|false");

  private static final Pattern JSON_NUMBER = Pattern.compile("-?(?:0|[1-9]\\d*+)(?:\\.\\d++)?");

  /** 3,00 is three with a decimal comma. 3,000 could also be three thousand, and is rejected. */
  private static final Pattern DECIMAL_COMMA = Pattern.compile("\\d++,00?");

  /** A cell that could be the list of a column whose name is a slip for moves. */
  private static final Pattern LIST = Pattern.compile("[\\[{\"']|array\\(|-?\\d[\\d.]*+[ ,]");

  /** A cell, as the JSON value that it stands for: a string, a word such as 7 or true, or null. */
  record Cell(Key column, Slice content, Kind kind) {
    boolean isOpening() {
      return column.field() == Field.X || column.field() == Field.Y;
    }

    boolean holdsList() {
      return kind == Kind.STRING && Table.holdsList(column);
    }

    Slice text() {
      if (!content.isUtf8()) {
        throw InvalidQueryException.malformed(
            "the cell under "
                + UserText.excerpt(column.name())
                + " is not UTF-8; save the table as UTF-8");
      }
      return CsvRow.replace(content, '\r', '\n');
    }
  }

  private final char separator;
  private final boolean strict;

  private final List<Key> columns = new ArrayList<>();
  private final Set<Integer> keptAgain = new HashSet<>();

  private Table(CsvRow headings, char separator, boolean strict, List<String> keep) {
    this.separator = separator;
    this.strict = strict;

    Set<String> kept = new HashSet<>();
    for (Slice heading : headings.cells()) {
      Key key = Key.of(CsvRow.trim(heading).text(), keep);
      if (key.field() == null && key.keptAs() != null && !kept.add(key.keptAs())) {
        keptAgain.add(columns.size());
      }
      columns.add(key);
    }
  }

  /**
   * Returns a table if the line is a header with columns for root and for x or moves, or else null.
   */
  public static @Nullable Table fromHeader(Slice line, boolean strict, List<String> keep) {
    for (char separator : new char[] {',', ';', '\t'}) {
      CsvRow headings = new CsvRow(line, separator, column -> false);
      Table table = new Table(headings, separator, strict, keep);
      if (headings.isWhole()
          && table.has(Field.ROOT)
          && (table.has(Field.X) || table.has(Field.MOVES))) {
        return table;
      }
    }
    return null;
  }

  public int width() {
    return columns.size();
  }

  public CsvRow split(Slice row) {
    return new CsvRow(row, separator, column -> column < width() && holdsList(columns.get(column)));
  }

  /** The header comes again where files were joined. */
  public boolean isHeaderOrComment(CsvRow row) {
    Slice first = row.cells().get(0);
    return row.cells().size() == 1
        ? first.at(0) == '#' || first.startsWith('/', '/') || first.startsWith('`', '`', '`')
        : isHeader(row);
  }

  /** Opens a row that is whole, and no wider than the table. */
  @Override
  public Cursor open(Slice row) {
    return new RowCursor(row, cellsOf(row));
  }

  /** Returns the row as a JSON query, for a topic. */
  public byte[] toJson(Slice row) {
    StringJoiner json = new StringJoiner(",", "{", "}");
    for (Cell cell : cellsOf(row)) {
      Key key = cell.column;
      String name =
          Objects.requireNonNullElse(
              key.keptAs(), key.field() == null || key.isSlip() ? key.name() : key.field().label());
      Slice content = cell.holdsList() ? ListCell.withPunctuation(cell.content) : cell.content;
      String text = new Cell(key, content, cell.kind).text().text();
      json.add(
          UserText.jsonString(name)
              + ":"
              + switch (cell.kind) {
                case STRING -> UserText.jsonString(text);
                case NULL -> "null";
                default -> text;
              });
    }
    return json.toString().getBytes(UTF_8);
  }

  /**
   * Returns the cells that matter: fields and their slips, kept ones, and those strictness refuses.
   */
  private List<Cell> cellsOf(Slice row) {
    List<Slice> contents = split(row).cells();
    List<Cell> cells = new ArrayList<>();
    Slice stringLabels = null;
    for (int i = 0; i < Math.min(contents.size(), width()); i++) {
      Key column = columns.get(i);
      Field field = column.field();
      Slice cell = CsvRow.trim(contents.get(i));
      if (field == null && column.keptAs() != null) {
        if (!keptAgain.contains(i)) {
          cells.add(new Cell(column, contents.get(i), Kind.STRING));
        }
      } else if (cell.length() > 0
          && field != null
          && (!column.isSlip() || couldFit(field, cell))) {
        cells.add(typed(column, cell));
        boolean hasStrings = "\"'".indexOf(cell.skipAll("[{ ").at(0)) >= 0;
        stringLabels = field == Field.ROOT && hasStrings ? cell : stringLabels;
      } else if (cell.length() > 0 && strict && !column.name().isEmpty()) {
        cells.add(new Cell(column, Slice.EMPTY, Kind.NULL));
      }
    }
    if (stringLabels == null) {
      cells.replaceAll(Table::withOpeningAsNumber);
    } else if (cells.stream().anyMatch(cell -> cell.isOpening() && cell.kind == Kind.NULL)) {
      readAsLabels(cells, stringLabels);
    }
    return cells;
  }

  /** NA under x or y is a missing value, unless the tree has a node of that name. */
  private static void readAsLabels(List<Cell> cells, Slice tree) {
    Set<String> labels = new HashSet<>();
    for (Tokenizer tokens = new Tokenizer(tree); tokens.token() != Token.END; tokens.advance()) {
      if (tokens.token() == Token.QUOTED && ABSENT.matcher(tokens.text()).matches()) {
        labels.add(tokens.text());
      }
    }
    cells.replaceAll(
        cell ->
            cell.isOpening() && labels.contains(cell.content.limit(32).text())
                ? new Cell(cell.column, cell.content, Kind.STRING)
                : cell);
  }

  /**
   * Any other cell under a slip is the user's own, which may be in any encoding and is not sent.
   */
  private static boolean couldFit(Field field, Slice cell) {
    String start = cell.limit(32).text();
    return field == Field.MOVES
        ? LIST.matcher(start).lookingAt() && cell.isUtf8()
        : field.choiceNamed(start.strip()) != null;
  }

  /** A cell has no type, so 7 under x is the string "7" only if the tree's labels are strings. */
  private static Cell withOpeningAsNumber(Cell cell) {
    Slice content = cell.content;
    boolean isNumber =
        cell.isOpening()
            && ((content.at(0) != '0' && content.skipAll("0123456789").length() == 0)
                || (content.length() < 64 && JSON_NUMBER.matcher(content.text()).matches()));
    return isNumber ? new Cell(cell.column, content, Kind.WORD) : cell;
  }

  private static Cell typed(Key column, Slice cell) {
    if (column.field() == Field.ID
        || cell.at(0) == '['
        || cell.skipAll("0123456789").length() == 0) {
      return new Cell(column, cell, Kind.STRING);
    }
    String text = cell.limit(32).text();
    if (ABSENT.matcher(text).matches()) {
      return new Cell(column, cell, Kind.NULL);
    }
    if (column.field() == Field.SCORES && BOOLEAN.matcher(text).matches()) {
      return new Cell(column, Slice.of(text.toLowerCase(Locale.ROOT)), Kind.WORD);
    }
    boolean hasDecimalComma =
        !holdsList(column) && cell.length() < 32 && DECIMAL_COMMA.matcher(text).matches();
    return new Cell(column, hasDecimalComma ? Slice.of(text.replace(',', '.')) : cell, Kind.STRING);
  }

  private static boolean holdsList(Key column) {
    return column.field() == Field.ROOT || column.field() == Field.MOVES;
  }

  private boolean isHeader(CsvRow row) {
    for (int i = 0; i < Math.min(row.cells().size(), width()); i++) {
      if (!CsvRow.trim(row.cells().get(i))
          .limit(4 * columns.get(i).name().length() + 1)
          .text()
          .equalsIgnoreCase(columns.get(i).name())) {
        return false;
      }
    }
    return row.cells().size() == width();
  }

  private boolean has(Field field) {
    return columns.stream().anyMatch(column -> column.field() == field && !column.isSlip());
  }
}
