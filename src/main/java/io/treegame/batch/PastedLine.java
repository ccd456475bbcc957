package io.treegame.batch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.treegame.query.TextOutline;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A line without the comment marks, Markdown and label that may surround a query.
 *
 * @param from where the content starts
 * @param comment whether it began with # or //
 */
@SuppressWarnings("ArrayRecordComponent") // It is a view of a buffer, and never compared.
record PastedLine(byte[] bytes, int from, int to, Label label, boolean comment) {
  enum Label {
    NONE,
    INPUT,
    /** Starts a part that is skipped, such as Output. */
    OTHER,
    /** A Markdown code fence, which neither starts nor ends anything. */
    FENCE
  }

  /** Marks and labels are looked for this far from a line's ends. */
  private static final int REACH = 300;

  private static final String SPACE = "\\s|\u00a0|\u3000|\u202f|\u200b|\ufeff|&nbsp;";
  private static final String TAG = "</?(?:strong|b|em|code|pre|p|span|div|br)\\b[^<>]{0,60}>";
  private static final String MARK = SPACE + "|" + TAG + "|[*_`]";
  private static final String COLON = "(?::|：)";
  private static final String AFTER_LABEL = "(?:" + MARK + ")*+(" + COLON + ")?(?:" + MARK + ")*+";
  private static final String OTHER_LABEL =
      "(?:(?:example|output|expected|explanation)(?![a-z])|示例|输出|预期结果|解释)";

  private static final Pattern FENCE =
      compile("(?:\\s|[*>]|//)*+(?:```|~~~)\\s*+[a-z0-9+#]*+\\s*+");
  private static final Pattern COMMENT = compile("(?:" + SPACE + ")*+(?:#|//)");
  private static final Pattern LEADING =
      compile("(?:" + MARK + "|[#>/;]|\"\"\"|'''|-(?!\\d)|\\+ |•|\\d++[.)] (?=\\D))*+");
  private static final Pattern TRAILING = compile("(?:" + MARK + "|(?<=\\*)/|\"\"\"|'''|。)++$");
  private static final Pattern INPUT =
      compile("(?:(?<![a-z])input(?![a-z])|输入)(?: ?\\d++(?=:))?" + AFTER_LABEL);
  private static final Pattern OTHER = compile(OTHER_LABEL + "(?: ?#?\\d++)?" + AFTER_LABEL);
  private static final Pattern INLINE_MARK = compile(TAG + "|[*`]|&nbsp;");

  static PastedLine of(byte[] bytes, int from, int to) {
    if (from < to && (bytes[from] == '{' || bytes[from] == '[')) {
      return new PastedLine(bytes, from, to, Label.NONE, false);
    }
    String head = view(bytes, from, Math.min(to, from + REACH));
    if (FENCE.matcher(head).matches()) {
      return new PastedLine(bytes, to, to, Label.FENCE, false);
    }
    boolean comment = COMMENT.matcher(head).lookingAt();
    int start = endOfMatchAt(LEADING, head, 0);
    PastedLine plain = new PastedLine(bytes, from + start, to, Label.NONE, comment);
    if (plain.startsQuery()) {
      return plain.trimmed(from);
    }
    int afterLabel = endOfMatchAt(OTHER, head, start);
    for (Matcher input = INPUT.matcher(head); input.find(); ) {
      PastedLine labelled =
          new PastedLine(bytes, from + input.end(), to, Label.INPUT, comment).trimmed(from);
      boolean leads = input.start() == start || input.start() == afterLabel;
      boolean colon = input.group(1) != null;
      // The word also turns up in prose, where it is in lower case and has no colon.
      boolean prose = !leads && !colon && head.charAt(input.start()) == 'i';
      if ((leads && (colon || labelled.isBlank())) || (!prose && labelled.startsQuery())) {
        return labelled;
      }
    }
    if (afterLabel == start) {
      return plain.trimmed(from);
    }
    PastedLine rest =
        new PastedLine(bytes, from + afterLabel, to, Label.OTHER, comment).trimmed(from);
    boolean isExample = head.regionMatches(true, start, "example", 0, "example".length());
    return isExample && !comment && !rest.isBlank() && rest.startsQuery()
        ? new PastedLine(bytes, rest.from, rest.to, Label.INPUT, false)
        : rest;
  }

  boolean isBlank() {
    return from == to;
  }

  boolean startsQuery() {
    if (startsJson() || TextOutline.startsQuery(bytes, from, Math.min(to, from + REACH))) {
      return true;
    }
    String head = view(bytes, from, Math.min(to, from + REACH));
    byte[] unmarked = INLINE_MARK.matcher(head).replaceAll(" ").getBytes(ISO_8859_1);
    return TextOutline.startsQuery(unmarked, 0, unmarked.length);
  }

  /** Tells an object from a tree in braces. Schema Registry's prefix starts with a zero. */
  boolean startsJson() {
    if (from == to || bytes[from] != '{') {
      return to - from > 5 && bytes[from] == 0 && bytes[from + 5] == '{';
    }
    int next = from + 1;
    while (next < to && (bytes[next] == ' ' || bytes[next] == '\t')) {
      next++;
    }
    return next == to || !TextOutline.startsQuery(bytes, from, Math.min(to, next + REACH));
  }

  /** Blanks the marks between a text query's fields, and cuts off an Output on the same line. */
  PastedLine asText() {
    int end = to;
    // The tree is in the middle of a long line, and only its ends can hold marks.
    for (int start : new int[] {Math.max(from, to - REACH), from}) {
      String part = view(bytes, start, Math.min(end, start + REACH));
      boolean mayHoldAnId = part.contains("\"") || part.contains("'") || part.contains("id");
      Matcher next = OTHER.matcher(part);
      if (label == Label.INPUT && next.find() && (next.group(1) != null || !mayHoldAnId)) {
        end = start + next.start();
      }
      for (Matcher mark = INLINE_MARK.matcher(part); !mayHoldAnId && mark.find(); ) {
        Arrays.fill(bytes, start + mark.start(), start + mark.end(), (byte) ' ');
      }
    }
    return new PastedLine(bytes, from, end, label, comment);
  }

  private PastedLine trimmed(int lineStart) {
    int start = Math.max(from, to - REACH);
    boolean decorated = from > lineStart;
    Matcher marks = TRAILING.matcher(view(bytes, start, to));
    boolean found = decorated && to > from && bytes[to - 1] != '}' && marks.find();
    return found ? new PastedLine(bytes, from, start + marks.start(), label, comment) : this;
  }

  private static int endOfMatchAt(Pattern pattern, String text, int start) {
    Matcher matcher = pattern.matcher(text).region(start, text.length());
    return matcher.lookingAt() ? matcher.end() : start;
  }

  /** Patterns and lines both have one character a byte, so that positions carry over. */
  private static String view(byte[] bytes, int from, int to) {
    return new String(bytes, from, to - from, ISO_8859_1);
  }

  private static Pattern compile(String regex) {
    return Pattern.compile(
        new String(regex.getBytes(UTF_8), ISO_8859_1),
        Pattern.CASE_INSENSITIVE | Pattern.UNIX_LINES);
  }
}
