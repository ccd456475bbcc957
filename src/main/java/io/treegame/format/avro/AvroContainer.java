package io.treegame.format.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.treegame.format.spi.Container;
import io.treegame.format.spi.Cursor;
import io.treegame.output.Slice;
import io.treegame.query.InvalidQueryException;
import io.treegame.query.QuerySettings;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.apache.avro.InvalidNumberEncodingException;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.jspecify.annotations.Nullable;

/**
 * Reads an Avro object container file: a header with the schema, and then blocks of rows.
 *
 * <p>Avro's own {@code DataFileStream} takes a block that is cut off or empty for the end of the
 * file, and allocates whatever a block claims. So the frames are read here.
 *
 * <p>The format has no end mark, so a file that is cut exactly between two blocks looks whole.
 */
public final class AvroContainer implements Container {
  private static final int ENOUGH_ROWS = 8192;
  private static final int ENOUGH_BYTES = 512 << 10;

  /** A parsed schema takes many times the size of its text. */
  private static final int SCHEMA_COPIES = 8;

  private record Header(AvroDecoder decoder, BlockCodec codec, Slice sync) {}

  private final InputStream in;
  private final BinaryDecoder numbers;
  private final QuerySettings settings;
  private final int maxBlockBytes;
  private final Map<String, String> keptTypes;
  private Header header;
  private long rowsRead;
  private @Nullable AvroBlock waiting;
  private @Nullable IOException failure;

  /**
   * Reads the header.
   *
   * @param maxBlockBytes the size of the largest block that is read, packed or unpacked
   * @throws InvalidQueryException if the schema or the codec is of no use
   */
  public AvroContainer(InputStream file, QuerySettings settings, int maxBlockBytes)
      throws IOException {
    in = new BufferedInputStream(file);
    numbers = DecoderFactory.get().directBinaryDecoder(in, null);
    this.settings = settings;
    this.maxBlockBytes = maxBlockBytes;
    try {
      header = readHeader();
    } catch (IOException broken) {
      throw explain(broken);
    }
    keptTypes = KeptTypes.of(header.decoder.writer, settings);
  }

  /** If several files were joined with {@code cat}, these are the types of the first one. */
  @Override
  public Map<String, String> keptTypes() {
    return keptTypes;
  }

  @Override
  public @Nullable Rows next() throws IOException {
    Gathered rows = new Gathered();
    try {
      // Once there are rows, stop when no more input is available, so that on a pipe they are
      // answered without waiting for the next block.
      while (failure == null
          && rows.count < ENOUGH_ROWS
          && rows.byteCount < ENOUGH_BYTES
          && (rows.count == 0 || waiting != null || in.available() > 0)) {
        AvroBlock block = waiting == null ? readBlock() : waiting;
        if (block == null) {
          break;
        }
        // Splitting walks the rows once more, so it is only for a block that is far too large.
        boolean isHuge = block.rows() > 2 * ENOUGH_ROWS || block.bytes() > 2 * ENOUGH_BYTES;
        rows.add(isHuge ? block.splitOff(ENOUGH_ROWS, ENOUGH_BYTES) : block);
        waiting = isHuge && block.rows() > 0 ? block : null;
      }
    } catch (IOException | InvalidQueryException broken) {
      failure = explain(broken);
    }
    if (rows.count == 0 && failure != null) {
      throw failure;
    }
    return rows.count == 0 ? null : rows;
  }

  private Header readHeader() throws IOException {
    if (!Arrays.equals(read(DataFileConstants.MAGIC.length, 4), DataFileConstants.MAGIC)) {
      throw new IOException("what follows is neither a block nor another Avro file");
    }
    String schema = "";
    String codec = DataFileConstants.NULL_CODEC;
    for (long count; (count = numbers.readLong()) != 0; ) {
      if (count < 0) {
        // A negative count is followed by the size of its entries.
        numbers.readLong();
      }
      for (long left = Math.abs(count); left > 0; left--) {
        String key = readText();
        String value = readText();
        schema = key.equals(DataFileConstants.SCHEMA) ? value : schema;
        codec = key.equals(DataFileConstants.CODEC) ? value : codec;
      }
    }
    Slice sync = readSync();
    return new Header(new AvroDecoder(schema, List.of(), settings), BlockCodec.named(codec), sync);
  }

  /** Returns the next block, which may have no rows, or null at the end of the file. */
  private @Nullable AvroBlock readBlock() throws IOException {
    // If files were joined with cat, the next file's header comes in place of a block. Its first
    // byte, the letter O, cannot start a block, because as a count of rows it would be negative.
    while (peek() == DataFileConstants.MAGIC[0]) {
      header = readHeader();
    }
    if (peek() < 0) {
      return null;
    }
    long count = numbers.readLong();
    byte[] packed = read(numbers.readLong(), maxBlockBytes);
    if (!readSync().hasSameBytes(header.sync)) {
      throw new IOException("a block has the wrong sync marker, so the file is damaged");
    }
    byte[] bytes = header.codec.unpack(packed, maxBlockBytes);
    // A row that holds anything takes a byte at least.
    if (count < 0 || count > bytes.length || (count == 0 && bytes.length > 0)) {
      throw new IOException("a block of " + bytes.length + " bytes claims " + count + " rows");
    }
    rowsRead += count;
    return new AvroBlock(
        Slice.of(bytes), (int) count, rowsRead - count + 1, header.decoder, settings);
  }

  private int peek() throws IOException {
    in.mark(1);
    int next = in.read();
    in.reset();
    return next;
  }

  private String readText() throws IOException {
    return new String(read(numbers.readLong(), maxBlockBytes / SCHEMA_COPIES), UTF_8);
  }

  private Slice readSync() throws IOException {
    return Slice.of(read(DataFileConstants.SYNC_SIZE, DataFileConstants.SYNC_SIZE));
  }

  private byte[] read(long length, int limit) throws IOException {
    if (length < 0) {
      throw new IOException("a length is negative, so the file is damaged");
    }
    if (length > limit) {
      throw BlockCodec.tooLarge("the file is damaged, or a part of " + length + " bytes");
    }
    byte[] bytes = new byte[(int) length];
    if (in.readNBytes(bytes, 0, bytes.length) < length) {
      throw new EOFException();
    }
    return bytes;
  }

  private IOException explain(Exception broken) {
    String cause =
        broken instanceof EOFException
            ? "the file is cut off"
            : broken instanceof InvalidNumberEncodingException
                ? "a number has too many bytes, so the file is damaged"
                : broken.getMessage();
    String place =
        rowsRead == 0 ? "before its first Avro row, " : "after Avro row " + rowsRead + ", ";
    return new IOException(place + cause);
  }

  /** The rows of consecutive blocks. */
  private static final class Gathered implements Rows {
    private final Deque<AvroBlock> blocks = new ArrayDeque<>();
    private int count;
    private int byteCount;
    private int current;

    void add(AvroBlock block) {
      if (block.rows() > 0) {
        blocks.add(block);
        count += block.rows();
        byteCount += block.bytes();
      }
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
      for (; current < index; current++) {
        if (blocks.element().rows() == 1) {
          blocks.remove();
        } else {
          blocks.element().advance();
        }
      }
      return blocks.element().open();
    }
  }
}
