package io.treegame.batch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.treegame.query.Nesting;

/** A JSON object that has begun on a line. It knows which further lines belong to it. */
final class OpenJson {
  final Draft draft;
  private final int indent;
  private final boolean decorated;
  private final Nesting nesting = new Nesting();
  private byte last;
  private boolean closed;

  /** The line starts at {@code lineStart}, and the object where {@code first} does. */
  OpenJson(PastedLine first, int lineStart, Draft draft) {
    this.draft = draft;
    byte[] bytes = first.bytes();
    indent = indentOf(bytes, lineStart, first.to());
    decorated =
        first.from() > lineStart + indent
            && (first.comment()
                || bytes[lineStart + indent] == '*'
                || bytes[lineStart + indent] == '>');
    draft.addLine(bytes, first.from(), first.to());
    nesting.scan(bytes, first.from(), first.to());
    noteLast(bytes, first.from(), first.to());
    closed = nesting.depth() <= 0 || nesting.inString() || draft.isOversize();
  }

  boolean awaitsValue() {
    return last == ':';
  }

  boolean isClosed() {
    return closed;
  }

  /**
   * A line that stands no further in than the object's first line ends the object, unless JSON
   * could go on like that. So a cut-off query costs only itself.
   */
  boolean goesOnWith(byte[] bytes, int from, int to) {
    int start = from + indentOf(bytes, from, to);
    if (start == to || start - from > indent) {
      return true;
    }
    return switch (bytes[start]) {
      case '{' -> false;
      case '[' -> awaitsValue();
      case '"', '}', ']', ',', ':' -> true;
      default ->
          decorated
              ? bytes[start] == '*'
                  || bytes[start] == '/'
                  || bytes[start] == '#'
                  || bytes[start] == '>'
              : isScalar(bytes, start, to);
    };
  }

  /** Adds the line, and returns where another object starts in it, or {@code to}. */
  int add(byte[] bytes, int from, int to) {
    while (decorated && from < to && "*/#> \t".indexOf(bytes[from]) >= 0) {
      from++;
    }
    int end = to;
    nesting.endLine();
    for (int at = from; at < to && !closed; at++) {
      nesting.accept(bytes[at]);
      if (bytes[at] == '}' && nesting.depth() <= 0) {
        closed = true;
        int next = at + 1 + indentOf(bytes, at + 1, to);
        end = next < to && bytes[next] == '{' ? next : to;
      }
    }
    draft.addLine(bytes, from, end);
    noteLast(bytes, from, end);
    return end;
  }

  private void noteLast(byte[] bytes, int from, int to) {
    for (int at = to - 1; at >= from; at--) {
      if (bytes[at] != ' ' && bytes[at] != '\t') {
        last = bytes[at];
        return;
      }
    }
  }

  private static boolean isScalar(byte[] bytes, int from, int to) {
    String start = new String(bytes, from, Math.min(to - from, 8), ISO_8859_1);
    return start.matches("(?s)(-?\\d|null|true|false|NaN).*");
  }

  private static int indentOf(byte[] bytes, int from, int to) {
    int at = from;
    while (at < to && (bytes[at] == ' ' || bytes[at] == '\t')) {
      at++;
    }
    return at - from;
  }
}
