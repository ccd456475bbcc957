package io.treegame.query.json;

import io.treegame.output.ByteBuilder;
import io.treegame.output.UserText;
import io.treegame.query.outcome.QueryId;
import io.treegame.query.parsed.ParsedQuery;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Reads an id for the fast parser: a whole number, or a string that a result can show without any
 * escape. The query may write that string with escapes, as Python does for all but ASCII.
 */
final class IdReader {
  private final ByteBuilder unescaped = new ByteBuilder();

  /** Returns null for an id that needs the general parser. */
  @Nullable QueryId read(JsonCursor json) {
    int start = json.at;
    boolean isString = json.skip('"');
    boolean isPlain = isString ? JsonStrings.skipPlain(json) : json.skipInteger();
    if (json.at - start > ParsedQuery.MAX_ID_CHARACTERS) {
      return null;
    }
    if (isPlain) {
      return new QueryId(Arrays.copyOfRange(json.bytes, start, json.at), null);
    }
    return isString ? readRestOfString(json, start) : null;
  }

  private @Nullable QueryId readRestOfString(JsonCursor json, int start) {
    unescaped.cutTo(0).add(json.bytes, start, json.at);
    for (int characters = json.at - start - 1; !json.skip('"'); characters++) {
      int point = JsonStrings.readCodePoint(json);
      if (point == JsonCursor.FAILED
          || UserText.needsJsonEscape(point)
          || characters == ParsedQuery.MAX_ID_CHARACTERS) {
        return null;
      }
      unescaped.addCodePoint(point);
    }
    return new QueryId(unescaped.add('"').toArray(), null);
  }
}
