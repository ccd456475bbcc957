package io.treegame.batch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.treegame.query.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.io.JsonStringEncoder;

/**
 * Turns the rows under a CSV header into JSON queries. Cells hold one byte a character, so a column
 * that is skipped may be in any encoding.
 */
final class Table {
  static final int MAX_ROW_LINES = 1000;
  private static final int MAX_HEADER_BYTES = 1 << 16;

  private final char separator;
  private final List<String> header;
  private final List<@Nullable Field> columns = new ArrayList<>();
  private final int limit;
  private final CsvRow splitter;

  // The lines of a row whose quoted cell is still open, and how far they have been followed.
  private final List<String> waiting = new ArrayList<>();
  private long firstLine;
  private int rowLines;
  private long rowBytes;
  private boolean inQuotes;

  private Table(char separator, CsvRow splitter, List<String> header, int limit) {
    this.separator = separator;
    this.splitter = splitter;
    this.header = header;
    this.limit = limit;
    header.forEach(heading -> columns.add(Field.named(trim(heading))));
  }

  /** Returns the table that this line is the header of, if it is one. */
  static @Nullable Table under(byte[] bytes, int from, int to, int limit) {
    String line =
        to - from > MAX_HEADER_BYTES ? "" : new String(bytes, from, to - from, ISO_8859_1);
    String lower = line.toLowerCase(Locale.ROOT);
    for (char separator : new char[] {',', ';', '\t'}) {
      if (line.indexOf(separator) >= 0 && (lower.contains("root") || lower.contains("tree"))) {
        CsvRow splitter = new CsvRow(separator);
        List<String> cells = splitter.split(line);
        Table table = new Table(separator, splitter, cells == null ? List.of() : cells, limit);
        if (table.columns.contains(Field.ROOT) && table.columns.contains(Field.X)) {
          return table;
        }
      }
    }
    return null;
  }

  void addLine(byte[] bytes, int from, int to, long line, Chunk chunk) {
    if (to - from > limit) {
      finish(chunk);
      chunk.add(bytes, from, to, line);
      return;
    }
    firstLine = waiting.isEmpty() ? line : firstLine;
    waiting.add(new String(bytes, from, to - from, ISO_8859_1));
    takeRows(false, chunk);
  }

  void finish(Chunk chunk) {
    takeRows(true, chunk);
  }

  /** A row with broken quotes costs its first line, and the lines that it took are read again. */
  private void takeRows(boolean noMoreLines, Chunk chunk) {
    while (!waiting.isEmpty()) {
      while (rowLines < waiting.size() && (rowLines == 0 || inQuotes)) {
        rowBytes += waiting.get(rowLines).length();
        followQuotes(waiting.get(rowLines++));
      }
      if (inQuotes && !noMoreLines && rowLines < MAX_ROW_LINES && rowBytes <= limit) {
        return;
      }
      List<String> cells =
          inQuotes ? null : splitter.split(String.join("\n", waiting.subList(0, rowLines)));
      if (cells == null) {
        chunk.addFault("a quote in this row is not closed where its cell ends", firstLine);
      } else if (!isFiller(cells)) {
        addQuery(joinUnquotedTree(cells), firstLine, chunk);
      }
      int taken = cells == null ? 1 : rowLines;
      waiting.subList(0, taken).clear();
      firstLine += taken;
      rowLines = 0;
      rowBytes = 0;
      inQuotes = false;
    }
  }

  private boolean isFiller(List<String> cells) {
    return cells.stream().allMatch(cell -> trim(cell).isEmpty())
        || cells.equals(header)
        || (cells.size() == 1 && cells.get(0).matches("(?s)(#|//|```).*"));
  }

  private void addQuery(List<String> cells, long line, Chunk chunk) {
    StringBuilder json = new StringBuilder();
    for (int i = 0; i < cells.size(); i++) {
      String cell = trim(cells.get(i));
      if (i >= columns.size() && !cell.isEmpty()) {
        // The cells may have slipped, and x would then be read from the wrong one.
        chunk.addFault(
            "the row has more cells than the header's "
                + columns.size()
                + "; quote a cell that holds the separator",
            line);
        return;
      }
      Field field = i < columns.size() ? columns.get(i) : null;
      if (field != null && !cell.isEmpty()) {
        json.append(json.isEmpty() ? "\"" : ",\"").append(field.label()).append("\":");
        appendValue(field, cell, json);
      }
    }
    byte[] query = json.insert(0, '{').append('}').toString().getBytes(ISO_8859_1);
    chunk.add(query, 0, query.length, line);
  }

  private void appendValue(Field field, String cell, StringBuilder json) {
    if (field != Field.ID && cell.matches("(?i)null|none|nan|n/?a")) {
      json.append("null");
    } else if (field == Field.SCORES && cell.matches("(?i)true|false")) {
      json.append(cell.toLowerCase(Locale.ROOT));
    } else {
      // 3,00 is three in much of the world. 3,000 could be three thousand, and is left to fail.
      String value = field != Field.ID && cell.matches("\\d+,00?") ? cell.replace(',', '.') : cell;
      JsonStringEncoder.getInstance().quoteAsString(value, json.append('"'));
      json.append('"');
    }
  }

  /** People type a,[1,2,3],1 without quotes, and the brackets leave only one reading. */
  private List<String> joinUnquotedTree(List<String> cells) {
    int first = columns.indexOf(Field.ROOT);
    if (separator == ',' && first < cells.size() && cells.get(first).matches("[\\[{][^,\\]}]*")) {
      for (int last = first + 1; last < cells.size(); last++) {
        if (cells.get(last).endsWith("]") || cells.get(last).endsWith("}")) {
          cells.set(first, String.join(",", cells.subList(first, last + 1)));
          cells.subList(first + 1, last + 1).clear();
          break;
        }
      }
    }
    return cells;
  }

  /** A quote opens a cell only at its start; elsewhere it is an inch mark. */
  private void followQuotes(String line) {
    boolean mayOpen = true;
    for (int at = 0; at < line.length(); at++) {
      char next = line.charAt(at);
      if (next == '"' && (inQuotes || mayOpen)) {
        inQuotes = !inQuotes;
        mayOpen = true;
      } else {
        mayOpen = next == separator || (mayOpen && next == ' ');
      }
    }
  }

  /** Also takes off the UTF-8 bytes of a non-breaking space or a byte order mark. */
  private static String trim(String cell) {
    String text = cell.strip();
    boolean padded =
        text.startsWith("\302\240") || text.endsWith("\302\240") || text.startsWith("\357\273\277");
    return padded ? text.replaceAll("^(\302\240|\357\273\277)|\302\240$", "").strip() : text;
  }
}
