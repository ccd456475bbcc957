package io.treegame.batch.read;

import io.treegame.output.ByteBuilder;
import io.treegame.output.Slice;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * A position in a stream of lines, which end in LF, CRLF or CR. A reader looks at the current line
 * and then moves on. No line is copied, so a slice is valid only until more input is read.
 */
final class Lines {
  /**
   * Enough of a line to tell what it is. A line that may be huge is read in pieces of this size.
   */
  static final int PIECE_BYTES = 4096;

  private static final int READ_BYTES = 512 << 10;
  private static final int MAX_BLANK_LINES = 100;
  private static final int UNKNOWN = -1;

  private record Mark(long position, long number) {}

  final int maxQueryBytes;
  private final InputStream in;
  private final Deque<Mark> marks = new ArrayDeque<>();

  // The bytes from start to filled are unread, and those from start to searched hold no line end.
  private byte[] buffer = new byte[READ_BYTES];
  private int start;
  private int searched;
  private int filled;

  /** The position in the stream of the buffer's first byte. */
  private long dropped;

  private long number = 1;
  private int indent = UNKNOWN;
  private long reads;
  private boolean afterCarriageReturn;
  private boolean ended;

  Lines(InputStream in, int maxQueryBytes) {
    this.in = in;
    this.maxQueryBytes = maxQueryBytes;
  }

  boolean hasMore() throws IOException {
    peek(1);
    return start < filled;
  }

  /**
   * Returns the rest of the line. A line that is too long for a query is cut, but to more than the
   * limit, so that the caller can still tell.
   */
  Slice peek() throws IOException {
    return peek(Math.max(maxQueryBytes, PIECE_BYTES) + 1);
  }

  /** Returns the rest of the line, or only so many bytes of it. */
  Slice peek(int maxBytes) throws IOException {
    while (!hasArrived(maxBytes)) {
      read();
    }
    return new Slice(buffer, start, start + Math.min(maxBytes, searched - start));
  }

  /** Returns a piece of the next line that is not blank. Earlier slices are no longer valid. */
  Slice peekNextText() throws IOException {
    mark();
    Slice text = Slice.EMPTY;
    for (int i = 0; i < MAX_BLANK_LINES && text.length() == 0; i++) {
      if (peek(PIECE_BYTES).length() < PIECE_BYTES) {
        nextLine();
        text = peek(PIECE_BYTES).strip();
      }
    }
    reset();
    return text;
  }

  /** Returns whether a piece of the line can be had without waiting. */
  boolean isReady() {
    return hasArrived(PIECE_BYTES);
  }

  /** Returns whether the next line has arrived and starts with these bytes. It never waits. */
  boolean nextStartsWith(Slice prefix) {
    boolean crlf =
        searched + 1 < filled && buffer[searched] == '\r' && buffer[searched + 1] == '\n';
    int next = searched + (crlf ? 2 : 1);
    return next + prefix.length() <= filled
        && new Slice(buffer, next, next + prefix.length()).hasSameBytes(prefix);
  }

  /** Moves past bytes of this line that {@link #peek} has shown. */
  void advance(int bytes) {
    indent = indent();
    start += bytes;
  }

  void nextLine() throws IOException {
    while (!hasArrived(Integer.MAX_VALUE)) {
      start = searched;
      read();
    }
    afterCarriageReturn = searched < filled && buffer[searched] == '\r';
    start = searched = Math.min(searched + 1, filled);
    indent = UNKNOWN;
    number++;
  }

  long number() {
    return number;
  }

  /** Returns the number of spaces and tabs that the line starts with. */
  int indent() {
    Slice rest = new Slice(buffer, start, Math.min(searched, start + PIECE_BYTES));
    return indent != UNKNOWN ? indent : rest.skipAll(" \t").from() - start;
  }

  /** Returns how often the stream has been read, each time perhaps after a wait. */
  long reads() {
    return reads;
  }

  /** Keeps all input from here on in memory, until {@link #reset} or {@link #unmark}. */
  void mark() {
    marks.push(new Mark(dropped + start, number));
  }

  void unmark() {
    marks.pop();
  }

  void reset() {
    Mark mark = marks.pop();
    start = searched = (int) (mark.position - dropped);
    number = mark.number;
    indent = UNKNOWN;
    afterCarriageReturn = false;
  }

  private boolean hasArrived(int bytes) {
    if (afterCarriageReturn && start < filled) {
      afterCarriageReturn = false;
      searched = start += buffer[start] == '\n' ? 1 : 0;
    }
    // A reader looks at a line several times, but it is searched only once.
    if (searched < filled && buffer[searched] != '\n') {
      searched = lineEnd(buffer, searched, filled);
    }
    return searched < filled || searched - start >= bytes || ended;
  }

  private void read() throws IOException {
    int unneeded = marks.isEmpty() ? start : (int) (marks.getLast().position - dropped);
    int kept = filled - unneeded;
    byte[] old = buffer;
    // The buffer grows for a long line, and shrinks again after it.
    if (old.length - kept < READ_BYTES / 2 || old.length > 4L * (kept + READ_BYTES)) {
      buffer = new byte[kept + READ_BYTES + Math.max(0, Math.min(kept, maxQueryBytes - kept))];
    }
    if (unneeded > 0 || buffer != old) {
      System.arraycopy(old, unneeded, buffer, 0, kept);
    }
    dropped += unneeded;
    start -= unneeded;
    searched -= unneeded;
    int count = in.read(buffer, kept, Math.min(READ_BYTES, buffer.length - kept));
    ended = count < 0;
    filled = kept + Math.max(count, 0);
    reads++;
  }

  /**
   * Finds the next CR or LF, testing eight bytes at once. Only one thread at a time can read an
   * input, so this search limits all of them. Compared with a loop over the bytes, {@code solve}
   * takes 8% less time for trees of 99 nodes.
   */
  private static int lineEnd(byte[] bytes, int at, int to) {
    while (at < to) {
      long controls = to - at < Long.BYTES ? 1 : controlsIn(ByteBuilder.word(bytes, at));
      if (controls == 0) {
        at += Long.BYTES;
        continue;
      }
      at += Long.numberOfTrailingZeros(controls) >>> 3;
      if (bytes[at] == '\n' || bytes[at] == '\r') {
        break;
      }
      at++;
    }
    return at;
  }

  /** Returns a mask whose lowest set bit is in the first byte that is CR (13) or less, or 0. */
  private static long controlsIn(long word) {
    return (word - 0x0e0e0e0e0e0e0e0eL) & ~word & 0x8080808080808080L;
  }
}
