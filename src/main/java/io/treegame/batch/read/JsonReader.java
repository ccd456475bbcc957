package io.treegame.batch.read;

import io.treegame.format.PlainDecoder;
import io.treegame.format.spi.RegistryFrame;
import io.treegame.output.Slice;
import java.io.IOException;
import java.util.regex.Pattern;

/**
 * Reads JSON values with any line breaks, and the elements of arrays of them. It only counts
 * brackets, so that it can go on after a broken query, which a JSON parser cannot.
 */
final class JsonReader implements FormatReader {
  private static final String BETWEEN_VALUES = " \t,\0";
  private static final String COMMENT_MARGIN = "*/#> \t";
  private static final Pattern SCALAR = Pattern.compile("-?\\d|null|true|false|NaN|undefined");

  private final Lines lines;
  private boolean inArray;
  private long lastLine;

  // The state of the value that is being read.
  private Nesting nesting = new Nesting();
  private boolean isObject;

  /** The last byte that was not a space or a tab, or 0 before the first. */
  private int previous;

  JsonReader(Lines lines) {
    this.lines = lines;
  }

  /** Returns whether the line opens an array of queries, as opposed to a tree. */
  static boolean startsArray(Lines lines) throws IOException {
    Slice line = lines.peek(Lines.PIECE_BYTES);
    Slice head = line.skip(frameBytes(line)).skipAll(" \t");
    if (head.at(0) != '[') {
      return false;
    }
    if (PlainDecoder.isBatch(head) && head.indexOf('{', 0) < head.length()) {
      return true;
    }
    // The labels of a tree may look like queries too.
    if (head.skip(1).strip().at(0) == '"'
        && line.length() < Lines.PIECE_BYTES
        && PlainDecoder.isTextQuery(head)) {
      return false;
    }
    Slice inside = head.skip(1).strip();
    inside = inside.length() == 0 ? lines.peekNextText() : inside;
    return inside.at(0) == '{'
        || inside.startsWith('"', '{')
        || (inside.at(0) == '"' && TextOutline.startsQuery(inside.skip(1)));
  }

  /** A dump of a topic may have a schema registry's frame before an array. */
  private static int frameBytes(Slice line) {
    return RegistryFrame.holdsJson(line) ? RegistryFrame.BYTES : 0;
  }

  boolean isInArray() {
    return inArray;
  }

  @Override
  public void readNext(Chunk chunk) throws IOException {
    if (lines.peek(1).at(0) == 0) {
      lines.advance(frameBytes(lines.peek(Lines.PIECE_BYTES)));
    }
    skipAll(BETWEEN_VALUES);
    int first = lines.peek(1).at(0);
    if (first < 0) {
      lines.nextLine();
      return;
    }
    if (first == (inArray ? ']' : '[')) {
      inArray = !inArray;
      lines.advance(1);
    } else {
      readValue(chunk, true, false);
    }
    lastLine = lines.number();
  }

  @Override
  public void finish(Chunk chunk) {
    if (inArray) {
      chunk.addFault("the array of queries has no closing ]; the file may be cut off", lastLine);
    }
  }

  /**
   * Reads an object that is still open at the end of its first line. That whole line belongs to the
   * object, as it would in JSON lines, even if it seems to hold a second one.
   *
   * @param hasMargin whether each line starts with comment or quotation marks, which are dropped
   */
  void readUnclosedObject(Chunk chunk, boolean hasMargin) throws IOException {
    readValue(chunk, false, hasMargin);
  }

  private void readValue(Chunk chunk, boolean mayEndInFirstLine, boolean hasMargin)
      throws IOException {
    long firstLine = lines.number();
    isObject = lines.peek(1).at(0) == '{';
    int indent = lines.indent();
    nesting = new Nesting();
    previous = 0;
    chunk.begin(firstLine);
    while (!readToEndOfLine(chunk, mayEndInFirstLine || lines.number() > firstLine)) {
      lines.nextLine();
      if (!lines.hasMore() && inArray) {
        inArray = false;
        chunk.addFault(
            "this query is broken or cut off, so the rest of the array is unreadable", firstLine);
        return;
      }
      if (!lines.hasMore() || !continuesHere(indent, hasMargin)) {
        break;
      }
      skipAll(hasMargin ? COMMENT_MARGIN : "");
      chunk.appendLineEnd();
      nesting.endLine();
    }
    chunk.end();
  }

  /** Returns whether the value has ended within the line. */
  private boolean readToEndOfLine(Chunk chunk, boolean mayEnd) throws IOException {
    while (lines.peek(1).length() > 0) {
      Slice piece = lines.peek(Lines.PIECE_BYTES);
      int length = 0;
      boolean closed = false;
      while (length < piece.length() && !closed && !(mayEnd && endsBefore(piece.at(length)))) {
        int next = piece.at(length++);
        nesting.accept((byte) next);
        previous = next == ' ' || next == '\t' ? previous : next;
        closed = mayEnd && isObject && next == '}' && nesting.depth() <= 0 && !nesting.inString();
      }
      chunk.append(piece.limit(length));
      lines.advance(length);
      if (closed || length < piece.length()) {
        return true;
      }
    }
    return false;
  }

  /** An object that lacks its closing brace ends where another one stands in place of a key. */
  private boolean endsBefore(int next) {
    if (previous == 0 || nesting.inString()) {
      return false;
    }
    return isObject
        ? next == '{' && nesting.depth() <= 1 && previous != ':'
        : nesting.depth() <= 0 && (next == ',' || next == ']' || next == '{');
  }

  /**
   * A line that is indented no deeper than the value's first one must look like the inside of an
   * object. That keeps a query that is cut off from absorbing the queries after it.
   */
  private boolean continuesHere(int indent, boolean hasMargin) throws IOException {
    Slice line = lines.peek(Lines.PIECE_BYTES).skipAll(" \t");
    if (!isObject) {
      return nesting.depth() > 0;
    }
    if (line.length() == 0 || lines.indent() > indent) {
      return true;
    }
    return switch (line.at(0)) {
      case '{' -> inArray && previous == ':';
      case '[' -> inArray || previous == ':';
      case '"', '}', ']', ',', ':' -> true;
      case '*', '/', '#', '>' -> inArray || hasMargin;
      default -> inArray || (!hasMargin && SCALAR.matcher(line.limit(16).text()).lookingAt());
    };
  }

  private void skipAll(String characters) throws IOException {
    while (characters.indexOf(lines.peek(1).at(0)) >= 0) {
      lines.advance(1);
    }
  }
}
