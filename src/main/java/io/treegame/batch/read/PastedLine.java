package io.treegame.batch.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.treegame.format.text.Tokenizer;
import io.treegame.output.Slice;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A line of text that someone has pasted, such as a LeetCode page or a comment in source code,
 * split into its label ("Input:", "Output:") and its content.
 *
 * @param content the line without the comment marks, Markdown and labels around it
 * @param comment whether it began with # or //
 */
record PastedLine(Slice raw, Slice content, Label label, boolean comment) {
  enum Label {
    NONE,
    INPUT,
    /** Starts a section that is skipped, such as Output. */
    OTHER,
    /** A Markdown code fence, which neither starts nor ends anything. */
    FENCE
  }

  /** Markup and labels are searched for only within this many bytes of either end of a line. */
  private static final int SEARCH_BYTES = 300;

  private static final int SHORTEST_LABEL_BYTES = "output".length();

  private static final String SPACE = "\\s|\u00a0|\u3000|\u202f|\u200b|\ufeff|&nbsp;";
  private static final String MARK = SPACE + "|" + Tokenizer.MARKUP + "|_";
  private static final String AFTER_LABEL = "(?:" + MARK + ")*+(:|：)?(?:" + MARK + ")*+";

  private static final Pattern FENCE =
      compile("(?:\\s|[*>]|//)*+(?:```|~~~)\\s*+[a-z0-9+#]*+\\s*+");
  private static final Pattern COMMENT = compile("(?:" + SPACE + ")*+(?:#|//)");
  private static final Pattern LEADING =
      compile("(?:" + MARK + "|[#>/;]|\"\"\"|'''|-(?!\\d)|\\+ |•|\\d++[.)] (?=\\D))*+");
  private static final Pattern TRAILING = compile("(?:" + MARK + "|(?<=\\*)/|\"\"\"|'''|。)++$");
  private static final Pattern INPUT =
      compile("(?:(?<![a-z])input(?![a-z])|输入)(?: ?\\d++(?=:))?" + AFTER_LABEL);
  private static final Pattern OTHER =
      compile(
          "(?:(?:example|output|expected|explanation)(?![a-z])|示例|输出|预期结果|解释)(?: ?#?\\d++)?"
              + AFTER_LABEL);

  /** Takes apart a line that follows the start of a query. In a tree, # is a missing child. */
  static PastedLine after(TextOutline query, Slice line) {
    boolean isEntry = query.isInTree() && line.strip().at(0) == '#' && query.continuesWith(line);
    return isEntry ? plain(line) : of(line);
  }

  private static PastedLine plain(Slice line) {
    return new PastedLine(line, line, Label.NONE, false);
  }

  static PastedLine of(Slice line) {
    if (line.at(0) == '{'
        || line.at(0) == '['
        || line.startsWith('"', '{')
        || line.skipAll("0123456789").length() == 0
        || (Character.isLetter(line.at(0)) && TextOutline.startsQuery(line))) {
      return plain(line);
    }
    String head = view(line);
    if (FENCE.matcher(head).matches()) {
      return new PastedLine(line, line.limit(0), Label.FENCE, false);
    }
    boolean comment = COMMENT.matcher(head).lookingAt();
    int start = endOfMatchAt(LEADING, head, 0);
    PastedLine unlabelled = from(line, start, Label.NONE, comment);
    if (unlabelled.startsQuery()) {
      return unlabelled;
    }
    int afterLabel = endOfMatchAt(OTHER, head, start);
    for (Matcher input = INPUT.matcher(head); input.find(); ) {
      PastedLine labelled = from(line, input.end(), Label.INPUT, comment);
      boolean leads = input.start() == start || input.start() == afterLabel;
      boolean colon = input.group(1) != null;
      // The word "input" also occurs in sentences, where it is in lower case and has no colon.
      boolean prose = !leads && !colon && head.charAt(input.start()) == 'i';
      if ((leads && (colon || labelled.isBlank())) || (!prose && labelled.startsQuery())) {
        return labelled;
      }
    }
    if (afterLabel == start) {
      return unlabelled;
    }
    PastedLine example = from(line, afterLabel, Label.INPUT, comment);
    boolean isInput =
        head.regionMatches(true, start, "example", 0, "example".length())
            && !comment
            && (example.startsQuery() || Prose.resemblesQuery(example.content));
    return isInput ? example : from(line, afterLabel, Label.OTHER, comment);
  }

