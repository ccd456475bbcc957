package io.treegame.query.json;

import io.treegame.output.UserText;
import io.treegame.query.outcome.ErrorCode;
import io.treegame.query.parsed.Field;
import io.treegame.query.parsed.InvalidQueryException;
import io.treegame.query.parsed.ParsedQuery;
import io.treegame.query.parsed.Slice;
import io.treegame.query.text.TextOutline;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonPointer;
import tools.jackson.core.JsonToken;
import tools.jackson.core.TokenStreamContext;

/** Finds a query inside a larger JSON value, such as a change event or a CloudEvent. */
public final class Wrappers {
  private static final int MAX_SUGGESTIONS = 3;

  /** A dump of a topic holds JSON in a string, and that JSON may hold the query in a string. */
  private static final int MAX_SEARCHED_ENCODINGS = 2;

  private Wrappers() {}

  /**
   * Returns the object that the pointer leads to, or the content of the string there. The pointer
   * also leads through strings that hold JSON. Returns null if there is no such value, and records
   * an error in the query if there is a value of another kind.
   */
  public static @Nullable String select(String json, String pointer, ParsedQuery query) {
    return select(json, JsonPointer.compile(pointer), query);
  }

  /** Returns the content of a JSON string, or null if the bytes are anything else. */
  public static @Nullable String unquote(Slice value) {
    try {
      return value.strip().startsWith('"') ? JsonSyntax.read(value, JsonParser::getString) : null;
    } catch (InvalidQueryException notOneString) {
      return null;
    }
  }

  /** Returns the pointers to the first few values that look like a query. */
  public static Set<String> findQueries(String json) {
    Set<String> pointers = new LinkedHashSet<>();
    search(json, "", 0, pointers);
    return pointers;
  }

  private static @Nullable String select(String text, JsonPointer pointer, ParsedQuery query) {
    return JsonSyntax.<@Nullable String>read(text, json -> follow(json, text, pointer, query));
  }

  private static @Nullable String follow(
      JsonParser json, String text, JsonPointer pointer, ParsedQuery query) {
    if (pointer.matches()) {
      return take(json, text, query);
    }
    if (json.currentToken() == JsonToken.VALUE_STRING) {
      return holdsObject(json.getString()) ? select(json.getString(), pointer, query) : null;
    }
    String found = null;
    if (json.currentToken().isStructStart()) {
      int matches = 0;
      for (int index = 0; !json.nextToken().isStructEnd(); index++) {
        boolean isOnPath = index == pointer.getMatchingIndex();
        if (json.currentToken() == JsonToken.PROPERTY_NAME) {
          isOnPath = pointer.matchesProperty(json.currentName());
          json.nextToken();
        }
        if (isOnPath && ++matches == 1) {
          found = follow(json, text, pointer.tail(), query);
        }
        json.skipChildren();
      }
      if (matches > 1) {
        query.invalid(
            UserText.excerpt(pointer.getMatchingProperty()) + " comes twice in the envelope");
      }
    }
    return found;
  }

  private static @Nullable String take(JsonParser json, String text, ParsedQuery query) {
    if (json.currentToken() == JsonToken.VALUE_STRING) {
      return json.getString();
    }
    if (json.currentToken() == JsonToken.START_OBJECT) {
      int start = (int) json.currentTokenLocation().getCharOffset();
      return text.substring(start, (int) json.skipChildren().currentLocation().getCharOffset());
    }
    if (JsonQueryParser.isAbsent(json)) {
      // The path is right, so no other one is suggested: this may be the event of a deleted row.
      throw new InvalidQueryException(
          ErrorCode.MISSING_FIELD, "query.path leads to null, so this record holds no query");
    }
    query.invalid(
        "query.path leads to "
            + JsonQueryParser.skipValue(json)
            + ", but must lead to a query object or to a string that holds a query");
    return null;
  }

  private static void search(String text, String prefix, int encodings, Set<String> pointers) {
    try {
      JsonSyntax.read(text, json -> search(json, prefix, encodings, pointers));
    } catch (InvalidQueryException notJson) {
      // A string only looked like JSON, or the search ended early.
    }
  }

  private static Set<String> search(
      JsonParser json, String prefix, int encodings, Set<String> pointers) {
    while (pointers.size() < MAX_SUGGESTIONS && json.nextToken() != null) {
      TokenStreamContext place = json.streamReadContext();
      if (json.currentToken().isStructStart()) {
        place = place.getParent();
      }
      String string = json.currentToken() == JsonToken.VALUE_STRING ? json.getString() : "";
      boolean isTree = json.currentToken().isStructStart() || string.startsWith("[");
      if (isTree && place.hasCurrentName() && Field.named(place.currentName()) == Field.ROOT) {
        pointers.add(prefix + place.getParent().pathAsPointer());
        json.skipChildren();
      } else if (holdsObject(string) && encodings < MAX_SEARCHED_ENCODINGS) {
        if (string.contains("[") || string.contains("val")) {
          search(string, prefix + place.pathAsPointer(), encodings + 1, pointers);
        }
      } else if (isTextQuery(string)) {
        pointers.add(prefix + place.pathAsPointer());
      }
    }
    return pointers;
  }

  private static boolean holdsObject(String text) {
    return text.stripLeading().matches("(?s)\\{\\s*+\".*");
  }

  private static boolean isTextQuery(String text) {
    Slice bytes = Slice.of(text);
    return TextOutline.startsQuery(bytes) && new TextOutline().add(bytes).isComplete();
  }
}
