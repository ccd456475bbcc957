package io.treegame.query;

import io.treegame.query.parsed.RegistryFrame;
import io.treegame.query.parsed.Slice;

/** Removes the bytes that producers put before and after a query's text. */
final class Framing {
  private Framing() {}

  /** Drops a registry's frame before JSON, or a byte order mark, and any NUL bytes at the end. */
  static Slice strip(Slice value) {
    return withoutTrailingNuls(withoutPrefix(value));
  }

  private static Slice withoutPrefix(Slice value) {
    if (value.at(0) == 0) {
      Slice payload = value.skip(RegistryFrame.BYTES);
      return QueryParser.isJsonObject(payload) || payload.at(0) == '[' ? payload : value;
    }
    return value.at(0) == 0xEF && value.startsWith(0xEF, 0xBB, 0xBF) ? value.skip(3) : value;
  }

  /** A producer in C may send its string's terminator, or a whole buffer of fixed size. */
  private static Slice withoutTrailingNuls(Slice value) {
    int length = value.length();
    for (int at = length - 1; at >= 0 && value.at(at) <= ' '; at--) {
      if (value.at(at) == 0) {
        length = at;
      } else if (!Character.isWhitespace(value.at(at))) {
        break;
      }
    }
    return value.limit(length);
  }
}
