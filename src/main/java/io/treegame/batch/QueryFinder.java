package io.treegame.batch;

import io.treegame.batch.Decoder.ForeignFileException;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Finds the queries in one input: decodes it, and feeds it to the finder that fits each part. */
final class QueryFinder {
  /** A pipe that stays silent this long gets the rejections that were waiting for a header. */
  private static final int PATIENCE_MS = 300;

  private final InputStream raw;
  private final int limit;
  private final LineFinder lineFinder;
  private @Nullable Lines lines;
  private @Nullable ArrayFinder array;

  QueryFinder(InputStream raw, int limit) {
    this.raw = raw;
    this.limit = limit;
    lineFinder = new LineFinder(limit);
  }

  /** Adds the queries that have arrived, waiting only for the first. Returns false at the end. */
  boolean findMore(Chunk chunk) throws IOException {
    try {
      lines = lines == null ? new Lines(Decoder.open(raw), limit) : lines;
    } catch (ForeignFileException foreign) {
      chunk.addFault(String.valueOf(foreign.getMessage()), 1);
      return false;
    }
    int before = chunk.count();
    while (!chunk.isFull()) {
      if (findInBuffer(lines, chunk)) {
        continue;
      }
      if (chunk.count() == before && lineFinder.holdsStrays() && staysSilent(lines)) {
        lineFinder.releaseStrays(chunk);
      }
      if (chunk.count() > before) {
        break;
      }
      if (!lines.fill()) {
        if (array != null) {
          array.finish(chunk);
        }
        lineFinder.finish(lines.number(), chunk);
        return false;
      }
    }
    return true;
  }

  /** Returns false if it needs more input. */
  private boolean findInBuffer(Lines input, Chunk chunk) {
    if (array != null) {
      boolean ended = array.findMore(chunk);
      array = ended ? null : array;
      return ended;
    }
    if (lineFinder.mayStartArray()) {
      int next = input.peekInsideBracket();
      if (next == Lines.UNKNOWN) {
        return false;
      }
      if (next == '{') {
        lineFinder.closeAll(chunk);
        array = new ArrayFinder(input, limit);
        return true;
      }
    }
    if (!input.next()) {
      return false;
    }
    lineFinder.addLine(input, chunk);
    return true;
  }

  private boolean staysSilent(Lines input) throws IOException {
    for (int waited = 0; waited < PATIENCE_MS && !input.isExhausted(); waited += 10) {
      if (raw.available() > 0) {
        return false;
      }
      LockSupport.parkNanos(10_000_000);
    }
    return !input.isExhausted();
  }
}
