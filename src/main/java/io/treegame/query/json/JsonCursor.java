package io.treegame.query.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.treegame.query.parsed.EntryScanner;

/**
 * A position in the bytes of a query, which the parts of the fast parser share. A method that finds
 * what it looks for moves past it.
 */
final class JsonCursor {
  static final int FAILED = EntryScanner.FAILED;
  static final byte[] NULL = ascii("null");
  static final byte[] TRUE = ascii("true");
  static final byte[] FALSE = ascii("false");

  private static final byte[] NOTHING = {};

  byte[] bytes = NOTHING;
  int at;
  int end;

  static byte[] ascii(String text) {
    return text.getBytes(UTF_8);
  }

  void open(byte[] source, int from, int to) {
    bytes = source;
    at = from;
    end = to;
  }

  /** Lets go of the bytes, so that a large query does not stay in memory. */
  void close() {
    bytes = NOTHING;
  }

  /** Returns the next byte without moving, or 0 at the end. */
  int peek() {
    return at < end ? bytes[at] : 0;
  }

  /** Skips any spaces, and then this punctuation mark. */
  boolean skipMark(char mark) {
    if (skip(mark)) {
      return true;
    }
    skipSpaces();
    return skip(mark);
  }

  boolean skip(char character) {
    boolean matches = at < end && bytes[at] == character;
    if (matches) {
      at++;
    }
    return matches;
  }

  boolean skip(byte[] word) {
    if (end - at < word.length) {
      return false;
    }
    for (int i = 0; i < word.length; i++) {
      if (bytes[at + i] != word[i]) {
        return false;
      }
    }
    at += word.length;
    return true;
  }

  void skipSpaces() {
    at = EntryScanner.afterSpaces(bytes, at, end);
  }

  /** Returns a whole number of up to nine digits, or {@link #FAILED}. */
  int readNumber() {
    int start = at;
    int number = 0;
    int i = start;
    for (; i < end && isDigit(bytes[i]); i++) {
      number = number * 10 + bytes[i] - '0';
    }
    at = i;
    return i == start || i - start > 9 || (bytes[start] == '0' && i > start + 1) ? FAILED : number;
  }

  /** Stops after a leading zero, because JSON forbids a number such as 007. */
  boolean skipInteger() {
    return skip('0') || skipDigits();
  }

  boolean skipDigits() {
    int start = at;
    int i = start;
    while (i < end && isDigit(bytes[i])) {
      i++;
    }
    at = i;
    return i > start;
  }

  private static boolean isDigit(byte next) {
    return next >= '0' && next <= '9';
  }
}
