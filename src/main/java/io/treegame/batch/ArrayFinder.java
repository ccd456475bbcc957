package io.treegame.batch;

import io.treegame.query.Nesting;
import org.jspecify.annotations.Nullable;

/** Finds the queries in one JSON array, byte by byte, since all of it may be one endless line. */
final class ArrayFinder {
  private final Lines lines;
  private final int limit;
  private @Nullable Draft element;
  private Nesting nesting = new Nesting();
  private boolean isObject;
  private int elementIndent;
  private int indent;
  private boolean atLineStart;
  private byte previous;
  private boolean begun;

  ArrayFinder(Lines lines, int limit) {
    this.lines = lines;
    this.limit = limit;
  }

  /** Reads what has arrived, until the chunk is full. Returns true once the array has ended. */
  boolean findMore(Chunk chunk) {
    byte[] bytes = lines.bytes();
    int copied = lines.unread();
    int at = copied;
    boolean ended = false;
    for (; at < lines.filled() && !ended && !chunk.isFull(); at++) {
      byte next = bytes[at];
      if (next == '\n' || next == '\r') {
        nesting.endLine();
        atLineStart = true;
        indent = 0;
      } else if (next == ' ' || next == '\t') {
        indent += atLineStart ? 1 : 0;
      } else {
        if (element != null && endsBefore(next)) {
          finish(bytes, copied, at, chunk);
        }
        if (element == null && begun && next != ',' && next != ']') {
          lines.skipTo(at);
          element = new Draft(lines.number() + 1, limit);
          nesting = new Nesting();
          isObject = next == '{';
          elementIndent = indent;
          copied = at;
        }
        ended = element == null && next == ']';
        nesting.accept(next);
        if (element != null
            && isObject
            && next == '}'
            && nesting.depth() <= 0
            && !nesting.inString()) {
          finish(bytes, copied, at + 1, chunk);
        }
        begun = true;
        atLineStart = false;
        previous = next;
      }
    }
    if (element != null) {
      element.add(bytes, copied, at);
    }
    lines.skipTo(at);
    return ended;
  }

  /** The input has ended inside the array. */
  void finish(Chunk chunk) {
    if (element == null) {
      chunk.addFault(
          "the array of queries has no closing ]; the file may be cut off",
          lines.number() + (atLineStart ? 0 : 1));
    } else if (element.isOversize()) {
      element.moveTo(chunk);
      chunk.addFault("the rest of the array is unreadable, as that query never ends", element.line);
    } else {
      chunk.addFault(
          "this query is broken or cut off, so the rest of the array is unreadable", element.line);
    }
  }

  /** A broken element ends where the next one plainly starts. */
  private boolean endsBefore(byte next) {
    if (nesting.inString()) {
      return false;
    }
    if (!isObject) {
      return nesting.depth() <= 0 && (next == ',' || next == ']' || next == '{');
    }
    boolean inPlaceOfAKey = nesting.depth() <= 1 && previous != ':';
    return next == '{'
        && (inPlaceOfAKey || (atLineStart && indent <= elementIndent && previous != ':'));
  }

  private void finish(byte[] bytes, int from, int to, Chunk chunk) {
    if (element != null) {
      element.add(bytes, from, to);
      element.moveTo(chunk);
      element = null;
    }
  }
}
