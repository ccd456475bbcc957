package io.treegame.batch.read;

import io.treegame.batch.read.Unpacker.Content;
import io.treegame.batch.read.Unpacker.Unpacked;
import io.treegame.format.avro.AvroContainer;
import io.treegame.format.csv.Table;
import io.treegame.format.parquet.ParquetFile;
import io.treegame.format.spi.Container;
import io.treegame.output.TempFiles;
import io.treegame.query.InvalidQueryException;
import io.treegame.query.QuerySettings;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;

/** One file or stream. It chooses a reader once, and then fills chunks with what that finds. */
public final class Input implements Closeable {
  private interface Reading {
    boolean fill(Chunk chunk) throws IOException;
  }

  private final InputStream raw;
  private final InputFormat format;
  private final QuerySettings settings;
  private final boolean typed;
  private final boolean unpacks;
  private final AtomicLong bytesStreamed = new AtomicLong();
  private @Nullable Reading reading;
  private @Nullable FormatReader reader;
  private volatile @Nullable Container container;
  private @Nullable FileChannel copy;
  private long rowsRead;
  private @Nullable IOException failure;

  /**
   * Prepares to read the stream.
   *
   * @param typed whether a person is typing. Only the first line may then be a table's header,
   *     since searching further would hold back the reply to that line.
   */
  public Input(InputStream raw, InputFormat format, QuerySettings settings, boolean typed) {
    this(raw, format, settings, typed, true);
  }

  /** Prepares to read UTF-8 text. It never decompresses, so the text's size bounds its cost. */
  public static Input ofText(byte[] text, QuerySettings settings) {
    return new Input(new ByteArrayInputStream(text), InputFormat.AUTO, settings, false, false);
  }

  private Input(
      InputStream raw, InputFormat format, QuerySettings settings, boolean typed, boolean unpacks) {
    this.unpacks = unpacks;
    this.raw = raw;
    this.format = format;
    this.settings = settings;
    this.typed = typed;
  }

  /** Adds the queries that have arrived, and waits only for the first. Returns false at the end. */
  public boolean fill(Chunk chunk) throws IOException {
    if (failure != null) {
      throw failure;
    }
    try {
      reading = reading == null ? start(chunk) : reading;
      return reading.fill(chunk);
    } catch (WrongFormatException wrong) {
      chunk.addFault(String.valueOf(wrong.getMessage()), 1);
      return false;
    } catch (IOException broken) {
      // The queries that were found before the damage are answered first.
      failure = broken;
      return true;
    }
  }

  /** Returns how many rows of a table were skipped because all their cells are empty. */
  public long emptyRows() {
    return reader instanceof TableReader table ? table.emptyRows() : 0;
  }

  /** Returns how far the reading has come. Any thread may ask. */
  public long bytesRead() {
    Container file = container;
    return Math.max(bytesStreamed.get(), file == null ? 0 : file.bytesRead());
  }

  /** Returns the {@link Container#keptTypes}, or null if the input has no schema. */
  public @Nullable Map<String, String> keptTypes() {
    Container file = container;
    return file == null ? null : file.keptTypes();
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(raw, copy);
  }

  private Reading start(Chunk first) throws IOException {
    InputStream counted =
        new ProxyInputStream(raw) {
          @Override
          protected void afterRead(int count) {
            bytesStreamed.addAndGet(Math.max(count, 0));
          }
        };
    Unpacked unpacked = unpacks ? Unpacker.open(counted) : new Unpacked(Content.TEXT, counted, 0);
    return switch (unpacked.content()) {
      case TEXT -> {
        Lines lines = new Lines(unpacked.stream(), Chunk.maxQueryBytes(settings));
        FormatReader chosen = chooseReader(lines, first);
        reader = chosen;
        yield chunk -> fill(chunk, lines, chosen);
      }
      case AVRO -> {
        int maxBlockBytes =
            Chunk.maxQueryBytes(QuerySettings.withLimit(QuerySettings.MAX_BYTES_LIMIT));
        try {
          yield rowsOf(new AvroContainer(unpacked.stream(), settings, maxBlockBytes));
        } catch (InvalidQueryException unreadable) {
          throw new WrongFormatException(unreadable.reason);
        }
      }

      case PARQUET ->
          rowsOf(new ParquetFile(seekable(unpacked), settings, Chunk.maxQueryBytes(settings)));
    };
  }

  /** Parquet is read from its end, so what comes from a pipe or was compressed is copied first. */
  private FileChannel seekable(Unpacked unpacked) throws IOException {
    if (unpacked.layers() == 0
        && raw instanceof FileInputStream file
        && file.getChannel().size() > 0) {
      return file.getChannel();
    }
    copy = TempFiles.openNameless(TempFiles.systemFolder());
    unpacked.stream().transferTo(Channels.newOutputStream(copy));
    return copy;
  }

  private Reading rowsOf(Container file) {
    container = file;
    return chunk -> {
      Container.Rows rows = file.next();
      if (rows != null) {
        chunk.setRows(rows, rowsRead + 1);
        rowsRead += rows.count();
      }
      return rows != null;
    };
  }

  private static boolean fill(Chunk chunk, Lines lines, FormatReader reader) throws IOException {
    int before = chunk.count();
    while (lines.hasMore()) {
      boolean hadQueries = chunk.count() > before;
      long reads = lines.reads();
      reader.readNext(chunk);
      // If the last query had to wait for more input, the input may be a slow pipe. Hand over the
      // chunk, so that the earlier queries in it are not held back again.
      boolean waited = hadQueries && lines.reads() > reads;
      if (chunk.isFull() || waited || (chunk.count() > before && !lines.isReady())) {
        return true;
      }
    }
    reader.finish(chunk);
    return false;
  }

  private FormatReader chooseReader(Lines input, Chunk chunk) throws IOException {
    return switch (format) {
      case LINES -> new LineReader(input);
      case JSON -> new JsonReader(input);
      case TEXT -> new TextReader(input);
      case AUTO, CSV -> {
        Headers headers = new Headers(settings);
        Table table = headers.findFirst(input, typed ? 1 : Headers.MAX_LINES, chunk);
        if (table == null && format == InputFormat.CSV && input.hasMore()) {
          throw new WrongFormatException(
              "found no header that names the columns root and x in the first "
                  + Headers.MAX_LINES
                  + " lines");
        }
        yield table == null ? new TextReader(input) : new TableReader(input, headers, table);
      }
    };
  }
}
