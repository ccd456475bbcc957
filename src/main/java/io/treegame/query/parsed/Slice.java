package io.treegame.query.parsed;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** The bytes of an array from one index up to another, without a copy. */
@SuppressWarnings("ArrayRecordComponent") // It is a view of a buffer, and never compared.
public record Slice(byte[] bytes, int from, int to) {
  public static Slice of(byte[] bytes) {
    return new Slice(bytes, 0, bytes.length);
  }

  public static Slice of(String text) {
    return of(text.getBytes(UTF_8));
  }

  public int length() {
    return to - from;
  }

  /** Returns the byte at this index of the slice, from 0 to 255, or -1 past its end. */
  public int at(int index) {
    return index < length() ? bytes[from + index] & 0xFF : -1;
  }

  public boolean startsWith(int... prefix) {
    for (int i = 0; i < prefix.length; i++) {
      if (at(i) != prefix[i]) {
        return false;
      }
    }
    return true;
  }

  /** Returns the slice without its first bytes. */
  public Slice skip(int count) {
    return new Slice(bytes, Math.min(from + count, to), to);
  }

  /** Returns the first bytes of the slice. */
  public Slice limit(int count) {
    return new Slice(bytes, from, from + Math.min(count, length()));
  }

  /** Returns the slice without JSON's white space at either end. */
  public Slice strip() {
    int start = from;
    int end = to;
    while (start < end && isSpace(bytes[start])) {
      start++;
    }
    while (end > start && isSpace(bytes[end - 1])) {
      end--;
    }
    return new Slice(bytes, start, end);
  }

  public byte[] toArray() {
    return Arrays.copyOfRange(bytes, from, to);
  }

  public String text() {
    return new String(bytes, from, length(), UTF_8);
  }

  private static boolean isSpace(byte next) {
    return next == ' ' || next == '\n' || next == '\r' || next == '\t';
  }

  /** Returns the slice without any of these characters at its start. */
  public Slice skipAll(String characters) {
    int start = from;
    while (start < to && characters.indexOf(bytes[start]) >= 0) {
      start++;
    }
    return new Slice(bytes, start, to);
  }

  /** Returns the first index from {@code start} on that holds the character, or else the length. */
  public int indexOf(char ascii, int start) {
    int at = from + start;
    while (at < to && bytes[at] != ascii) {
      at++;
    }
    return at - from;
  }

  public boolean hasSameBytes(Slice other) {
    return Arrays.equals(bytes, from, to, other.bytes, other.from, other.to);
  }

  public boolean isAscii() {
    int allBits = 0;
    for (int at = from; at < to; at++) {
      allBits |= bytes[at];
    }
    return allBits >= 0;
  }
}
