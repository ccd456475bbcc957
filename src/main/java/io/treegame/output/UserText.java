package io.treegame.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;

/**
 * Escapes user input, so that it cannot inject JSON syntax, line breaks or terminal control
 * sequences into the output.
 */
public final class UserText {
  private static final int EXCERPT_CHARACTERS = 32;

  private UserText() {}

  /** Returns the text with every character that does not print written as a JSON escape. */
  public static String printable(String text) {
    return printable(text, "");
  }

  /** Like {@link #printable(String)}, but leaves the given characters as they are. */
  public static String printable(String text, String allowed) {
    StringBuilder out = new StringBuilder(text.length());
    for (int at = 0; at < text.length(); ) {
      int point = text.codePointAt(at);
      if (prints(point) || allowed.indexOf(point) >= 0) {
        out.appendCodePoint(point);
      } else {
        out.append("\\u").append(HexFormat.of().toHexDigits((char) point));
      }
      at += Character.charCount(point);
    }
    return out.toString();
  }

  /** Returns the text escaped for a JSON string, without the surrounding quotes. */
  public static String jsonEscaped(String text) {
    return needsJsonEscapes(text)
        ? printable(text.replace("\\", "\\\\").replace("\"", "\\\""))
        : text;
  }

  /** Returns the text as a JSON string, with its quotes. */
  public static String jsonString(String text) {
    return '"' + jsonEscaped(text) + '"';
  }

  /** Returns whether {@link #jsonEscaped} changes the text. */
  public static boolean needsJsonEscapes(String text) {
    for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
      int point = text.codePointAt(at);
      if (point == '"' || point == '\\' || !prints(point)) {
        return true;
      }
    }
    return false;
  }

  /** Returns the start of the text, in quotes, for a message. */
  public static String excerpt(String text) {
    return "'" + shortened(text, EXCERPT_CHARACTERS) + "'";
  }

  public static String excerpt(byte[] bytes, int from, int to) {
    return excerpt(new String(bytes, from, Math.min(to - from, 5 * EXCERPT_CHARACTERS), UTF_8));
  }

  public static String shortened(String text, int characters) {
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
      // Format characters can reorder or hide the text around them, so they are escaped. The
      // exceptions are the zero-width joiner and those above U+FFFF, which emoji use.
      case Character.FORMAT -> point > 0xFFFF || point == 0x200D;
      default -> point != 0xFFFE && point != 0xFFFF;
    };
  }
}
