package io.treegame.batch.read;

/** Tracks bracket depth and string state in JSON, valid or not, without parsing it. */
final class Nesting {
  private int depth;
  private boolean inString;
  private boolean escaped;

  Nesting scan(byte[] bytes, int from, int to) {
    for (int at = from; at < to; at++) {
      accept(bytes[at]);
    }
    return this;
  }

  void accept(byte next) {
    if (escaped) {
      escaped = false;
    } else if (next == '"') {
      inString = !inString;
    } else if (inString) {
      escaped = next == '\\';
    } else if (next == '[' || next == '{') {
      depth++;
    } else if (next == ']' || next == '}') {
      depth--;
    }
  }

  /**
   * Ends any open string. A JSON string cannot span lines, so it must have lost its closing quote.
   */
  void endLine() {
    inString = false;
    escaped = false;
  }

  int depth() {
    return depth;
  }

  boolean inString() {
    return inString;
  }
}