  boolean isBlank() {
    return content.length() == 0;
  }

  boolean startsSection() {
    return label == Label.INPUT || label == Label.OTHER;
  }

  /** Returns whether this is the expected answer, which people keep under a query. */
  boolean isVerdict() {
    String word = content.strip().limit("false".length() + 1).text();
    return word.equalsIgnoreCase("true") || word.equalsIgnoreCase("false");
  }

  boolean startsQuery() {
    return startsJson() || TextOutline.startsQuery(content.limit(SEARCH_BYTES));
  }

  /**
   * A tree may be in braces too. An object may follow a registry's frame, which starts with NUL.
   */
  boolean startsJson() {
    if (content.at(0) != '{') {
      return content.at(0) == 0 && content.at(5) == '{';
    }
    return content.skip(1).strip().length() == 0
        || !TextOutline.startsQuery(content.limit(SEARCH_BYTES));
  }

  boolean isUnclosedJson() {
    Nesting nesting = new Nesting().scan(content.bytes(), content.from(), content.to());
    return content.at(0) == '{' && nesting.depth() > 0 && !nesting.inString();
  }

  /** Returns whether it stands in a comment or a quotation, whose marks the next lines have too. */
  boolean hasMargin() {
    return comment || "*>".indexOf(raw.strip().at(0)) >= 0;
  }

  /** Returns the content, or all of a line that is too long, as it may have been cut. */
  Slice contentOrOversizeLine(int maxBytes) {
    return raw.length() > maxBytes ? raw : content;
  }

  /**
   * Takes the content from this index on, without the marks that close what was opened before it.
   */
  private static PastedLine from(Slice line, int start, Label label, boolean comment) {
    Slice content = line.skip(start);
    if (label == Label.INPUT && !plain(content).startsJson()) {
      content = withoutOutput(content);
    }
    int tail = Math.max(0, content.length() - SEARCH_BYTES);
    int last = content.length() == 0 ? ' ' : content.at(content.length() - 1);
    boolean mayEndInMarks = start > 0 && !(last < 0x80 && Character.isLetterOrDigit(last));
    int end = !mayEndInMarks ? -1 : indexOf(TRAILING, view(content.skip(tail)));
    // A trailing * or _ is Markdown only if the same mark came before the content. Otherwise it may
    // be the end of an id, and stays.
    for (int at = end; end >= 0 && "*_`".indexOf(content.at(tail + at)) >= 0; at++) {
      int mark = content.at(tail + at);
      boolean mayBeOfId = mark == '_' || (mark == '*' && content.at(0) != '{');
      end = mayBeOfId && view(line.limit(start)).indexOf(mark) < 0 ? at + 1 : end;
    }
    return new PastedLine(line, end < 0 ? content : content.limit(tail + end), label, comment);
  }

  /**
   * Drops an Output section from a query's line, unless that could drop a field or a second query.
   */
  private static Slice withoutOutput(Slice content) {
    Slice query =
        TextOutline.cutAtWord(
            content,
            word -> word.length() < SHORTEST_LABEL_BYTES ? -1 : indexOf(OTHER, view(word)));
    if (query.length() == content.length()) {
      return content;
    }
    String rest = view(content.skip(query.length()));
    Matcher label = OTHER.matcher(rest);
    boolean isSection =
        label.lookingAt()
            && (label.group(1) != null
                || !(Prose.namesField(rest) || rest.matches("(?is)example.*")));
    return isSection && INPUT.matcher(rest).results().noneMatch(input -> input.group(1) != null)
        ? query
        : content;
  }

  private static int indexOf(Pattern pattern, String text) {
    Matcher matcher = pattern.matcher(text);
    return matcher.find() ? matcher.start() : -1;
  }

  private static int endOfMatchAt(Pattern pattern, String text, int start) {
    Matcher matcher = pattern.matcher(text).region(start, text.length());
    return matcher.lookingAt() ? matcher.end() : start;
  }

  /**
   * Returns the start of the text with one character for each byte, so that an index in it is also
   * a byte offset. {@link #compile} encodes the patterns in the same way.
   */
  private static String view(Slice text) {
    return new String(text.bytes(), text.from(), Math.min(text.length(), SEARCH_BYTES), ISO_8859_1);
  }

  private static Pattern compile(String regex) {
    return Pattern.compile(
        new String(regex.getBytes(UTF_8), ISO_8859_1),
        Pattern.CASE_INSENSITIVE | Pattern.UNIX_LINES);
  }
}
