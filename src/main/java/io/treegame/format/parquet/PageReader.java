package io.treegame.format.parquet;

import static org.apache.parquet.bytes.BytesUtils.getWidthFromMaxInt;

import io.treegame.output.Slice;
import io.treegame.output.TempFiles;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.Objects;
import java.util.zip.CRC32;
import org.apache.commons.compress.utils.BoundedSeekableByteChannelInputStream;
import org.apache.commons.io.IOUtils;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** Reads the pages of one column. A page is valid until the next one is read. */
final class PageReader {
  /**
   * The most memory that one page may take, packed and unpacked together: five eighths of the heap.
   * It is generous because DuckDB writes pages of up to 100 MB. Most other writers stay near 1 MB.
   */
  private static final long MAX_PAGE_BYTES =
      Math.min(Integer.MAX_VALUE / 8 * 7, Runtime.getRuntime().maxMemory() / 8 * 5);

  /**
   * The largest page that stays in the heap. Every column that is read holds a page at the same
   * time, so the values of a larger one are moved to a temporary file.
   */
  private static final long MAX_HELD_BYTES = Runtime.getRuntime().maxMemory() / 16;

  /**
   * A page of {@code count} entries, or a dictionary of {@code count} values, which has no levels.
   *
   * @param ids the places of its values in the dictionary, if it has those in place of values
   */
  record Page(
      boolean isDictionary,
      int count,
      HybridDecoder repetitions,
      HybridDecoder definitions,
      Encoding encoding,
      @Nullable HybridDecoder ids,
      ByteBuffer values) {}

  private static final int COPY_BYTES = 1 << 18;

  private final FileChannel file;
  private final int repetitionBits;
  private final int definitionBits;
  private DataInputStream in = new DataInputStream(InputStream.nullInputStream());
  private CompressionCodec codec = CompressionCodec.UNCOMPRESSED;

  /**
   * Holds the unpacked page. It is reused, because the garbage collector would spend time copying a
   * new array for each large page.
   */
  private byte[] buffer = {};

  PageReader(FileChannel file, ColumnDescriptor column) {
    this.file = file;
    repetitionBits = getWidthFromMaxInt(column.getMaxRepetitionLevel());
    definitionBits = getWidthFromMaxInt(column.getMaxDefinitionLevel());
  }

  /** Moves to the column's pages in a row group. */
  void open(ColumnMetaData chunk) throws IOException {
    // Some writers say that a column without a dictionary has it at offset 0.
    long start =
        chunk.dictionary_page_offset > 0
            ? Math.min(chunk.dictionary_page_offset, chunk.data_page_offset)
            : chunk.data_page_offset;
    var bytes = new BoundedSeekableByteChannelInputStream(start, file.size() - start, file);
    in = new DataInputStream(new BufferedInputStream(bytes));
    codec = chunk.codec;
  }

  Page next() throws IOException {
    PageHeader header = Util.readPageHeader(in);
    if (header.isSetData_page_header_v2()) {
      DataPageHeaderV2 data = header.data_page_header_v2;
      int repetitions = data.repetition_levels_byte_length;
      int levels = repetitions + data.definition_levels_byte_length;
      Slice page = read(header, levels, data.is_compressed);
      return dataPage(
          data.num_values,
          part(page, 0, repetitions),
          part(page, repetitions, levels - repetitions),
          data.encoding,
          page.skip(levels));
    }
    Slice page = read(header, 0, true);
    if (header.isSetDictionary_page_header()) {
      HybridDecoder none = new HybridDecoder(Slice.EMPTY, 0);
      int count = header.dictionary_page_header.num_values;
      Objects.checkIndex(count, (long) Byte.SIZE * page.length() + 1);
      return new Page(true, count, none, none, Encoding.PLAIN, null, page.littleEndian());
    }
    DataPageHeader data = Objects.requireNonNull(header.data_page_header, "a page has no header");
    Slice repetitions = levels(page, repetitionBits, data.repetition_level_encoding);
    Slice definitions =
        levels(page.skip(repetitions.to()), definitionBits, data.definition_level_encoding);
    return dataPage(
        data.num_values, repetitions, definitions, data.encoding, page.skip(definitions.to()));
  }

