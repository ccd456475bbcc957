package io.treegame.batch;

import java.io.IOException;
import java.io.InputStream;

/** Finds the queries in one input: one a line. */
final class QueryFinder {
  private final Lines lines;

  QueryFinder(InputStream in, int maxBytes) {
    lines = new Lines(in, maxBytes);
  }

  /** Adds the queries that have arrived, waiting only for the first. Returns false at the end. */
  boolean findMore(Chunk chunk) throws IOException {
    while (!chunk.isFull()) {
      if (lines.next()) {
        if (lines.end() > lines.start()) {
          chunk.add(lines.bytes(), lines.start(), lines.end(), lines.number());
        }
      } else if (!chunk.isEmpty()) {
        break;
      } else if (!lines.fill()) {
        return false;
      }
    }
    return true;
  }
}
