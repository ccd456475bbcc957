package io.treegame.batch;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Cuts a stream at LF, CRLF or CR, without copying. A line over the limit is cut short, so memory
 * does not depend on the input.
 */
final class Lines {
  private static final int READ_BYTES = 512 << 10;
  private static final int MAX_LOOK_AHEAD = 4096;

  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  /** What {@link #peekInsideBracket} returns while it needs more input. */
  static final int UNKNOWN = -1;

  private final InputStream in;
  private final int limit;
  private byte[] buffer = new byte[READ_BYTES];
  private int filled;
  private int unread;
  private int searched;
  private int start;
  private int end;
  private long number;
  private boolean afterCarriageReturn;
  private boolean exhausted;

  /** A line of more than {@code limit} bytes keeps at least one byte more, and so shows it. */
  Lines(InputStream in, int limit) {
    this.in = in;
    this.limit = limit;
  }

  /** Moves to the next line, if it has arrived in full. Never waits. */
  boolean next() {
    if (unread < filled) {
      unread = nextLineStart();
      afterCarriageReturn = false;
    }
    searched = lineEnd(buffer, Math.max(searched, unread), filled);
    if (searched == filled && !(exhausted && unread < filled)) {
      return false;
    }
    start = unread;
    end = searched;
    afterCarriageReturn = end < filled && buffer[end] == '\r';
    searched = unread = Math.min(end + 1, filled);
    number++;
    return true;
  }

  /** Waits for more input once {@link #next} has failed. Returns false if no line will follow. */
  boolean fill() throws IOException {
    if (exhausted) {
      return false;
    }
    // Past its limit, a line is only searched for its end. A look ahead has not been searched yet.
    int unsearched = filled - searched;
    int kept =
        unsearched > 0
            ? filled - unread
            : Math.min(filled - unread, Math.max(limit, MAX_LOOK_AHEAD) + 1);
    if (unread > 0) {
      byte[] old = buffer;
      buffer = old.length > 4 * READ_BYTES ? new byte[kept + READ_BYTES] : old;
      System.arraycopy(old, unread, buffer, 0, kept);
    }
    if (buffer.length - kept < READ_BYTES / 2) {
      buffer = Arrays.copyOf(buffer, (int) Math.min(2L * buffer.length, limit + READ_BYTES));
    }
    unread = 0;
    searched = kept - unsearched;
    int count = in.read(buffer, kept, Math.min(READ_BYTES, buffer.length - kept));
    exhausted = count < 0;
    filled = kept + Math.max(count, 0);
    return true;
  }

  /** If a [ starts the next line, returns what follows it past any spaces and lines; else 0. */
  int peekInsideBracket() {
    boolean opened = false;
    int at = nextLineStart();
    for (int stop = at + MAX_LOOK_AHEAD; at < filled; at++) {
      byte next = buffer[at];
      if (at == stop) {
        return 0;
      } else if (next == '[' && !opened) {
        opened = true;
      } else if (next != ' ' && next != '\t' && !(opened && (next == '\n' || next == '\r'))) {
        return opened ? next & 0xFF : 0;
      }
    }
    return exhausted ? 0 : UNKNOWN;
  }

  /** Returns whether the next line has begun to arrive, and starts with this character. */
  boolean nextStartsWith(char first) {
    int at = nextLineStart();
    return at < filled && buffer[at] == first;
  }

  /** For a reader that does not go by lines: passes over bytes, and counts their line ends. */
  void skipTo(int position) {
    for (; unread < position; unread++) {
      byte next = buffer[unread];
      number += next == '\r' || (next == '\n' && !afterCarriageReturn) ? 1 : 0;
      afterCarriageReturn = next == '\r';
    }
    searched = unread;
  }

  int unread() {
    return unread;
  }

  int filled() {
    return filled;
  }

  boolean isExhausted() {
    return exhausted;
  }

  byte[] bytes() {
    return buffer;
  }

  int start() {
    return start;
  }

  int end() {
    return end;
  }

  long number() {
    return number;
  }

  private int nextLineStart() {
    return afterCarriageReturn && unread < filled && buffer[unread] == '\n' ? unread + 1 : unread;
  }

  /** Threads take turns here, so it passes over ordinary text eight bytes at a time. */
  private static int lineEnd(byte[] bytes, int at, int to) {
    while (at < to) {
      long controls = to - at < Long.BYTES ? 1 : controlsIn((long) WORDS.get(bytes, at));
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

  /** The lowest bit of the result is in the first byte that is CR or below. */
  private static long controlsIn(long word) {
    return (word - 0x0e0e0e0e0e0e0e0eL) & ~word & 0x8080808080808080L;
  }
}
