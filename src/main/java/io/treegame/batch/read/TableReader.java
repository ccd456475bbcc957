package io.treegame.batch.read;

import io.treegame.format.csv.CsvRow;
import io.treegame.format.csv.Table;
import io.treegame.format.csv.Table.Dialect;
import io.treegame.output.ByteBuilder;
import io.treegame.output.Slice;
import java.io.IOException;

/** Reads the rows under a table's header, and the tables that follow it where files were joined. */
final class TableReader implements FormatReader {
  private static final int MAX_ROW_LINES = 1000;

  private final Lines lines;
  private final Headers headers;
  private Table table;
  private long emptyRows;

  /** The last line that has been searched for the closing quote of a cell. */
  private long searchedTo;

  TableReader(Lines lines, Headers headers, Table table) {
    this.lines = lines;
    this.headers = headers;
    this.table = table;
  }

  long emptyRows() {
    return emptyRows;
  }

  @Override
  public void readNext(Chunk chunk) throws IOException {
    long number = lines.number();
    if (lines.peek().length() > lines.maxQueryBytes) {
      chunk.add(lines.peek(), number);
    } else {
      // No line is searched for the closing quotes of two rows, which keeps the time linear.
      add(readInDialect(number < searchedTo ? 1 : MAX_ROW_LINES), number, chunk);
    }
    lines.nextLine();
  }

  private void add(CsvRow row, long number, Chunk chunk) {
    boolean isWhole = row.isWhole() || table.dialect() == Dialect.POSTGRES;
    boolean fits = isWhole && row.width() <= table.columns().size();
    if (!(row.isWhole() && fits && row.hasQuery()) && skips(row)) {
      return;
    }
    if (!table.isComplete()) {
      chunk.addFault("the last header lacks root or x, or has no line of its own", number);
    } else if (!isWhole) {
      chunk.addFault("a quote in this row is not closed where its cell ends", number);
    } else if (!fits) {
      // An unquoted separator may have shifted the cells, so x could come from the wrong column.
      chunk.addFault("the row has more cells than the header; quote those with separators", number);
    } else {
      chunk.add(row.text, number, table);
    }
  }

  /**
   * Returns whether the row is to be skipped, because it is empty, a comment or a good header. A
   * line that names two or more fields counts as a header, and starts a new table.
   */
  private boolean skips(CsvRow row) {
    emptyRows += row.width() == 0 ? 1 : 0;
    if (row.width() == 0 || row.isComment() || headers.isSeparatorLine(row.text)) {
      return true;
    }
    Table next = headers.read(row.text);
    if (next.fieldCount() > 1) {
      // If a file without a final line break was joined to the next, this line is a row and a
      // header in one. The columns are then unknown, so an empty header is used, which rejects the
      // rows up to the next good one.
      table = row.hasQuery() ? headers.read(Slice.EMPTY) : next;
    }
    return next.isComplete() && table.isComplete();
  }

  /**
   * Reads the next row, and fixes the table's dialect if this row shows it: only one of RFC 4180
   * and Spark's dialect can read it, or it has the signs of Postgres. Later rows are never
   * consulted, so that rows on a pipe are answered as they arrive. Until the dialect is known, a
   * backslash is an ordinary character.
   */
  private CsvRow readInDialect(int maxLines) throws IOException {
    lines.mark();
    CsvRow row = read(table, maxLines);
    if (table.dialect() == Dialect.UNDECIDED && row.mayShowDialect()) {
      if (row.isExact() != reread(table.in(Dialect.SPARK), maxLines).isExact()) {
        table = table.in(row.isExact() ? Dialect.RFC_4180 : Dialect.SPARK);
      } else if (reread(table, 1).seemsFromPostgres()) {
        table = table.in(Dialect.POSTGRES);
      }
      row = reread(table, maxLines);
    }
    lines.unmark();
    return row;
  }

  private CsvRow reread(Table as, int maxLines) throws IOException {
    lines.reset();
    lines.mark();
    return read(as, maxLines);
  }

  /**
   * Reads a row, whose quoted cells may hold line breaks. If its quotes are wrong or would swallow
   * another row, it returns just the first line, and the others are read by themselves.
   */
  private CsvRow read(Table as, int maxLines) throws IOException {
    CsvRow rest = new CsvRow(lines.peek(), as);
    if (!rest.endsInQuotes() || maxLines == 1) {
      return rest;
    }
    ByteBuilder joined = new ByteBuilder().add(rest.text);
    // The last line of a real multi-line cell may look like a row by itself. That is accepted only
    // if the first line does not look like one too.
    boolean mayEndInRow = !rest.hasQuery() && !rest.mayBeDamagedRow();
    for (int count = 1; rest.endsInQuotes() && count < maxLines && lines.hasMore(); count++) {
      lines.nextLine();
      searchedTo = Math.max(searchedTo, lines.number());
      Slice line = lines.peek();
      rest = new CsvRow(Slice.of(new ByteBuilder().add('"').add(line).toArray()), as);
      boolean isRow = new CsvRow(line, as).hasQuery();
      if ((isRow && !(mayEndInRow && line.indexOf('"', 0) < line.length()))
          || headers.read(line).isComplete()
          || line.length() >= lines.maxQueryBytes - joined.length()) {
        break;
      }
      mayEndInRow &= !isRow;
      joined.add('\n').add(line);
      if (rest.isWhole()) {
        return new CsvRow(new Slice(joined.array(), 0, joined.length()), as);
      }
    }
    return reread(as, 1);
  }
}
