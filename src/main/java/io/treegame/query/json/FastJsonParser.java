package io.treegame.query.json;

import static io.treegame.query.json.JsonCursor.FAILED;
import static io.treegame.query.json.JsonCursor.ascii;

import io.treegame.query.outcome.QueryId;
import io.treegame.query.parsed.EntryScanner;
import io.treegame.query.parsed.Field;
import io.treegame.query.parsed.Layout;
import io.treegame.query.parsed.ParsedQuery;
import org.jspecify.annotations.Nullable;

/**
 * The fast path for common JSON queries. It reads the bytes directly, and allocates only the id
 * once its buffers have grown. It accepts a query's keys in lower case and in any order, any
 * whitespace, small whole numbers, and unknown fields with ASCII names.
 *
 * <p>It never rejects a query. For anything else the caller falls back to the general parser.
 */
public final class FastJsonParser {
  private static final byte[] BEST = ascii("\"best\"");
  private static final byte[] LEVEL = ascii("\"level\"");
  private static final byte[] HEAP = ascii("\"heap\"");
  private static final byte[] ROOT_KEY = ascii("root\"");
  private static final byte[] ID_KEY = ascii("id\"");
  private static final byte[] LAYOUT_KEY = ascii("layout\"");
  private static final byte[] SCORES_KEY = ascii("scores\"");

  private final JsonCursor json = new JsonCursor();
  private final IdReader ids = new IdReader();
  private final ParsedQuery query;
  private final EntryScanner entries;

  public FastJsonParser(ParsedQuery query) {
    this.query = query;
    entries = new EntryScanner(query, false);
  }

  /** Reads the object that the bytes start with. Returns where the text after it starts, or -1. */
  public int read(byte[] source, int from, int to) {
    json.open(source, from, to);
    boolean understood = readObject();
    json.close();
    return understood ? json.at : -1;
  }

  private boolean readObject() {
    if (!json.skipMark('{')) {
      return false;
    }
    do {
      if (!json.skipMark('"') || !readField()) {
        return false;
      }
    } while (json.skipMark(','));
    if (!json.skipMark('}')) {
      return false;
    }
    json.skipSpaces();
    return query.has(Field.ROOT);
  }

  private boolean readField() {
    Field field = readKnownKey();
    if (field == null) {
      return skipUnknownKey() && json.skipMark(':') && ValueSkipper.skip(json);
    }
    if (!json.skipMark(':')) {
      return false;
    }
    json.skipSpaces();
    if (json.peek() == 'n') {
      return json.skip(JsonCursor.NULL);
    }
    return query.claim(field) && readValue(field);
  }

  private boolean readValue(Field field) {
    return switch (field) {
      case ROOT ->
          json.skip('[') && (json.at = entries.scan(json.bytes, json.at, json.end)) != FAILED;
      case N -> (query.n = json.readNumber()) != FAILED;
      case X -> (query.x = readMove()) != FAILED;
      case Y -> (query.y = readMove()) != FAILED;
      case ID -> readId();
      case RULES, MOVES -> false;
      case LAYOUT ->
          (query.layout = json.skip(LEVEL) ? Layout.LEVEL : json.skip(HEAP) ? Layout.HEAP : null)
              != null;
      case SCORES -> (query.scores = json.skip(JsonCursor.TRUE)) || json.skip(JsonCursor.FALSE);
    };
  }

  private long readMove() {
    return json.peek() == '"' && json.skip(BEST) ? ParsedQuery.BEST : json.readNumber();
  }

  private boolean readId() {
    QueryId id = ids.read(json);
    if (id == null) {
      return false;
    }
    query.setId(id);
    return true;
  }

  private @Nullable Field readKnownKey() {
    if (json.end - json.at < 2) {
      return null;
    }
    return switch (json.bytes[json.at]) {
      case 'r' -> json.skip(ROOT_KEY) ? Field.ROOT : null;
      case 'i' -> json.skip(ID_KEY) ? Field.ID : null;
      case 'l' -> json.skip(LAYOUT_KEY) ? Field.LAYOUT : null;
      case 's' -> json.skip(SCORES_KEY) ? Field.SCORES : null;
      case 'n' -> oneLetterKey(Field.N);
      case 'x' -> oneLetterKey(Field.X);
      case 'y' -> oneLetterKey(Field.Y);
      default -> null;
    };
  }

  private @Nullable Field oneLetterKey(Field field) {
    if (json.bytes[json.at + 1] != '"') {
      return null;
    }
    json.at += 2;
    return field;
  }

  /** Skips a key, or returns false if it may be another way to write a known one. */
  private boolean skipUnknownKey() {
    int start = json.at;
    return !query.unknownFields.strict()
        && JsonStrings.skipPlain(json)
        && !Field.isName(json.bytes, start, json.at - 1);
  }
}
