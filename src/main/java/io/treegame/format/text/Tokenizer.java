package io.treegame.format.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.treegame.output.Slice;
import io.treegame.output.UserText;
import io.treegame.query.Field;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Splits a query in one of the text formats into tokens. */
public final class Tokenizer {
  public enum Token {
    OPEN,
    CLOSE,
    COMMA,
    EQUALS,
    /** A number, a name or any other sequence of characters. */
    WORD,
    QUOTED,
    SPACE,
    END
  }

  /** Markdown and HTML that a copied page has between the tokens. It counts as white space. */
  public static final String MARKUP =
      "[*`]|&nbsp;|</?(?:strong|b|em|code|pre|p|span|div|br)\\b[^<>]{0,60}>";

  private static final Pattern MARKUP_PATTERN = Pattern.compile(MARKUP, Pattern.CASE_INSENSITIVE);
  private static final int MAX_MARKUP_BYTES = 72;
  private static final int MAX_NAME_BYTES = 12;
  private static final int MAX_TEXT_BYTES = 1024;

  private final byte[] bytes;
  private final int to;
  private int start;
  private int end;
  private int width;
  private Token token = Token.SPACE;

  private boolean followsIdName;
  private boolean isId;

  /** Starts at the first token. */
  public Tokenizer(Slice text) {
    bytes = text.bytes();
    to = text.to();
    resumeAt(text.from());
  }

  /** Returns where the token starts in the array. */
  public int start() {
    return start;
  }

  public int end() {
    return end;
  }

  /** Returns whether the token is the value of id, inside which markup stands for itself. */
  public boolean isId() {
    return isId;
  }

  void resumeAt(int position) {
    start = end = position;
    advance();
  }

  /** Moves on, and past any plain entries of a list, for a caller that only looks for its end. */
  public void skipEntries() {
    while (end < to && (isAlphanumeric(bytes[end]) || bytes[end] == ',' || bytes[end] == ' ')) {
      end++;
    }
    advance();
  }

  /** Returns the token's value if it is just a few digits, or else -1. It makes no string. */
  public int smallNumber() {
    int value = end - start > 9 || token != Token.WORD ? -1 : 0;
    for (int at = start; at < end && value >= 0; at++) {
      value = bytes[at] >= '0' && bytes[at] <= '9' ? value * 10 + bytes[at] - '0' : -1;
    }
    return value;
  }

  public Token token() {
    return token;
  }

  /** Moves past the token if it is of this kind. */
  public boolean skip(Token kind) {
    boolean matches = token == kind;
    if (matches) {
      advance();
    }
    return matches;
  }

  /** Returns the kind of the token after this one. */
  public Token peek() {
    return following().token;
  }

  /**
   * Returns the field that this token names or misspells, if an equals sign or a colon follows.
   * Otherwise returns null.
   */
  public @Nullable Field field() {
    boolean couldBeName = token == Token.QUOTED || (token == Token.WORD && bytes[start] >= 'A');
    if (!couldBeName || end - start > MAX_NAME_BYTES || peek() != Token.EQUALS) {
      return null;
    }
    String name = text();
    Field field = Field.named(name);
    return field == null ? Field.resembling(name) : field;
  }

  /** Returns whether this token could start the value of layout, rules or moves. */
  public boolean fits(Field field) {
    return field == Field.MOVES ? token == Token.OPEN : field.choiceNamed(text()) != null;
  }

  /** Returns a tokenizer at the token after this one. */
  public Tokenizer following() {
    return new Tokenizer(new Slice(bytes, end, to));
  }

  /** Returns the token without its quotes. */
  Slice slice() {
    int quote = token == Token.QUOTED ? 1 : 0;
    return new Slice(bytes, start + quote, end - quote);
  }

  /** Returns enough of the token to tell what it is. */
  public String text() {
    return slice().limit(MAX_TEXT_BYTES).text();
  }

  /** Returns the text from this token on, for a message. */
  String rest() {
    return token == Token.END ? "the end" : UserText.excerpt(bytes, start, to);
  }

  public void advance() {
    isId = token == Token.EQUALS && followsIdName;
    int quote = token == Token.QUOTED ? 1 : 0;
    followsIdName =
        end - start - 2 * quote == "id".length()
            && bytes[start + quote] > '9'
            && text().equalsIgnoreCase("id");
    do {
      start = end;
      token = kindAt(start);
      end += width;
    } while (token == Token.SPACE);
    if (token == Token.QUOTED) {
      int close = end;
      while (close < to && bytes[close] != bytes[start]) {
        close++;
      }
      token = close < to ? Token.QUOTED : Token.WORD;
      end = Math.min(close + 1, to);
    } else if (token == Token.WORD) {
      readRestOfWord();
    }
  }

  /**
   * Moves to the end of a word. Markup usually ends a word. But an id keeps the markup inside it,
   * such as the asterisk in {@code a*b}, and loses only the markup around it.
   */
  private void readRestOfWord() {
    for (int at = end; ; at += width) {
      Token kind = kindAt(at);
      if (kind == Token.WORD || kind == Token.QUOTED) {
        end = at + width;
      } else if (!isId || kind != Token.SPACE || "*`<".indexOf(bytes[at]) < 0) {
        break;
      }
    }
    // A single asterisk is a part of an id, unless it is one of a pair around it.
    while (end - start > 2 && bytes[start] == bytes[end - 1] && "*`".indexOf(bytes[start]) >= 0) {
      start++;
      end--;
    }
  }

  /** Classifies one character, and leaves its length in bytes in {@link #width}. */
  private Token kindAt(int at) {
    if (at >= to) {
      width = 0;
      return Token.END;
    }
    int point = bytes[at] & 0xFF;
    width = 1;
    if (isAlphanumeric(point)) {
      return Token.WORD;
    }
    // A line break may be written as \n, and Markdown puts a backslash before a bracket.
    if (point == '\\' && at + 1 < to && "nr[]".indexOf(bytes[at + 1]) >= 0) {
      width = 2;
      point = isAlphanumeric(bytes[at + 1]) ? ' ' : bytes[at + 1];
    }
    if (point >= 0xC0) {
      width = Math.min(to - at, point < 0xE0 ? 2 : point < 0xF0 ? 3 : 4);
      point = new String(bytes, at, width, UTF_8).codePointAt(0);
    }
    return switch (point) {
      case '[', '{', '［', '【', '｛' -> Token.OPEN;
      case ']', '}', '］', '】', '｝' -> Token.CLOSE;
      case ',', ';', '，', '；' -> Token.COMMA;
      case '=', ':', '＝', '：' -> Token.EQUALS;
      case '"', '\'' -> Token.QUOTED;
      case ' ', '\t', '\n', '\r', '`', 0x200B, 0xFEFF -> Token.SPACE;
      case '*' -> {
        boolean isPair = isId && at + 1 < to && bytes[at + 1] == '*';
        width = isPair ? 2 : 1;
        yield isId && !isPair ? Token.WORD : Token.SPACE;
      }
      case '&', '<' -> markupAt(at);
      default -> Character.isSpaceChar(point) ? Token.SPACE : Token.WORD;
    };
  }

  private Token markupAt(int at) {
    Matcher markup =
        MARKUP_PATTERN.matcher(
            new String(bytes, at, Math.min(to - at, MAX_MARKUP_BYTES), ISO_8859_1));
    if (!markup.lookingAt()) {
      return Token.WORD;
    }
    width = markup.end();
    return Token.SPACE;
  }

  private static boolean isAlphanumeric(int point) {
    return (point >= '0' && point <= '9') || ((point | 0x20) >= 'a' && (point | 0x20) <= 'z');
  }
}
