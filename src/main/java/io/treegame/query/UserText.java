package io.treegame.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;

/** Keeps what users wrote from acting as markup, line breaks or terminal commands. */
public final class UserText {
  private static final int EXCERPT_CHARACTERS = 32;

  private UserText() {}

  /** Returns the text with every character that does not print written as a JSON escape. */
  public static String printable(String text) {
    StringBuilder out = new StringBuilder(text.length());
    for (int at = 0; at < text.length(); ) {
      int point = text.codePointAt(at);
      if (prints(point)) {
        out.appendCodePoint(point);
      } else {
        out.append("\\u").append(HexFormat.of().toHexDigits((char) point));
      }
      at += Character.charCount(point);
    }
    return out.toString();
  }

  /** Returns the text as the inside of a JSON string. */
  static String jsonEscaped(String text) {
    return printable(text.replace("\\", "\\\\").replace("\"", "\\\""));
  }

  /** Returns the start of the text, in quotes, for a message. */
  static String excerpt(String text) {
    return "'" + shortened(text, EXCERPT_CHARACTERS) + "'";
  }

  static String excerpt(byte[] bytes, int from, int to) {
    return excerpt(new String(bytes, from, Math.min(to - from, 5 * EXCERPT_CHARACTERS), UTF_8));
  }

  static String shortened(String text, int characters) {
    if (text.length() <= characters) {
      return printable(text);
    }
    boolean splitsPair = Character.isLowSurrogate(text.charAt(characters));
    return printable(text.substring(0, splitsPair ? characters - 1 : characters)) + "...";
  }

  private static boolean prints(int point) {
    return switch (Character.getType(point)) {
      case Character.CONTROL,
          Character.SURROGATE,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR ->
          false;
      // These reorder or hide the text around them.
      case Character.FORMAT -> point > 0xFFFF || point == 0x200D;
      default -> point != 0xFFFE && point != 0xFFFF;
    };
  }
}
