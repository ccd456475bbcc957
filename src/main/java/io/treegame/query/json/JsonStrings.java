package io.treegame.query.json;

import static io.treegame.query.json.JsonCursor.FAILED;

import java.util.HexFormat;

/**
 * Reads the inside of JSON strings for the fast parser, from after the opening quote. It accepts
 * only valid escapes and valid UTF-8, and no half of a surrogate pair.
 */
final class JsonStrings {
  /** The letters that may follow a backslash, and below them the characters they stand for. */
  private static final String ESCAPES = "\"\\/bfnrt";

  private static final String ESCAPED = "\"\\/\b\f\n\r\t";

  private JsonStrings() {}

  /** Skips printable ASCII without escapes, and returns whether the closing quote followed it. */
  static boolean skipPlain(JsonCursor json) {
    byte[] bytes = json.bytes;
    int at = json.at;
    for (; at < json.end; at++) {
      byte next = bytes[at];
      if (next == '"') {
        json.at = at + 1;
        return true;
      }
      // Java bytes are signed, so the first test also catches every non-ASCII byte.
      if (next < ' ' || next == '\\' || next == 0x7F) {
        break;
      }
    }
    json.at = at;
    return false;
  }

  /** Skips the rest of any string, with its closing quote. */
  static boolean skipRest(JsonCursor json) {
    while (!skipPlain(json)) {
      if (readCodePoint(json) == FAILED) {
        return false;
      }
    }
    return true;
  }

  /** Returns the next character, however it is written, or {@link JsonCursor#FAILED}. */
  static int readCodePoint(JsonCursor json) {
    int first = json.peek();
    if (first >= 0 && first < ' ') {
      return FAILED;
    }
    json.at++;
    return first < 0 ? readUtf8(first & 0xFF, json) : first == '\\' ? readEscape(json) : first;
  }

  private static int readEscape(JsonCursor json) {
    if (!json.skip('u')) {
      int index = ESCAPES.indexOf(json.peek());
      if (index < 0) {
        return FAILED;
      }
      json.at++;
      return ESCAPED.charAt(index);
    }
    int unit = readHex(json);
    if (!isSurrogate(unit)) {
      return unit;
    }
    int low = json.skip('\\') && json.skip('u') ? readHex(json) : FAILED;
    return Character.isSurrogatePair((char) unit, (char) low)
        ? Character.toCodePoint((char) unit, (char) low)
        : FAILED;
  }

  private static int readHex(JsonCursor json) {
    if (json.end - json.at < 4) {
      return FAILED;
    }
    int unit = 0;
    for (int i = 0; i < 4; i++) {
      int digit = json.bytes[json.at + i] & 0xFF;
      if (!HexFormat.isHexDigit(digit)) {
        return FAILED;
      }
      unit = unit << 4 | HexFormat.fromHexDigit(digit);
    }
    json.at += 4;
    return unit;
  }

  private static int readUtf8(int first, JsonCursor json) {
    if (first < 0xC0 || first >= 0xF8) {
      return FAILED;
    }
    int following = first < 0xE0 ? 1 : first < 0xF0 ? 2 : 3;
    int point = first & (0x3F >> following);
    for (int i = 0; i < following; i++) {
      int next = json.peek();
      if ((next & 0xC0) != 0x80) {
        return FAILED;
      }
      point = point << 6 | (next & 0x3F);
      json.at++;
    }
    // UTF-8 allows only the shortest way to write a character.
    int smallest = following == 1 ? 0x80 : following == 2 ? 0x800 : 0x10000;
    return point < smallest || point > Character.MAX_CODE_POINT || isSurrogate(point)
        ? FAILED
        : point;
  }

  private static boolean isSurrogate(int point) {
    return point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE;
  }
}
