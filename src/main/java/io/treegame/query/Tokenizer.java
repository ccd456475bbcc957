package io.treegame.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;

/** Cuts the text spellings of a query into tokens. */
final class Tokenizer {
  enum Token {
    OPEN,
    CLOSE,
    COMMA,
    EQUALS,
    /** A number, a name or any other run of characters. */
    WORD,
    QUOTED,
    SPACE,
    END
  }

  private final byte[] bytes;
  private final int to;
  private int start;
  private int end;
  private int width;
  private Token token = Token.SPACE;

  /** Starts at the first token. */
  Tokenizer(byte[] bytes, int from, int to) {
    this.bytes = bytes;
    this.end = from;
    this.to = to;
    advance();
  }

  Token token() {
    return token;
  }

  /** Moves past the token if it is of this kind. */
  boolean skip(Token kind) {
    boolean matches = token == kind;
    if (matches) {
      advance();
    }
    return matches;
  }

  /** Returns the kind of the token after this one. */
  Token peek() {
    return new Tokenizer(bytes, end, to).token;
  }

  /** Returns the field, if this token is its name and the next one its = or colon. */
  @Nullable Field field() {
    boolean couldBeName = token == Token.QUOTED || (token == Token.WORD && bytes[start] >= 'A');
    return couldBeName && end - start <= 8 && peek() == Token.EQUALS ? Field.named(text()) : null;
  }

  String text() {
    int quote = token == Token.QUOTED ? 1 : 0;
    return new String(bytes, start + quote, end - start - 2 * quote, UTF_8);
  }

  /** Returns the text from this token on, for a message. */
  String rest() {
    return token == Token.END ? "the end" : UserText.excerpt(bytes, start, to);
  }

  void advance() {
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
      for (Token kind; (kind = kindAt(end)) == Token.WORD || kind == Token.QUOTED; ) {
        end += width;
      }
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
    if (point == '\\' && at + 1 < to && (bytes[at + 1] == 'n' || bytes[at + 1] == 'r')) {
      width = 2;
      return Token.SPACE;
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
      case '\t', '\n', '\r', 0x200B, 0xFEFF -> Token.SPACE;
      default -> Character.isSpaceChar(point) ? Token.SPACE : Token.WORD;
    };
  }
}
