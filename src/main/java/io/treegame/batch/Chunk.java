package io.treegame.batch;

import io.treegame.query.Answerer;
import io.treegame.query.ErrorCode;
import io.treegame.query.Output;
import io.treegame.query.Result;
import io.treegame.query.Source;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Queries that follow each other in one input, which one thread answers in one go. */
final class Chunk {
  private static final int MAX_QUERIES = 8192;
  private static final int HEAD_BYTES = 4096;

  private final int maxQueryBytes;
  private final Output bytes = new Output();
  private final int[] ends = new int[MAX_QUERIES];
  private final long[] lines = new long[MAX_QUERIES];
  private final boolean[] oversize = new boolean[MAX_QUERIES];
  private final @Nullable String[] faults = new String[MAX_QUERIES];
  private Source source = Source.file("");
  private int count;

  Chunk(int maxQueryBytes) {
    this.maxQueryBytes = maxQueryBytes;
  }

  void reset(Source newSource) {
    Arrays.fill(oversize, 0, count, false);
    Arrays.fill(faults, 0, count, null);
    source = newSource;
    bytes.cutTo(0);
    count = 0;
  }

  void add(byte[] query, int from, int to, long line) {
    oversize[count] = to - from > maxQueryBytes;
    bytes.add(query, from, oversize[count] ? Math.min(to, from + HEAD_BYTES) : to);
    ends[count] = bytes.length();
    lines[count++] = line;
  }

  /** Adds a {@code malformed} rejection for a part of the input that holds no query. */
  void addFault(String reason, long line) {
    faults[count] = reason;
    ends[count] = bytes.length();
    lines[count++] = line;
  }

  Result answer(int index, Answerer answerer) {
    String fault = faults[index];
    int from = index == 0 ? 0 : ends[index - 1];
    if (fault != null) {
      return answerer.reject(ErrorCode.MALFORMED, fault);
    }
    return oversize[index]
        ? answerer.rejectOversize(bytes.array(), from, ends[index])
        : answerer.answer(bytes.array(), from, ends[index]);
  }

  Source source() {
    return source;
  }

  long line(int index) {
    return lines[index];
  }

  int count() {
    return count;
  }

  int byteCount() {
    return bytes.length();
  }

  boolean isEmpty() {
    return count == 0;
  }

  /** Leaves room, since one line can settle many that were waiting for it. */
  boolean isFull() {
    return count >= MAX_QUERIES - 2 * Table.MAX_ROW_LINES;
  }
}
