package io.treegame.query.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.treegame.output.UserText;
import io.treegame.query.outcome.KeptField;
import io.treegame.query.parsed.Field;
import io.treegame.query.parsed.FieldValues;
import io.treegame.query.parsed.InvalidQueryException;
import io.treegame.query.parsed.ParsedQuery;
import io.treegame.query.parsed.Slice;
import io.treegame.query.text.TextQueryParser;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The columns of a table, which say what each cell of a row means. It is immutable. */
public final class Table {
  private static final Pattern ABSENT = Pattern.compile("(?i)null|none|nan|n/?a");
  private static final Pattern BOOLEAN = Pattern.compile("(?i)true|false");

  private static final Pattern JSON_NUMBER = Pattern.compile("-?(?:0|[1-9]\\d*+)(?:\\.\\d++)?");

  /** 3,00 is three with a decimal comma. 3,000 could also be three thousand, and is rejected. */
  private static final Pattern DECIMAL_COMMA = Pattern.compile("\\d++,00?");

  /** The name is the one in {@code query.keep} for a column that is kept, and else the heading. */
  private record Column(String name, @Nullable Field field, boolean isKept) {
    boolean holdsList() {
      return field == Field.ROOT || field == Field.MOVES;
    }
  }

  /**
   * A cell, as the JSON value that it stands for: a string, or else a number, null, true or false.
   */
  private record Value(Column column, Slice content, boolean isString) {
    boolean isNull() {
      return !isString && content.at(0) == 'n';
    }

    String json() {
      return isString ? UserText.jsonString(text()) : text();
    }

    String text() {
      String text = content.text();
      if (text.indexOf('\ufffd') >= 0 && !Slice.of(text).hasSameBytes(content)) {
        throw InvalidQueryException.malformed(
            "the cell under "
                + UserText.excerpt(column.name)
                + " is not UTF-8; save the table as UTF-8");
      }
      return text.indexOf('\r') < 0 ? text : text.replaceAll("\r\n?", "\n");
    }
  }

  private final char separator;
  private final boolean strict;

  private final List<Column> columns = new ArrayList<>();

  private Table(CsvRow headings, char separator, boolean strict, List<String> keep) {
    this.separator = separator;
    this.strict = strict;

    for (Slice heading : headings.cells()) {
      String name = CsvRow.trim(heading).text();
      Optional<String> kept = keep.stream().filter(name::equalsIgnoreCase).findFirst();
      columns.add(new Column(kept.orElse(name), Field.named(name), kept.isPresent()));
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
    return new CsvRow(
        row, separator, column -> column < width() && columns.get(column).holdsList());
  }

  /** The header comes again where files were joined. */
  public boolean isHeaderOrComment(CsvRow row) {
    Slice first = row.cells().get(0);
    return row.cells().size() == 1
        ? first.at(0) == '#' || first.startsWith('/', '/') || first.startsWith('`', '`', '`')
        : isHeader(row);
  }

  /** Parses a row that is whole, and no wider than the table. */
  public void read(Slice row, ParsedQuery query) {
    List<KeptField> kept = new ArrayList<>();
    for (Value value : valuesOf(row)) {
      Field field = value.column.field;
      if (value.column.isKept
          && kept.stream().noneMatch(other -> other.name().equals(value.column.name))) {
        kept.add(new KeptField(value.column.name, value.json(), value.text()));
      }
      if (field == null) {
        query.unknownFields.check(value.column.name, query);
      } else if (!value.isNull() && FieldValues.claim(query, field)) {
        if (field == Field.ROOT) {
          TextQueryParser.readTreeInString(ListCell.withPunctuation(value.content), query);
        } else if (field == Field.MOVES) {
          TextQueryParser.readMovesInString(ListCell.withPunctuation(value.content), query);
        } else {
          // A column named rules may hold someone's own notes, in any encoding.
          FieldValues.set(
              query,
              field,
              field == Field.RULES ? value.content.text() : value.text(),
              value.isString);
        }
      }
    }
    query.kept = List.copyOf(kept);
  }

  /** Returns the row as a JSON query, for a topic. */
  public byte[] toJson(Slice row) {
    StringJoiner json = new StringJoiner(",", "{", "}");
    for (Value value : valuesOf(row)) {
      Column column = value.column;
      String name = column.field == null || column.isKept ? column.name : column.field.label();
      Slice content =
          column.holdsList() && value.isString
              ? ListCell.withPunctuation(value.content)
              : value.content;
      json.add(UserText.jsonString(name) + ":" + new Value(column, content, value.isString).json());
    }
    return json.toString().getBytes(UTF_8);
  }

  /** Returns the cells that matter: fields, kept columns, and those that strictness refuses. */
  private List<Value> valuesOf(Slice row) {
    List<Slice> cells = split(row).cells();
    List<Value> values = new ArrayList<>();
    boolean hasStringLabels = false;
    for (int i = 0; i < Math.min(cells.size(), width()); i++) {
      Column column = columns.get(i);
      Slice cell = CsvRow.trim(cells.get(i));
      if (column.field == null && column.isKept) {
        values.add(new Value(column, cells.get(i), true));
      } else if (cell.length() > 0 && column.field != null) {
        values.add(valueOf(column, cell));
        hasStringLabels |=
            column.field == Field.ROOT && "\"'".indexOf(cell.skipAll("[{ ").at(0)) >= 0;
      } else if (cell.length() > 0 && strict && !column.name.isEmpty()) {
        values.add(new Value(column, Slice.of("null"), false));
      }
    }
    if (!hasStringLabels) {
      values.replaceAll(Table::withOpeningAsNumber);
    }
    return values;
  }

  /** A cell has no type, so 7 under x is the string "7" only if the tree's labels are strings. */
  private static Value withOpeningAsNumber(Value value) {
    Slice cell = value.content;
    boolean isNumber =
        (value.column.field == Field.X || value.column.field == Field.Y)
            && ((cell.at(0) != '0' && cell.skipAll("0123456789").length() == 0)
                || JSON_NUMBER.matcher(cell.text()).matches());
    return isNumber ? new Value(value.column, cell, false) : value;
  }

  private static Value valueOf(Column column, Slice cell) {
    boolean isPlain =
        column.field == Field.ID || cell.at(0) == '[' || cell.skipAll("0123456789").length() == 0;
    if (isPlain) {
      return new Value(column, cell, true);
    }
    String text = cell.limit(32).text();
    if (ABSENT.matcher(text).matches()) {
      return new Value(column, Slice.of("null"), false);
    }
    if (column.field == Field.SCORES && BOOLEAN.matcher(text).matches()) {
      return new Value(column, Slice.of(text.toLowerCase(Locale.ROOT)), false);
    }
    boolean hasDecimalComma =
        !column.holdsList() && cell.length() < 32 && DECIMAL_COMMA.matcher(text).matches();
    return new Value(column, hasDecimalComma ? Slice.of(text.replace(',', '.')) : cell, true);
  }

  private boolean isHeader(CsvRow row) {
    for (int i = 0; i < Math.min(row.cells().size(), width()); i++) {
      if (!CsvRow.trim(row.cells().get(i))
          .limit(4 * columns.get(i).name.length() + 1)
          .text()
          .equalsIgnoreCase(columns.get(i).name)) {
        return false;
      }
    }
    return row.cells().size() == width();
  }

  private boolean has(Field field) {
    return columns.stream().anyMatch(column -> column.field == field);
  }
}
