package io.treegame.format.json;

import io.treegame.format.spi.Cursor;
import io.treegame.format.text.EntryScanner;
import io.treegame.output.Slice;
import io.treegame.query.InvalidQueryException;
import io.treegame.query.Kind;
import io.treegame.query.Value;
import io.treegame.query.Values;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Walks JSON in place, and checks its syntax. Jackson is not used for this, because the {@link
 * EntryScanner} cannot work on its buffer, and setting up its parser takes as long as a whole small
 * query. Jackson does word the syntax errors (see {@link JsonSyntax}), and the tests check that
 * this class agrees with it on what is valid.
 *
 * <p>Beyond JSON, it takes Python's NaN and Infinity, JavaScript's undefined, and the backslash
 * that Markdown puts before a bracket.
 */
public final class JsonCursor implements Cursor {
  private static final List<String> INFINITIES =
      List.of("Infinity", "+Infinity", "-Infinity", "+INF", "-INF");
  private static final String NULL_AND_COMMA = "null,";
  private static final long NULL_AND_COMMA_WORD = Slice.of(NULL_AND_COMMA).head();

  private final byte[] bytes;
  private final int from;
  private final int end;
  private final int maxDepth;
  private int at;
  private int depth;

  // The bracket that closes the innermost container, and those of the containers around it.
  private int closer = Byte.MIN_VALUE;
  private byte[] closers = new byte[8];

  /** Whether no comma comes before the next value. */
  private boolean isFirst = true;

  // The name and the text are as they stand in the bytes, between their quotes.
  private int nameFrom;
  private int nameTo;
  private boolean nameHasEscapes;
  private int textFrom;
  private int textTo;
  private boolean textHasEscapes;
  private long integer;
  private Kind kind = Kind.END;

  public JsonCursor(Slice text) {
    this(text, MAX_DEPTH);
  }

  public JsonCursor(Slice text, int maxDepth) {
    bytes = text.bytes();
    from = text.from();
    end = text.to();
    at = from;
    this.maxDepth = maxDepth;
  }

  public static boolean isOneValue(Slice text) {
    try {
      JsonCursor cursor = new JsonCursor(text, Integer.MAX_VALUE);
      cursor.skip(cursor.next());
      return cursor.peek() < 0;
    } catch (InvalidQueryException broken) {
      return false;
    }
  }

  @Override
  public Kind next() {
    int next = peek();
    if (next == closer) {
      at++;
      closer = closers[--depth];
      isFirst = false;
      return Kind.END;
    }
    if (!isFirst) {
      next = peekAfter(',', next);
    }
    if (closer == '}') {
      require(next == '"');
      readString();
      nameFrom = textFrom;
      nameTo = textTo;
      nameHasEscapes = textHasEscapes;
      next = peekAfter(':', peek());
    }
    isFirst = next == '{' || next == '[';
    if (isFirst) {
      enter(next == '{' ? '}' : ']');
    } else if (next == '"') {
      readString();
    }
    kind =
        next == '{'
            ? Kind.OBJECT
            : next == '[' ? Kind.LIST : next == '"' ? Kind.STRING : readWord(next);
    return kind;
  }

  @Override
  public Slice name() {
    Slice name = new Slice(bytes, nameFrom, nameTo);
    return nameHasEscapes ? JsonEscapes.resolve(name) : name;
  }

  @Override
  public Value value() {
    Slice text =
        kind == Kind.STRING || kind == Kind.WORD ? new Slice(bytes, textFrom, textTo) : Slice.EMPTY;
    return new Value(
        kind, integer, textHasEscapes && kind == Kind.STRING ? JsonEscapes.resolve(text) : text);
  }

  @Override
  public Slice consumed() {
    return new Slice(bytes, from, at);
  }

  @Override
  public void expectEnd() {
    int next = peek();
    if (next >= 0) {
      throw InvalidQueryException.malformed(
          "text is left over after the query, from byte "
              + (at - from + 1)
              + (next == '{'
                  ? "; this seems to be several JSON lines, so send one at a time, or a JSON array"
                      + " of them"
                  : "; send one at a time"));
    }
  }

  @Override
  public void readRun(@Nullable Values into) {
    int afterComma = EntryScanner.scan(bytes, at, end, into, false);
    if (afterComma > at) {
      at = afterComma - 1;
      isFirst = false;
    } else if (into != null) {
      readPlainStrings(into);
    }
  }

  /**
   * Reads nulls and strings of plain ASCII, for as long as a comma follows each at once.
   *
   * <p>Tuned: this replaces a call of {@link #next} for each string label. {@code solve} takes 9%
   * less CPU time at 99 nodes.
   */
  private void readPlainStrings(Values into) {
    for (int start = at; end - start >= Long.BYTES; start = at + 1) {
      start += bytes[start] == ' ' ? 1 : 0;
      if (new Slice(bytes, start, start + NULL_AND_COMMA.length()).head() == NULL_AND_COMMA_WORD) {
        into.addGap();
        at = start + NULL_AND_COMMA.length() - 1;
      } else {
        int close = Slice.afterPlainText(bytes, start + 1, end - 2);
        if (bytes[start] != '"' || bytes[close] != '"' || bytes[close + 1] != ',') {
          return;
        }
        into.add(Value.of(Kind.STRING, new Slice(bytes, start + 1, close)));
        at = close + 1;
      }
      isFirst = false;
    }
  }

