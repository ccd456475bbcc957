package io.treegame.format.parquet;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.apache.commons.io.output.CountingOutputStream;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.io.DelegatingPositionOutputStream;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** Writes a Parquet file to a stream, with one row group in memory at a time. */
final class RowGroupWriter {
  /**
   * The size of a row group's results as JSON, which bounds what they take in memory. It does not
   * depend on the heap, so that the same results always give the same bytes.
   */
  private static final long GROUP_BYTES = 16 << 20;

  private record Group(ColumnChunkPageWriteStore pages, ColumnWriteStore columns, RowWriter rows) {}

  private final MessageType schema;
  private final ParquetProperties properties = ParquetProperties.builder().build();
  private final ParquetFileWriter file;
  private @Nullable Group group;
  private long rows;
  private long bytes;

  RowGroupWriter(OutputStream stream, MessageType schema) throws IOException {
    this.schema = schema;
    // Closing the buffer flushes it.
    OutputStream buffered = new BufferedOutputStream(CloseShieldOutputStream.wrap(stream));
    OutputFile output = new StreamFile(new CountingOutputStream(buffered));
    file =
        new ParquetFileWriter(
            output, schema, ParquetFileWriter.Mode.CREATE, GROUP_BYTES, 0, null, properties);
    file.start();
  }

  /** Returns the writer of the next row's columns. */
  RowWriter rows() {
    if (group == null) {
      var pages =
          new ColumnChunkPageWriteStore(
              new Codecs.SnappyCompressor(),
              schema,
              properties.getAllocator(),
              properties.getColumnIndexTruncateLength());
      ColumnWriteStore columns = properties.newColumnWriteStore(schema, pages);
      group = new Group(pages, columns, new RowWriter(schema, columns));
    }
    return group.rows;
  }

  void endRow(int jsonBytes) throws IOException {
    rows().endRow();
    rows++;
    bytes += jsonBytes;
    if (bytes >= GROUP_BYTES) {
      endGroup();
    }
  }

  /** Writes the footer, and leaves the stream open. */
  void finish() throws IOException {
    endGroup();
    file.end(Map.of());
  }

  private void endGroup() throws IOException {
    if (group != null) {
      file.startBlock(rows);
      group.columns.flush();
      group.pages.flushToFileWriter(file);
      file.endBlock();
      group = null;
      rows = bytes = 0;
    }
  }

  private record StreamFile(CountingOutputStream stream) implements OutputFile {
    @Override
    public PositionOutputStream create(long blockBytes) {
      return new DelegatingPositionOutputStream(stream) {
        @Override
        public long getPos() {
          return StreamFile.this.stream.getByteCount();
        }
      };
    }

    @Override
    public PositionOutputStream createOrOverwrite(long blockBytes) {
      return create(blockBytes);
    }

    @Override
    public boolean supportsBlockSize() {
      return false;
    }

    @Override
    public long defaultBlockSize() {
      return 0;
    }
  }
}
