package io.treegame.batch.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.treegame.format.Engine;
import io.treegame.format.PlainDecoder;
import io.treegame.format.csv.Table;
import io.treegame.format.json.JsonCopy;
import io.treegame.format.spi.Container;
import io.treegame.format.spi.Cursor;
import io.treegame.format.spi.Decoder;
import io.treegame.output.ByteBuilder;
import io.treegame.output.Slice;
import io.treegame.query.ErrorCode;
import io.treegame.query.InvalidQueryException;
import io.treegame.query.MemoryLimit;
import io.treegame.query.Outcome;
import io.treegame.query.QuerySettings;
import io.treegame.query.Rejection;
import io.treegame.query.SolvedGame;
import io.treegame.query.Source;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Consecutive queries from one input, which one thread parses and solves together. */
public final class Chunk {
  private static final int MAX_QUERIES = 8192;
  private static final int ENOUGH_BYTES = 512 << 10;

  /** What is kept of a query over the limit, to find its id. */
  private static final int HEAD_BYTES = 4096;

  /** One line can add both a query and the rejection of a label before it. */
  private static final int CAPACITY = MAX_QUERIES + 2;

  private static final long HEAP_BYTES = Runtime.getRuntime().maxMemory();

  /**
   * The limit for an engine that solves chunks. The rest of the heap is for reading the next one.
   */
  public static final long MEMORY_BYTES = HEAP_BYTES / 2;

  private final int maxQueryBytes;
  private final InvalidQueryException oversizeError;
  private final ByteBuilder bytes = new ByteBuilder();
  private final int[] starts = new int[CAPACITY + 1];
  private final long[] lines = new long[CAPACITY];
  private final boolean[] oversize = new boolean[CAPACITY];
  private final @Nullable String[] faults = new String[CAPACITY];
  private final @Nullable Table[] tables = new Table[CAPACITY];
  private Source source = Source.file("");
  private Container.@Nullable Rows rows;
  private int count;

  /**
   * The columns of all tables that the chunk's rows refer to. Files that were joined can have a
   * header for every row, so these count towards {@link #isFull}.
   */
  private int columns;

  public Chunk(QuerySettings settings) {
    maxQueryBytes = maxQueryBytes(settings);
    oversizeError =
        maxQueryBytes < settings.maxBytes()
            ? MemoryLimit.exceeded("the query")
            : settings.oversize();
  }

  /**
   * Returns the size of the largest query that is read. It is at most a tenth of the heap, because
   * a query is in memory several times while it is read and solved.
   */
  static int maxQueryBytes(QuerySettings settings) {
    return (int) Math.min(settings.maxBytes(), HEAP_BYTES / 10);
  }

  public void reset(Source newSource) {
    source = newSource;
    Arrays.fill(tables, 0, rows == null ? count : 0, null);
    rows = null;
    bytes.cutTo(0);
    count = columns = 0;
  }

  /** Makes these rows of a container the chunk's only queries. A row's number is its line. */
  void setRows(Container.Rows all, long firstRow) {
    rows = all;
    count = all.count();
    lines[0] = firstRow;
  }

  void add(Slice query, long line) {
    begin(line);
    append(query);
    end();
  }

  void add(Slice row, long line, Table table) {
    add(row, line);
    tables[count - 1] = table;
    columns += count > 1 && table.equals(tables[count - 2]) ? 0 : table.columns().size();
  }

  /** Adds a {@code malformed} rejection for a part of the input that holds no query. */
  void addFault(String reason, long line) {
    begin(line);
    faults[count] = reason;
    end();
  }

  /** Starts a query that arrives in parts. It is dropped unless {@link #end} follows. */
  void begin(long line) {
    bytes.cutTo(starts[count]);
    lines[count] = line;
    oversize[count] = false;
    faults[count] = null;
  }

  void append(Slice part) {
    int length = bytes.length() - starts[count];
    oversize[count] |= part.length() > maxQueryBytes - length;
    Slice kept = oversize[count] ? part.limit(Math.max(0, HEAD_BYTES - length)) : part;
    bytes.add(kept);
  }

  void appendLineEnd() {
    append(Slice.of("\n"));
  }

  void end() {
    starts[++count] = bytes.length();
  }

  public Outcome solve(int index, Engine engine) {
    if (rows != null) {
      return engine.answer(Slice.EMPTY, row(rows, index));
    }
    String fault = faults[index];
    if (fault != null) {
      return new Rejection(null, ErrorCode.MALFORMED, fault);
    }
    return oversize[index]
        ? engine.rejectUnread(query(index), oversizeError)
        : engine.answer(query(index), decoder(index));
  }

  /** Returns the game of a query that has an answer. */
  public SolvedGame gameOf(int index, Engine engine) {
    return rows == null
        ? engine.gameOf(query(index), decoder(index))
        : engine.gameOf(Slice.EMPTY, row(rows, index));
  }

  public FoundQuery copy(int index) {
    try {
      return new FoundQuery(source, line(index), bytesOf(index), null);
    } catch (InvalidQueryException noQuery) {
      return new FoundQuery(source, line(index), new byte[0], noQuery.reason);
    }
  }

  public Source source() {
    return source;
  }

  public long line(int index) {
    return rows == null ? lines[index] : lines[0] + index;
  }

  public int count() {
    return count;
  }

  public int byteCount() {
    return rows == null ? bytes.length() : rows.byteCount();
  }

  boolean isFull() {
    return Math.max(count, columns / 8) >= MAX_QUERIES || bytes.length() >= ENOUGH_BYTES;
  }

  private byte[] bytesOf(int index) {
    if (rows != null) {
      return jsonOf(rows.open(index));
    }
    String fault = faults[index];
    if (oversize[index] || fault != null) {
      throw fault == null ? oversizeError : InvalidQueryException.malformed(fault);
    }
    Table table = tables[index];
    return table == null ? query(index).toArray() : jsonOf(table.openForJson(query(index)));
  }

  private static byte[] jsonOf(Cursor row) {
    return JsonCopy.of(row, row.next(), new MemoryLimit(MEMORY_BYTES)).getBytes(UTF_8);
  }

  private static Decoder row(Container.Rows rows, int index) {
    return noBytes -> rows.open(index);
  }

  private Decoder decoder(int index) {
    return Objects.requireNonNullElse(tables[index], PlainDecoder.INSTANCE);
  }

  private Slice query(int index) {
    return new Slice(bytes.array(), starts[index], starts[index + 1]);
  }
}
