package io.treegame.format.csv;

import io.treegame.output.Slice;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * One row, split into cells by the rules of RFC 4180. A cell is a view of the row's bytes, so a
 * tree is never decoded or copied, and a column that is not used may be in any encoding.
 */
public final class CsvRow {
  /** More cells than a header can have. Those after it share one place, which bounds the memory. */
  private static final int MAX_CELLS = 1 << 16;

  private final Slice text;
  private final char separator;
  private final List<Slice> cells = new ArrayList<>();
  private int width;
  private boolean endsInQuotes;
  private boolean isWhole;

  /** Splits the text. {@code holdsList} tells the columns whose brackets count like quotes. */
  CsvRow(Slice text, char separator, IntPredicate holdsList) {
    this.text = text;
    this.separator = separator;
    for (int at = 0; at >= 0 && !isWhole; at++) {
      while (isPadding(at)) {
        at++;
      }
      at = text.at(at) == '"' ? readQuoted(at + 1) : readUnquoted(at, holdsList.test(cells.size()));
      if (at < 0) {
        return;
      }
      isWhole = at == text.length();
    }
  }

  public Slice text() {
    return text;
  }

  /** Returns whether all quotes are closed, each at the end of its cell. */
  public boolean isWhole() {
    return isWhole;
  }

  /** Returns whether the last cell goes on in the next line. */
  public boolean endsInQuotes() {
    return endsInQuotes;
  }

  /** Returns the number of cells, without the empty ones at the end. */
  public int width() {
    return width;
  }

  List<Slice> cells() {
    return cells;
  }

  /** Drops white space, and also a non-breaking space or a byte order mark. */
  static Slice trim(Slice cell) {
    Slice rest = cell.strip();
    if (rest.at(0) >= 0xC2) {
      rest =
          rest.skip(rest.startsWith(0xC2, 0xA0) ? 2 : rest.startsWith(0xEF, 0xBB, 0xBF) ? 3 : 0)
              .strip();
    }
    int last = rest.length() - 2;
    return last >= 0 && rest.at(last) == 0xC2 && rest.at(last + 1) == 0xA0
        ? rest.limit(last).strip()
        : rest;
  }

  /**
   * Replaces each {@code first} by {@code second}, and drops a {@code second} that follows it. That
   * turns "" into ", and both CR and CRLF into LF. A cell can be huge, so it makes only one copy.
   */
  static Slice replace(Slice cell, char first, char second) {
    if (cell.indexOf(first, 0) == cell.length()) {
      return cell;
    }
    byte[] copy = new byte[cell.length()];
    int length = 0;
    for (int at = 0; at < cell.length(); at++) {
      boolean isFirst = cell.at(at) == first;
      copy[length++] = (byte) (isFirst ? second : cell.at(at));
      at += isFirst && cell.at(at + 1) == second ? 1 : 0;
    }
    return new Slice(copy, 0, length);
  }

  /** Returns where the separator after the cell is, or -1 if the quotes are wrong. */
  private int readQuoted(int start) {
    int end = text.indexOf('"', start);
    boolean hasDoubledQuote = false;
    for (; text.at(end + 1) == '"'; end = text.indexOf('"', end + 2)) {
      hasDoubledQuote = true;
    }
    endsInQuotes = end == text.length();
    int next = text.indexOf(separator, Math.min(end + 1, text.length()));
    if (endsInQuotes || text.limit(next).skip(end + 1).strip().length() > 0) {
      return -1;
    }
    Slice cell = text.limit(end).skip(start);
    add(hasDoubledQuote ? replace(cell, '"', '"') : cell);
    return next;
  }

  private int readUnquoted(int start, boolean holdsList) {
    int end = text.indexOf(separator, start);
    // People type a,[1,2,3],1 without quotes, and the brackets make that unambiguous.
    if (holdsList && separator == ',' && (text.at(start) == '[' || text.at(start) == '{')) {
      int close = text.indexOf(']', start);
      close = text.limit(close).indexOf('}', start);
      end = close < text.length() ? text.indexOf(separator, close) : end;
    }
    int last = end;
    while (last > start && isPadding(last - 1)) {
      last--;
    }
    add(text.limit(last).skip(start));
    return end;
  }

  /** Control characters around a cell count too, such as the Ctrl-Z that ends a file from DOS. */
  private boolean isPadding(int at) {
    return at < text.length() && text.at(at) <= ' ' && text.at(at) != separator;
  }

  private void add(Slice cell) {
    if (cells.size() <= MAX_CELLS) {
      cells.add(cell);
    }
    width = trim(cell).length() > 0 ? cells.size() : width;
  }
}
