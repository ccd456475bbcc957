package io.treegame.format;

import io.treegame.format.json.JsonBatch;
import io.treegame.format.json.JsonCursor;
import io.treegame.format.spi.Cursor;
import io.treegame.format.spi.Decoder;
import io.treegame.format.spi.RegistryFrame;
import io.treegame.format.text.TextCursor;
import io.treegame.format.text.Tokenizer;
import io.treegame.output.Slice;
import io.treegame.query.InvalidQueryException;
import org.jspecify.annotations.Nullable;

/** Reads values that need no schema. Their first bytes decide whether they are JSON or text. */
public enum PlainDecoder implements Decoder {
  INSTANCE;

  /** Enough to see the first two tokens of a value. */
  private static final int HEAD_BYTES = 4096;

  @Override
  public Cursor open(Slice value) {
    Slice text = withoutFraming(value);
    if (isObject(text) || (text.strip().at(0) == '"' && JsonCursor.isOneValue(text))) {
      return new JsonCursor(text);
    }
    if (startsWithObjectInList(text)) {
      throw InvalidQueryException.malformed(
          "found an array of queries in place of one query" + PathHints.SEND_THE_ARRAY);
    }
    return TextCursor.ofQuery(text);
  }

  @Override
  public @Nullable Batch openBatch(Slice value) {
    Slice text = withoutFraming(value);
    return isBatch(text) ? new JsonBatch(value, text.strip()) : null;
  }

  /**
   * Returns whether the value is a JSON array of queries. A text query such as {@code [1,2,3] 3 1}
   * starts with a bracket too, but its list holds no objects, and fields follow the list.
   */
  public static boolean isBatch(Slice value) {
    Slice text = value.strip();
    if (startsWithObjectInList(text)) {
      return true;
    }
    if (text.at(0) != '[' || text.at(text.length() - 1) != ']') {
      return false;
    }
    boolean isOnlyNumbers =
        text.indexOf('"', 0) == text.length()
            && text.indexOf('{', 0) == text.length()
            && text.skip(1).strip().length() > 1;
    return !isOnlyNumbers && !isTextQuery(text);
  }

  /** Returns whether the bytes are a whole query as text, and cannot also be taken for JSON. */
  public static boolean isTextQuery(Slice text) {
    return !JsonCursor.isOneValue(text) && TextCursor.isQuery(text);
  }

  /**
   * Returns whether a value whose headers name a schema seems to be JSON or text. A tree in a
   * binary format nearly always has control characters, so little needs to be parsed.
   */
  public static boolean looksPlain(Slice value) {
    Slice text = (value.at(0) == 0 ? value : withoutFraming(value)).strip();
    for (int at = 0; at < text.length(); at++) {
      if (text.at(at) < ' ' && !Slice.isSpace(text.at(at))) {
        return false;
      }
    }
    return text.at(0) == '{' || JsonCursor.isOneValue(text) || TextCursor.isQuery(text);
  }

  /** Drops a registry's frame before JSON, or a byte order mark, and any NUL bytes at the end. */
  public static Slice withoutFraming(Slice value) {
    if (value.at(0) == '{' && value.at(value.length() - 1) == '}') {
      return value;
    }
    int mark = value.startsWith(0xEF, 0xBB, 0xBF) ? 3 : 0;
    Slice text = value.skip(RegistryFrame.holdsJson(value) ? RegistryFrame.BYTES : mark);
    // A producer in C may send its string's terminator, or a whole buffer of fixed size.
    int length = text.length();
    for (int at = length - 1;
        at >= 0 && (text.at(at) == 0 || Character.isWhitespace(text.at(at)));
        at--) {
      length = text.at(at) == 0 ? at : length;
    }
    return text.limit(length);
  }

  /** Returns whether the bytes are a JSON object. The tree of a text query may be in braces too. */
  static boolean isObject(Slice value) {
    Slice text = value.at(0) == '{' ? value : value.strip();
    if (text.at(0) != '{' || text.at(1) == '"') {
      return text.at(0) == '{';
    }
    Tokenizer tokens = new Tokenizer(text.skip(1).limit(HEAD_BYTES));
    return switch (tokens.token()) {
      case WORD -> tokens.peek() == Tokenizer.Token.EQUALS || tokens.text().startsWith("\"");
      case CLOSE -> tokens.peek() == Tokenizer.Token.END;
      default -> true;
    };
  }

  private static boolean startsWithObjectInList(Slice value) {
    Slice text = value.strip();
    return text.at(0) == '[' && text.skip(1).strip().at(0) == '{';
  }
}
