package io.treegame.format.parquet;

import io.treegame.format.spi.Container;
import io.treegame.format.spi.Cursor;
import io.treegame.output.UserText;
import io.treegame.query.QuerySettings;
import java.io.EOFException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/** The rows of a Parquet file. It holds the footer, and one page of each column that is needed. */
public final class ParquetFile implements Container {
  private static final int MAX_ROWS = 8192;

  private final long fileBytes;
  private final int maxRowBytes;
  private final Projection projection;
  private final List<ColumnDescriptor> columns;
  private final List<PageReader> pages;
  private final Node row;
  private final Scalar[] scalars;
  private final Iterator<RowGroup> groups;
  private final long rowsInFile;

  private final List<ColumnReader> readers = new ArrayList<>();
  private long leftInGroup;
  private final AtomicLong rowsRead = new AtomicLong();

  /**
   * Reads the footer. A row that has more than {@code maxRowBytes} in one column will be rejected
   * as {@code too_large}.
   */
  public ParquetFile(FileChannel file, QuerySettings settings, int maxRowBytes) throws IOException {
    this.maxRowBytes = maxRowBytes;
    fileBytes = file.size();
    try {
      Footer footer = Footer.read(file);
      groups = footer.groups().iterator();
      rowsInFile = footer.groups().stream().mapToLong(group -> group.num_rows).sum();
      projection = new Projection(footer.schema(), settings);
      columns = projection.schema().getColumns();
      pages = columns.stream().map(column -> new PageReader(file, column)).toList();
      row = Node.of(projection.schema());
      scalars =
          columns.stream()
              .map(column -> Scalar.of(column.getPrimitiveType()))
              .toArray(Scalar[]::new);
    } catch (IOException | RuntimeException | StackOverflowError failure) {
      throw unreadable(failure);
    }
  }

  @Override
  public @Nullable Rows next() throws IOException {
    try {
      while (leftInGroup == 0) {
        for (ColumnReader reader : readers) {
          requireRows(reader.prepare(1) == 0);
        }
        readers.clear();
        if (!groups.hasNext()) {
          return null;
        }
        open(groups.next());
      }
      int count = (int) Math.min(MAX_ROWS, leftInGroup);
      for (ColumnReader reader : readers) {
        count = reader.prepare(count);
        requireRows(count > 0);
      }
      leftInGroup -= count;
      return take(count);
    } catch (IOException | RuntimeException failure) {
      throw unreadable(failure);
    }
  }

  @Override
  public long bytesRead() {
    return Math.round(fileBytes * (rowsRead.get() + 1.0) / (rowsInFile + 1));
  }

  @Override
  public Map<String, String> keptTypes() {
    return projection.keptTypes();
  }

  private void open(RowGroup group) throws IOException {
    Map<List<String>, ColumnMetaData> chunks = new HashMap<>();
    for (ColumnChunk chunk : group.columns) {
      if (chunks.put(chunk.meta_data.path_in_schema, chunk.meta_data) != null) {
        throw new UnsupportedOperationException(
            "has two columns named " + String.join(".", chunk.meta_data.path_in_schema));
      }
    }
    for (int i = 0; i < columns.size(); i++) {
      ColumnMetaData chunk = chunks.get(List.of(columns.get(i).getPath()));
      pages.get(i).open(Objects.requireNonNull(chunk, "a row group lacks a column"));
      readers.add(new ColumnReader(pages.get(i), columns.get(i), chunk.num_values, maxRowBytes));
    }
    leftInGroup = group.num_rows;
  }

  private Rows take(int count) {
    Cells[] cells = readers.stream().map(reader -> reader.take(count)).toArray(Cells[]::new);
    long bytes = 0;
    for (Cells column : cells) {
      bytes += column.bytes();
    }
    rowsRead.addAndGet(count);
    return new DecodedRows(cells, count, (int) Math.min(Integer.MAX_VALUE, bytes));
  }

  private static void requireRows(boolean isRight) throws IOException {
    if (!isRight) {
      throw new IOException("a column has another number of rows than the footer says");
    }
  }

  /** The libraries report damage with many kinds of exceptions. */
  private static IOException unreadable(Throwable failure) {
    String cause = failure instanceof EOFException ? null : failure.getMessage();
    if (failure instanceof UnsupportedOperationException && cause != null) {
      return new IOException("the Parquet file " + UserText.shortened(cause, 200), failure);
    }
    String detail = cause == null ? "" : ": " + UserText.shortened(cause, 120);
    return new IOException("the Parquet file is damaged or cut off" + detail, failure);
  }

  private final class DecodedRows implements Rows {
    private final Cells[] cells;
    private final int count;
    private final int byteCount;
    private int current = -1;

    DecodedRows(Cells[] cells, int count, int byteCount) {
      this.cells = cells;
      this.count = count;
      this.byteCount = byteCount;
    }

    @Override
    public int count() {
      return count;
    }

    @Override
    public int byteCount() {
      return byteCount;
    }

    @Override
    public Cursor open(int index) {
      for (Cells column : cells) {
        for (int at = current; at < index; at++) {
          column.nextRow();
        }
        column.rewind();
      }
      current = index;
      return new RowCursor(row, cells, scalars);
    }
  }
}
