package io.treegame.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.treegame.query.Tokenizer.Token;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;

/** Reads one query in any spelling, or says why it is none. */
final class FullReader {
  private static final int MAX_DEPTH = 10_000;
  private static final int SCHEMA_REGISTRY_PREFIX = 5;
  private static final int ID_SEARCH_BYTES = 4096;

  private FullReader() {}

  static void read(byte[] bytes, int from, int to, int maxBytes, Query query) {
    if (to - from > maxBytes) {
      throw oversize(bytes, from, to, maxBytes, query);
    }
    int start = afterPrefix(bytes, from, to);
    if (readSpelling(bytes, start, to, query)) {
      query.clear();
      byte[] inner = JsonReader.readPayload(bytes, start, to, query);
      if (inner != null) {
        readSpelling(inner, 0, inner.length, query);
      }
    }
  }

  /** Rejects a query over the size limit, of which the start is enough. */
  static Rejection oversize(byte[] bytes, int from, int to, int maxBytes, Query query) {
    String what = "is over the limit of " + maxBytes + " bytes (query.max.bytes)";
    return tooLarge(bytes, afterPrefix(bytes, from, to), to, query, what);
  }

  /** Returns whether the bytes are an envelope, which is still to be opened. */
  private static boolean readSpelling(byte[] bytes, int from, int to, Query query) {
    if (isTooDeep(bytes, from, to)) {
      throw tooLarge(bytes, from, to, query, "is nested deeper than the limit of 10,000 levels");
    }
    requireUtf8(bytes, from, to);
    if (isJson(bytes, from, to)) {
      return JsonReader.read(bytes, from, to, query);
    }
    TextReader.read(bytes, from, to, query);
    return false;
  }

  /** Skips Schema Registry's zero byte and schema id, or a byte order mark. */
  private static int afterPrefix(byte[] bytes, int from, int to) {
    if (to - from > SCHEMA_REGISTRY_PREFIX
        && bytes[from] == 0
        && isJson(bytes, from + SCHEMA_REGISTRY_PREFIX, to)) {
      return from + SCHEMA_REGISTRY_PREFIX;
    }
    boolean hasMark = to - from >= 3 && new String(bytes, from, 3, UTF_8).equals("\uFEFF");
    return hasMark ? from + 3 : from;
  }

  /** Tells an object from a tree in braces. */
  static boolean isJson(byte[] bytes, int from, int to) {
    while (from < to && Character.isWhitespace(bytes[from])) {
      from++;
    }
    if (from == to || bytes[from] != '{') {
      return false;
    }
    Tokenizer tokens = new Tokenizer(bytes, from + 1, Math.min(to, from + ID_SEARCH_BYTES));
    return switch (tokens.token()) {
      case WORD -> tokens.peek() == Token.EQUALS || tokens.text().startsWith("\"");
      case CLOSE -> tokens.peek() == Token.END;
      default -> true;
    };
  }

  private static Rejection tooLarge(byte[] bytes, int from, int to, Query query, String what) {
    if (isJson(bytes, from, to)) {
      try {
        JsonReader.read(bytes, from, Math.min(to, from + ID_SEARCH_BYTES), query);
      } catch (Rejection expected) {
        // The start is read only for the id that it may hold.
      }
    }
    return new Rejection(ErrorCode.TOO_LARGE, "the query " + what);
  }

  private static boolean isTooDeep(byte[] bytes, int from, int to) {
    return to - from > MAX_DEPTH && new Nesting().scan(bytes, from, to).deepest() > MAX_DEPTH;
  }

  private static void requireUtf8(byte[] bytes, int from, int to) {
    ByteBuffer in = ByteBuffer.wrap(bytes, from, to - from);
    CharBuffer discarded = CharBuffer.allocate(256);
    CharsetDecoder decoder = UTF_8.newDecoder();
    CoderResult result;
    do {
      result = decoder.decode(in, discarded.clear(), true);
    } while (result.isOverflow());
    if (result.isError()) {
      throw Rejection.malformed(
          "byte " + (in.position() - from + 1) + " is not UTF-8; expected JSON or text in UTF-8");
    }
  }
}
