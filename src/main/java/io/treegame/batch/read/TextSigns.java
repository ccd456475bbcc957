package io.treegame.batch.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.treegame.output.Slice;
import java.nio.charset.Charset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Decides whether an input whose first bytes hold control characters is text nonetheless. A {@code
 * head} is those bytes, as a string with one character for each byte.
 */
final class TextSigns {
  /** The byte order mark of UTF-16, in either order. */
  static final String UTF16_MARK = "(?:\377\376|\376\377)";

  private static final Pattern STARTS_AS_UTF16 = Pattern.compile(UTF16_MARK);

  /** A schema registry's five bytes before a line, as in a dump of a topic, and NUL padding. */
  private static final Pattern FRAMING =
      Pattern.compile("(?s)(?<![^\r\n])\0(?:.{4}(?= *+[{\\[])|\0{4,}+)|(?<!\0)\0++(?![^\r\n])");

  /** The control characters, without white space, Ctrl-Z and the escape that starts a colour. */
  private static final Pattern CONTROL = Pattern.compile("[\0-\10\16-\31\34-\37]");

  private static final int MAX_STRAY_CONTROLS = 2;

  /** A line that starts as text, and has a tree, a JSON key or a table's heading. */
  private static final Pattern QUERY_LINE =
      Pattern.compile(
          "(?is)(?:^|[\r\n])[^\0-\10\r\n]*?(?:"
              + "\\[ *+\\d++ *+(?:, *+\\w|][ ,\r\n]++\\w)"
              + "|\\{\\s*+\"\\w++\""
              + "|(?<![\\w/])(?:root|tree)[\" ]*+(?=[,;|=\t\r\n]))");

  private TextSigns() {}

  /**
   * Tells text that has control characters from binary data in which queries show. Binary formats
   * put their own bytes before the first query, and most of them between the later ones too.
   */
  static boolean isText(String head) {
    String text = FRAMING.matcher(head).replaceAll("");
    Matcher query = QUERY_LINE.matcher(text);
    if (STARTS_AS_UTF16.matcher(head).lookingAt() || !query.find()) {
      return false;
    }
    String start = text.substring(0, query.end());
    String restOfLine = text.substring(query.end()).lines().findFirst().orElse("");
    // JSON may be one long line, whose strings can hold anything.
    String firstLines = text.startsWith("{") || text.startsWith("[") ? start : start + restOfLine;
    if (controlsIn(firstLines) == 0 && Slice.of(start.getBytes(ISO_8859_1)).isUtf8()) {
      return true;
    }
    int inCleanLines =
        text.lines().filter(CONTROL.asPredicate().negate()).mapToInt(String::length).sum();
    return controlsIn(text) <= MAX_STRAY_CONTROLS
        || (controlsIn(start) <= MAX_STRAY_CONTROLS && inCleanLines > text.length() / 2);
  }

  private static long controlsIn(String text) {
    return CONTROL.matcher(text).results().count();
  }

  /**
   * Returns whether the head is text in this UTF-16 charset. Binary data often starts with a zero
   * byte as UTF-16 does. So without a byte order mark, it must decode to some ASCII or to a query.
   */
  static boolean isUtf16(String head, Charset utf16) {
    String text = new String(head.getBytes(ISO_8859_1), utf16);
    return text.startsWith("\ufeff")
        || text.chars().filter(next -> next <= '~').count() > text.length() / 8
        || QUERY_LINE.matcher(text).find();
  }
}
