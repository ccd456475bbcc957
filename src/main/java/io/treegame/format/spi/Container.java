package io.treegame.format.spi;

import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A binary file that has its own schema, and a query in each row. One thread reads it at a time.
 */
public interface Container {
  /** Returns the next rows, or null after the last one. It fails if the file is damaged. */
  @Nullable Rows next() throws IOException;

  /** Returns how many bytes of the file are done, if it is not read as a stream. */
  default long bytesRead() {
    return 0;
  }

  /**
   * Returns the type of each kept field that the schema has, by its name in {@code query.keep}. A
   * type is written as in a Parquet schema, such as {@code optional int32 kept (DATE);}.
   */
  Map<String, String> keptTypes();

  /** At least one row. One thread decodes them, while another may already read the next ones. */
  interface Rows {
    int count();

    /** Returns about how much of the heap they take. */
    int byteCount();

    /**
     * Returns a cursor before a row, and fails as a {@link Cursor} does. The rows are opened in
     * order. One may be opened again, and its cursor may be left before its end.
     */
    Cursor open(int index);
  }
}
