package io.treegame.format.json;

import io.treegame.output.ByteBuilder;
import io.treegame.output.Slice;
import java.util.HexFormat;

/** Reads the escapes of JSON strings. */
final class JsonEscapes {
  // The letters that may follow a backslash, and what they stand for. The brackets are Markdown's.
  private static final String LETTERS = "\"\\/bfnrt[]";
  private static final String MEANINGS = "\"\\/\b\f\n\r\t[]";

  private JsonEscapes() {}

  /** Returns the length of the escape after a backslash, or 0 if it is not valid. */
  static int lengthAt(byte[] bytes, int at, int end) {
    if (at == end || bytes[at] != 'u') {
      return at < end && LETTERS.indexOf(bytes[at]) >= 0 ? 1 : 0;
    }
    for (int digit = at + 1; digit <= at + 4; digit++) {
      if (digit == end || !HexFormat.isHexDigit(bytes[digit] & 0xFF)) {
        return 0;
      }
    }
    return 5;
  }

  /** Replaces the escapes, which are valid, by what they stand for. */
  static Slice resolve(Slice text) {
    ByteBuilder out = new ByteBuilder(text.length());
    int copied = 0;
    for (int at; (at = text.indexOf('\\', copied)) < text.length(); ) {
      out.add(text.bytes(), text.from() + copied, text.from() + at);
      int unit = unitAt(text, at);
      copied = at + (text.at(at + 1) == 'u' ? 6 : 2);
      if (text.at(copied) == '\\' && Character.isSurrogatePair((char) unit, unitAt(text, copied))) {
        unit = Character.toCodePoint((char) unit, unitAt(text, copied));
        copied += 6;
      }
      out.addCodePoint(unit);
    }
    out.add(text.bytes(), text.from() + copied, text.to());
    return new Slice(out.array(), 0, out.length());
  }

  private static char unitAt(Slice text, int backslash) {
    int letter = text.at(backslash + 1);
    return letter == 'u'
        ? (char) HexFormat.fromHexDigits(text.skip(backslash + 2).limit(4).text())
        : MEANINGS.charAt(LETTERS.indexOf(letter));
  }
}
