package io.treegame.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;

/**
 * Reads an ordinary JSON query straight from its bytes, without allocating: lower-case keys in any
 * order, any spaces, plain ASCII strings, small whole numbers.
 *
 * <p>It never judges. At anything else it returns false, and {@link FullReader} decides.
 */
final class FastReader {
  private static final byte[] NULL = ascii("null");
  private static final byte[] TRUE = ascii("true");
  private static final byte[] FALSE = ascii("false");
  private static final byte[] BEST = ascii("\"best\"");
  private static final byte[] LEVEL = ascii("\"level\"");
  private static final byte[] HEAP = ascii("\"heap\"");
  private static final byte[] ROOT_KEY = ascii("root\"");
  private static final byte[] ID_KEY = ascii("id\"");
  private static final byte[] LAYOUT_KEY = ascii("layout\"");
  private static final byte[] SCORES_KEY = ascii("scores\"");
  private static final byte[] TREE_KEY = ascii("tree\"");
  private static final byte[] NOTHING = {};
  private static final int FAILED = EntryScanner.FAILED;

  private final Query query;
  private final EntryScanner entries;
  private byte[] bytes = NOTHING;
  private int at;
  private int end;

  FastReader(Query query) {
    this.query = query;
    entries = new EntryScanner(query);
  }

  boolean read(byte[] source, int from, int to) {
    bytes = source;
    at = from;
    end = to;
    boolean understood = readObject();
    bytes = NOTHING;
    return understood;
  }

  private boolean readObject() {
    if (!skip('{')) {
      return false;
    }
    do {
      if (!skip('"') || !readField()) {
        return false;
      }
    } while (skip(','));
    if (!skip('}')) {
      return false;
    }
    skipSpaces();
    return at == end && query.has(Field.ROOT);
  }

  private boolean readField() {
    Field field = readKnownKey();
    if ((field == null && !skipUnknownKey()) || !skip(':')) {
      return false;
    }
    skipSpaces();
    if (skip(NULL)) {
      return true;
    }
    if (field == null) {
      return skipStringOrInteger() || skip(TRUE) || skip(FALSE);
    }
    return query.claim(field) && readValue(field);
  }

  private boolean readValue(Field field) {
    return switch (field) {
      case ROOT -> skip('[') && (at = entries.scan(bytes, at, end)) != FAILED;
      case N -> (query.n = readNumber()) != FAILED;
      case X -> (query.x = skip(BEST) ? Query.BEST : readNumber()) != FAILED;
      case Y -> (query.y = skip(BEST) ? Query.BEST : readNumber()) != FAILED;
      case ID -> readId();
      case LAYOUT ->
          (query.layout = skip(LEVEL) ? Layout.LEVEL : skip(HEAP) ? Layout.HEAP : null) != null;
      case SCORES -> (query.scores = skip(TRUE)) || skip(FALSE);
    };
  }

  private @Nullable Field readKnownKey() {
    if (end - at < 2) {
      return null;
    }
    return switch (bytes[at]) {
      case 'r' -> skip(ROOT_KEY) ? Field.ROOT : null;
      case 'i' -> skip(ID_KEY) ? Field.ID : null;
      case 'l' -> skip(LAYOUT_KEY) ? Field.LAYOUT : null;
      case 's' -> skip(SCORES_KEY) ? Field.SCORES : null;
      case 'n' -> oneLetterKey(Field.N);
      case 'x' -> oneLetterKey(Field.X);
      case 'y' -> oneLetterKey(Field.Y);
      default -> null;
    };
  }

  private @Nullable Field oneLetterKey(Field field) {
    if (bytes[at + 1] != '"') {
      return null;
    }
    at += 2;
    return field;
  }

  /** Fails for a key that could be another spelling of a known one. */
  private boolean skipUnknownKey() {
    int start = at;
    if (skip(TREE_KEY) || !skipRestOfString()) {
      return false;
    }
    boolean longerThanKnownKeys = at - start > LAYOUT_KEY.length;
    for (int i = start; i < at && !longerThanKnownKeys; i++) {
      if (bytes[i] >= 'A' && bytes[i] <= 'Z') {
        return false;
      }
    }
    return true;
  }

  private boolean readId() {
    int start = at;
    if (!skipStringOrInteger() || at - start > Query.MAX_ID_CHARACTERS) {
      return false;
    }
    query.id.add(bytes, start, at);
    return true;
  }

  private boolean skipStringOrInteger() {
    return skip('"') ? skipRestOfString() : skipDigits();
  }

  private boolean skipRestOfString() {
    for (int i = at; i < end; i++) {
      byte next = bytes[i];
      if (next == '"') {
        at = i + 1;
        return true;
      }
      // Bytes beyond ASCII are negative.
      if (next < ' ' || next == '\\' || next == 0x7F) {
        break;
      }
    }
    at = end;
    return false;
  }

  private int readNumber() {
    int start = at;
    if (!skipDigits() || at - start > 9) {
      return FAILED;
    }
    int number = 0;
    for (int i = start; i < at; i++) {
      number = number * 10 + bytes[i] - '0';
    }
    return number;
  }

  /** Stops after a leading zero, so that JSON's ban on 007 holds. */
  private boolean skipDigits() {
    int start = at;
    while (at < end && bytes[at] >= '0' && bytes[at] <= '9') {
      at++;
      if (bytes[start] == '0') {
        break;
      }
    }
    return at > start;
  }

  private boolean skip(char mark) {
    skipSpaces();
    boolean matches = at < end && bytes[at] == mark;
    if (matches) {
      at++;
    }
    return matches;
  }

  private boolean skip(byte[] word) {
    if (end - at < word.length) {
      return false;
    }
    for (int i = 0; i < word.length; i++) {
      if (bytes[at + i] != word[i]) {
        return false;
      }
    }
    at += word.length;
    return true;
  }

  private void skipSpaces() {
    at = EntryScanner.afterSpaces(bytes, at, end);
  }

  private static byte[] ascii(String text) {
    return text.getBytes(UTF_8);
  }
}