  private void enter(char newCloser) {
    if (depth == maxDepth) {
      throw Cursor.tooDeep();
    }
    if (depth == closers.length) {
      closers = Arrays.copyOf(closers, depth + depth / 2);
    }
    closers[depth++] = (byte) closer;
    closer = newCloser;
    at++;
  }

  /** Moves past any white space, and returns the byte after it, or -1 at the end. */
  private int peek() {
    // Even a loop that ends at once takes time to set up, and most JSON has no white space.
    int next = at < end ? bytes[at] : 0;
    return next > ' ' && next != '\\' ? next : peekAfterSpaces();
  }

  private int peekAfterSpaces() {
    for (; at < end; at++) {
      boolean escapesBracket =
          bytes[at] == '\\' && at + 1 < end && (bytes[at + 1] == '[' || bytes[at + 1] == ']');
      if (!escapesBracket && !Slice.isSpace(bytes[at])) {
        return bytes[at] & 0xFF;
      }
    }
    return -1;
  }

  private int peekAfter(char expected, int found) {
    require(found == expected);
    at++;
    return peek();
  }

  /** Reads from the opening quote to after the closing one. */
  private void readString() {
    textFrom = at + 1;
    textHasEscapes = false;
    at = Slice.afterPlainText(bytes, textFrom, end);
    if (at == end || bytes[at] != '"') {
      readRestOfString();
    }
    textTo = at++;
  }

  private void readRestOfString() {
    boolean isAscii = true;
    for (; at < end && bytes[at] != '"'; at = Slice.afterPlainText(bytes, at + 1, end)) {
      if (bytes[at] == '\\') {
        textHasEscapes = true;
        int length = JsonEscapes.lengthAt(bytes, at + 1, end);
        require(length > 0);
        at += length;
      }
      require(bytes[at] < 0 || bytes[at] >= ' ');
      isAscii &= bytes[at] >= 0;
    }
    require(at < end && (isAscii || new Slice(bytes, textFrom, at).firstNonUtf8() < 0));
  }

  /** Reads a number, null, or one of the other words. */
  private Kind readWord(int first) {
    textFrom = at;
    Kind found =
        first == 'n' || first == 'N' || first == 'u' ? Kind.NULL : readNumber(first == '-');
    if (found == Kind.NULL) {
      require(skipWord(first == 'n' ? "null" : first == 'N' ? "NaN" : "undefined"));
    } else if (found == null) {
      at = textFrom;
      require(
          skipWord("true") || skipWord("false") || INFINITIES.stream().anyMatch(this::skipWord));
      found = Kind.WORD;
    }
    textTo = at;
    // Without this check, an id that is cut off or runs on would be taken for a shorter one.
    int next = peek();
    at = textTo;
    require(next == ',' || next == ']' || next == '}');
    return found;
  }

  /** Returns null if no number starts here. */
  private @Nullable Kind readNumber(boolean isNegative) {
    at += isNegative ? 1 : 0;
    int digits = skipDigits();
    if (digits == 0 || at == end || (digits > 1 && bytes[at - digits] == '0')) {
      return null;
    }
    // Any 19 digits fit in 64 bits, so the sign shows an overflow.
    boolean isInteger = digits <= 19 && (isNegative ? integer > 0 : integer >= 0);
    integer = isNegative ? -integer : integer;
    if (bytes[at] == '.') {
      at++;
      require(skipDigits() > 0 && at < end);
      isInteger = false;
    }
    if (bytes[at] == 'e' || bytes[at] == 'E') {
      at += at + 1 < end && (bytes[at + 1] == '+' || bytes[at + 1] == '-') ? 2 : 1;
      require(skipDigits() > 0);
      isInteger = false;
    }
    return isInteger ? Kind.INTEGER : Kind.WORD;
  }

  /** Returns the number of digits, and leaves their value in {@link #integer}. */
  private int skipDigits() {
    int start = at;
    long value = 0;
    for (; at < end && bytes[at] >= '0' && bytes[at] <= '9'; at++) {
      value = value * 10 + (bytes[at] - '0');
    }
    integer = value;
    return at - start;
  }

  private boolean skipWord(String word) {
    for (int i = 0; i < word.length(); i++) {
      if (at + i >= end || bytes[at + i] != word.charAt(i)) {
        return false;
      }
    }
    at += word.length();
    return true;
  }

  private void require(boolean isValid) {
    if (!isValid) {
      throw JsonSyntax.errorIn(bytes, from, at, end);
    }
  }
}
