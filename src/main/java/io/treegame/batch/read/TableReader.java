package io.treegame.batch.read;

import io.treegame.format.csv.CsvRow;
import io.treegame.format.csv.Table;
import io.treegame.output.ByteBuilder;
import io.treegame.output.Slice;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads the rows under a table's header. */
final class TableReader implements FormatReader {
  private static final int MAX_ROW_LINES = 1000;

  private final Lines lines;
  private final Table table;
  private long emptyRows;

  /**
   * The last line known to leave an open quote open. It saves splitting such lines again and again.
   */
  private long stillOpenThrough;

  TableReader(Lines lines, Table table) {
    this.lines = lines;
    this.table = table;
  }

  long emptyRows() {
    return emptyRows;
  }

  @Override
  public void readNext(Chunk chunk) throws IOException {
    long number = lines.number();
    Slice line = lines.peek();
    chunk.setTable(table);
    if (line.length() > lines.maxQueryBytes) {
      chunk.add(line, number);
    } else {
      CsvRow row = table.split(line);
      add(row.endsInQuotes() ? joinLines() : row, number, chunk);
    }
    lines.nextLine();
  }

  private void add(@Nullable CsvRow row, long number, Chunk chunk) {
    if (row == null || !row.isWhole()) {
      chunk.addFault("a quote in this row is not closed where its cell ends", number);
    } else if (row.width() == 0) {
      emptyRows++;
    } else if (row.width() > table.width()) {
      // An unquoted separator may have shifted the cells, so x could come from the wrong column.
      chunk.addFault(
          "the row has more cells than the header's "
              + table.width()
              + "; quote a cell that holds the separator",
          number);
    } else if (!table.isHeaderOrComment(row)) {
      chunk.add(row.text(), number);
    }
  }

  /**
   * Reads a row whose quoted cell holds line breaks. If its quotes turn out to be wrong, returns
   * null and goes back to its first line, so that the other lines are read as rows of their own.
   */
  private @Nullable CsvRow joinLines() throws IOException {
    lines.mark();
    boolean inQuotes = true;
    for (int count = 1; inQuotes && count < MAX_ROW_LINES && fits() && lines.hasMore(); count++) {
      lines.nextLine();
      Slice line = lines.peek();
      if (lines.number() > stillOpenThrough) {
        byte[] reopened = new ByteBuilder().add('"').add(line.toArray()).toArray();
        inQuotes = table.split(Slice.of(reopened)).endsInQuotes();
        stillOpenThrough = lines.number() - (inQuotes ? 0 : 1);
      }
    }
    CsvRow row = inQuotes || !fits() ? null : table.split(lines.sinceMark());
    if (row != null && row.isWhole()) {
      lines.unmark();
      return row;
    }
    lines.reset();
    return null;
  }

  private boolean fits() {
    return lines.sinceMark().length() <= lines.maxQueryBytes;
  }
}