  private Page dataPage(
      int count, Slice repetitions, Slice definitions, Encoding encoding, Slice values) {
    boolean hasIds = encoding == Encoding.RLE_DICTIONARY || encoding == Encoding.PLAIN_DICTIONARY;
    return new Page(
        false,
        count,
        decoder(repetitions, repetitionBits),
        decoder(definitions, definitionBits),
        encoding,
        hasIds ? decoder(values.skip(1), Math.max(0, values.at(0))) : null,
        hasIds ? ByteBuffer.allocate(0) : heldOrSpilled(values));
  }

  private static ByteBuffer heldOrSpilled(Slice values) {
    return isHeld(values) ? values.littleEndian() : spill(values);
  }

  private static HybridDecoder decoder(Slice runs, int bits) {
    if (isHeld(runs)) {
      return new HybridDecoder(runs, bits);
    }
    byte[] copy = Arrays.copyOfRange(runs.bytes(), runs.from(), runs.to() + Levels.SLACK);
    return new HybridDecoder(new Slice(copy, 0, runs.length()), bits);
  }

  private static boolean isHeld(Slice partOfPage) {
    return partOfPage.bytes().length <= MAX_HELD_BYTES;
  }

  /** Moves values to a nameless file, which the system removes once its mapping is collected. */
  private static ByteBuffer spill(Slice values) {
    try (FileChannel room = TempFiles.openNameless(TempFiles.systemFolder())) {
      // In small parts, because a channel first copies what it writes to memory outside the heap.
      IOUtils.copy(
          new ByteArrayInputStream(values.bytes(), values.from(), values.length()),
          Channels.newOutputStream(room),
          COPY_BYTES);
      return room.map(FileChannel.MapMode.READ_ONLY, 0, values.length());
    } catch (IOException failure) {
      throw new UnsupportedOperationException(
          "has a large page, for which the temporary folder has no room: " + failure.getMessage());
    }
  }

  /** Reads and unpacks a page. Its first {@code plainBytes} bytes are never compressed. */
  private Slice read(PageHeader header, int plainBytes, boolean isCompressed) throws IOException {
    int size = header.uncompressed_page_size;
    long needed = (long) size + header.compressed_page_size;
    if (needed > MAX_PAGE_BYTES) {
      throw new UnsupportedOperationException(
          "has a page that needs %d MB, which is more than treegame can spare; raise its heap (-Xmx), or write smaller row groups"
              .formatted(needed >> 20));
    }
    Objects.checkIndex(plainBytes, Math.min(size, header.compressed_page_size) + 1L);
    if (buffer.length < size + Levels.SLACK) {
      // The old buffer is released first, so that the heap need not hold both at once.
      buffer = new byte[0];
      buffer = new byte[size + size / 32 + Levels.SLACK];
    }
    Slice page = new Slice(buffer, 0, size);
    buffer = isHeld(page) ? buffer : new byte[0];
    byte[] packed = new byte[header.compressed_page_size - plainBytes];
    in.readFully(page.bytes(), 0, plainBytes);
    in.readFully(packed);
    if (header.isSetCrc()) {
      CRC32 sum = new CRC32();
      sum.update(page.bytes(), 0, plainBytes);
      sum.update(packed);
      if ((int) sum.getValue() != header.crc) {
        throw new IllegalArgumentException("the checksum of a page is wrong");
      }
    }
    if (size > plainBytes) {
      Codecs.decompress(
          isCompressed ? codec : CompressionCodec.UNCOMPRESSED, packed, page.skip(plainBytes));
    }
    return page;
  }

  /** In the first version of pages, levels come after their length. */
  private static Slice levels(Slice rest, int bits, Encoding encoding) {
    if (bits > 0 && encoding != Encoding.RLE) {
      throw new UnsupportedOperationException(
          "has levels in the old encoding " + encoding + "; write it again with a newer program");
    }
    return bits == 0 ? rest.limit(0) : part(rest, Integer.BYTES, rest.littleEndian().getInt());
  }

  private static Slice part(Slice page, int start, int length) {
    Objects.checkFromIndexSize(start, length, page.length());
    return page.skip(start).limit(length);
  }
}
