package io.treegame.batch;

import io.treegame.query.Output;

/** A query that is being gathered piece by piece. Past the size limit it only stays over it. */
final class Draft {
  final long line;
  private final int limit;
  private final Output bytes = new Output();

  Draft(long line, int limit) {
    this.line = line;
    this.limit = limit;
  }

  void add(byte[] source, int from, int to) {
    bytes.add(source, from, from + Math.min(to - from, limit + 1 - bytes.length()));
  }

  void addLine(byte[] source, int from, int to) {
    if (bytes.length() > 0 && !isOversize()) {
      bytes.add('\n');
    }
    add(source, from, to);
  }

  boolean isOversize() {
    return bytes.length() > limit;
  }

  Output bytes() {
    return bytes;
  }

  void moveTo(Chunk chunk) {
    chunk.add(bytes.array(), 0, bytes.length(), line);
  }
}
