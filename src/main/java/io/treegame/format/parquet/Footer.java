package io.treegame.format.parquet;

import io.treegame.output.Slice;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.List;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;
import org.apache.parquet.schema.MessageType;

/** The end of a Parquet file, which has its schema and says where its columns are. */
record Footer(MessageType schema, List<RowGroup> groups) {
  /** A file starts and ends with these four bytes. Before the last ones is the footer's length. */
  private static final String MAGIC = "PAR1";

  private static final int TAIL_BYTES = 8;

  static Footer read(FileChannel file) throws IOException {
    DataInputStream tail = from(file, Math.max(0, file.size() - TAIL_BYTES));
    int length = Integer.reverseBytes(tail.readInt());
    long start = file.size() - TAIL_BYTES - length;
    if (!Slice.of(tail.readAllBytes()).is(MAGIC) || length < 0 || start < 0) {
      throw new IOException("it does not end in a footer");
    }
    // With the length as its limit, a damaged count cannot ask for more memory than the file has.
    FileMetaData footer = Util.readFileMetaData(from(file, start), length);
    if (footer.isSetEncryption_algorithm()) {
      throw new UnsupportedOperationException("is encrypted");
    }
    refuseJoined(file, start, footer.row_groups);
    return new Footer(Schemas.of(footer.schema), footer.row_groups);
  }

  /**
   * Rejects several files that were joined with {@code cat}. Only the last one's footer would be
   * read, its offsets would point into the first file, and the other rows would be lost.
   *
   * <p>Where two files meet, the bytes are PAR1PAR1. That can only be within the first n bytes,
   * where n is how much of the file the footer's columns do not account for. In a sound file that
   * is just a few indexes, so the search is short.
   */
  private static void refuseJoined(FileChannel file, long footerStart, List<RowGroup> groups)
      throws IOException {
    long columnBytes =
        groups.stream()
            .flatMap(group -> group.columns.stream())
            .mapToLong(column -> column.meta_data.total_compressed_size)
            .sum();
    long seam = Slice.of(MAGIC + MAGIC).head();
    DataInputStream in = from(file, 0);
    for (long at = 0, latest = 0; at < footerStart - columnBytes; at++) {
      latest = (latest >>> Byte.SIZE) | ((long) in.readUnsignedByte() << (Long.SIZE - Byte.SIZE));
      if (latest == seam) {
        throw new UnsupportedOperationException(
            "is several files that were joined; give them as a folder, or each by its name");
      }
    }
  }

  private static DataInputStream from(FileChannel file, long position) throws IOException {
    return new DataInputStream(
        new BufferedInputStream(Channels.newInputStream(file.position(position))));
  }
}
