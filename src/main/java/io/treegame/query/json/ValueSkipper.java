package io.treegame.query.json;

/** Skips the value of an unknown field for the fast parser, and checks that it is valid JSON. */
final class ValueSkipper {
  /** Keeps the recursion shallow. The general parser reads whatever is nested deeper. */
  private static final int MAX_DEPTH = 32;

  private ValueSkipper() {}

  static boolean skip(JsonCursor json) {
    return skipValue(json, 0);
  }

  private static boolean skipValue(JsonCursor json, int depth) {
    json.skipSpaces();
    return switch (json.peek()) {
      case '{' -> skipMembers(json, '}', depth);
      case '[' -> skipMembers(json, ']', depth);
      case '"' -> skipString(json);
      case 't' -> json.skip(JsonCursor.TRUE);
      case 'f' -> json.skip(JsonCursor.FALSE);
      case 'n' -> json.skip(JsonCursor.NULL);
      default -> skipNumber(json);
    };
  }

  /** Skips an object or an array, from its opening bracket to the given closing one. */
  private static boolean skipMembers(JsonCursor json, char close, int depth) {
    if (depth == MAX_DEPTH) {
      return false;
    }
    json.at++;
    if (json.skipMark(close)) {
      return true;
    }
    do {
      if (close == '}' && !(skipString(json) && json.skipMark(':'))) {
        return false;
      }
      if (!skipValue(json, depth + 1)) {
        return false;
      }
    } while (json.skipMark(','));
    return json.skipMark(close);
  }

  private static boolean skipString(JsonCursor json) {
    return json.skipMark('"') && JsonStrings.skipRest(json);
  }

  private static boolean skipNumber(JsonCursor json) {
    json.skip('-');
    if (!json.skipInteger() || (json.skip('.') && !json.skipDigits())) {
      return false;
    }
    if (!json.skip('e') && !json.skip('E')) {
      return true;
    }
    if (!json.skip('+')) {
      json.skip('-');
    }
    return json.skipDigits();
  }
}
