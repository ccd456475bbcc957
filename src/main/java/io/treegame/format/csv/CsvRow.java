package io.treegame.format.csv;

import io.treegame.format.csv.Table.Dialect;
import io.treegame.output.Slice;
import io.treegame.query.Field;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One row, split into cells. A cell is a view of the row's bytes, so a tree is never decoded or
 * copied, and a column that is not used may be in any encoding.
 */
public final class CsvRow {
  /** More cells than a header can have. The split ends there, which bounds the memory. */
  private static final int MAX_CELLS = 1 << 16;

  public final Slice text;
  final Table table;
  final List<@Nullable Slice> cells = new ArrayList<>(); // A database's \N is null.
  private boolean isWhole = true;
  private boolean endsInQuotes;
  private boolean hasEscapes;

  /**
   * Splits the row. If a cell's opening quote is not closed at the end of that cell, the quote is
   * read as text, and the row is not {@link #isWhole whole}.
   */
  public CsvRow(Slice text, Table table) {
    this.text = text;
    this.table = table;
    int at = text.startsWith(0xEF, 0xBB, 0xBF) ? 3 : 0;
    for (; at <= text.length() && cells.size() < MAX_CELLS; at++) {
      at = isPadding(at) ? at : text.at(at) == '"' ? readQuoted(at) : readUnquoted(at);
    }
  }

  /** Returns whether every quoted cell has its closing quote where the cell ends. */
  public boolean isWhole() {
    return isWhole;
  }

  /** Returns whether the text ends inside a quoted cell, which may go on in the next line. */
  public boolean endsInQuotes() {
    return endsInQuotes;
  }

  /** Returns the number of cells, without the empty ones at the end. */
  public int width() {
    int width = cells.size();
    while (width > 0 && width < MAX_CELLS && trimmed(width - 1).length() == 0) {
      width--;
    }
    return width;
  }

  /** Returns whether it is whole and has one cell for each column, as every program writes it. */
  public boolean isExact() {
    return isWhole() && cells.size() == table.columns().size();
  }

  /**
   * Returns whether this looks like a row by itself: it has a list under root, and an x, moves or a
   * cell for every column.
   */
  public boolean hasQuery() {
    boolean hasMove = under(Field.X).length() + under(Field.MOVES).length() > 0;
    return (hasMove || cells.size() >= table.columns().size())
        && ListCell.seemsList(under(Field.ROOT));
  }

  /**
   * Returns whether this could be a complete row with a stray quote, and not the first line of a
   * row that goes on: it has a cell for every column, and a list somewhere or a number under x.
   */
  public boolean mayBeDamagedRow() {
    boolean hasList = text.indexOf('[', 0) < text.length();
    return cells.size() >= table.columns().size()
        && (hasList || Character.isDigit(under(Field.X).at(0)));
  }

  /**
   * Returns whether the row is a single cell that is a comment, a Markdown code fence, or the
   * {@code \.} with which Postgres may end its rows.
   */
  public boolean isComment() {
    return cells.size() == 1 && trimmed(0).limit(3).text().matches("(?s)(#|//|```).*|\\\\\\.");
  }

  /**
   * Returns whether the dialects could differ on this row, because of its quotes or backslashes.
   */
  public boolean mayShowDialect() {
    return !isWhole || hasEscapes || text.indexOf('\\', 0) < text.length();
  }

  /**
   * Returns whether the row has tabs and a mark of Postgres's text format: a {@code \N}, or a tree
   * in braces beside a quote that is not closed, since that format quotes no cell.
   */
  public boolean seemsFromPostgres() {
    boolean needsNoQuotes = !isWhole() && under(Field.ROOT).at(0) == '{';
    return table.separator() == '\t' && (cells.contains(null) || needsNoQuotes);
  }

  /** Returns a cell without white space, a non-breaking space or a byte order mark around it. */
  Slice trimmed(int column) {
    Slice cell = column >= 0 && column < cells.size() ? cells.get(column) : null;
    Slice rest = cell == null ? Slice.EMPTY : cell.strip();
    rest = rest.skip(rest.startsWith(0xC2, 0xA0) ? 2 : rest.startsWith(0xEF, 0xBB, 0xBF) ? 3 : 0);
    int last = Math.max(0, rest.length() - 2);
    return (rest.skip(last).startsWith(0xC2, 0xA0) ? rest.limit(last) : rest).strip();
  }

  Slice under(Field field) {
    return trimmed(table.indexOf(field));
  }

  private int readQuoted(int quote) {
    char escape = table.dialect() == Dialect.SPARK ? '\\' : '"';
    int end = text.limit(text.indexOf('"', quote + 1)).indexOf(escape, quote + 1);
    while (text.at(end) == escape && (escape != '"' || text.at(end + 1) == '"')) {
      hasEscapes = true;
      for (end += 2; end < text.length() && text.at(end) != '"' && text.at(end) != escape; ) {
        end++;
      }
    }
    int next = text.indexOf(table.separator(), Math.min(end + 1, text.length()));
    if (end >= text.length() || text.limit(next).skip(end + 1).strip().length() > 0) {
      endsInQuotes |= isWhole && end >= text.length();
      isWhole = false;
      return readUnquoted(quote);
    }
    Slice cell = text.limit(end).skip(quote + 1);
    cells.add(hasEscapes ? unescape(cell, escape, "\"" + escape) : cell);
    return next;
  }

  private int readUnquoted(int start) {
    int end = text.indexOf(table.separator(), start);
    // People type a,[1,2,3],1 without quotes, and the brackets make that unambiguous.
    if ((text.at(start) == '[' || text.at(start) == '{') && table.mayCutList(cells.size())) {
      int close = text.limit(text.indexOf(']', start)).indexOf('}', start);
      end = close < text.length() ? text.indexOf(table.separator(), close) : end;
    }
    int last = end;
    while (last > start && isPadding(last - 1)) {
      last--;
    }
    Slice cell = text.limit(last).skip(start);
    Slice meaning = table.dialect() == Dialect.POSTGRES ? unescape(cell, '\\', "\\bfnrtv") : cell;
    cells.add(cell.is("\\N") ? null : meaning);
    return end;
  }

  /**
   * Returns a copy without the escape character wherever one of the {@code codes} follows it. The
   * codes b, f, n, r, t and v stand for control characters, as in C.
   */
  private static Slice unescape(Slice cell, char escape, String codes) {
    byte[] copy = new byte[cell.length()];
    int length = 0;
    for (int at = 0; at < cell.length(); at++) {
      boolean isEscape = cell.at(at) == escape && codes.indexOf(cell.at(at + 1)) >= 0;
      int letter = isEscape ? "bfnrtv".indexOf(cell.at(++at)) : -1;
      copy[length++] = (byte) (letter < 0 ? cell.at(at) : "\b\f\n\r\t\13".charAt(letter));
    }
    return new Slice(copy, 0, length);
  }

  /**
   * Returns whether the byte is a space or a control character, such as the Ctrl-Z that ends a file
   * from DOS. These are dropped around a cell.
   */
  private boolean isPadding(int at) {
    return at < text.length() && text.at(at) <= ' ' && text.at(at) != table.separator();
  }
}
