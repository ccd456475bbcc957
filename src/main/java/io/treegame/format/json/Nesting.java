package io.treegame.format.json;

/** Tracks bracket depth and string state in JSON, valid or not, without parsing it. */
public final class Nesting {
  private int depth;
  private int deepest;
  private boolean inString;
  private boolean escaped;

  public Nesting scan(byte[] bytes, int from, int to) {
    for (int at = from; at < to; at++) {
      accept(bytes[at]);
    }
    return this;
  }

  public void accept(byte next) {
    if (escaped) {
      escaped = false;
    } else if (next == '"') {
      inString = !inString;
    } else if (inString) {
      escaped = next == '\\';
    } else if (next == '[' || next == '{') {
      deepest = Math.max(deepest, ++depth);
    } else if (next == ']' || next == '}') {
      depth--;
    }
  }

  /**
   * Ends any open string. A JSON string cannot span lines, so it must have lost its closing quote.
   */
  public void endLine() {
    inString = false;
    escaped = false;
  }

  public int depth() {
    return depth;
  }

  public boolean inString() {
    return inString;
  }

  public int deepest() {
    return deepest;
  }
}
