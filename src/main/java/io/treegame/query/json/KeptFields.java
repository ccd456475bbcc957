package io.treegame.query.json;

import io.treegame.output.UserText;
import io.treegame.query.outcome.KeptField;
import io.treegame.query.parsed.Slice;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Copies the fields that {@code query.keep} names out of a JSON query. */
public final class KeptFields {
  private KeptFields() {}

  /** Returns those of the named fields that the object has, in its order and in any letter case. */
  public static List<KeptField> read(Slice object, List<String> names) {
    return JsonSyntax.read(object, json -> read(json, names));
  }

  private static List<KeptField> read(JsonParser json, List<String> names) {
    Map<String, KeptField> kept = new LinkedHashMap<>();
    while (json.nextToken() == JsonToken.PROPERTY_NAME) {
      String key = json.currentName();
      String name =
          names.contains(key)
              ? key
              : names.stream().filter(key::equalsIgnoreCase).findFirst().orElse(null);
      JsonToken value = json.nextToken();
      if (name != null && (name.equals(key) || !kept.containsKey(name))) {
        String copy = copy(json);
        kept.put(
            name,
            new KeptField(name, copy, value == JsonToken.VALUE_STRING ? json.getString() : copy));
      } else {
        json.skipChildren();
      }
    }
    return List.copyOf(kept.values());
  }

  /**
   * Writes a value on one line. Jackson's own copy would round long decimals, and would not escape
   * the characters that disturb a terminal.
   */
  private static String copy(JsonParser json) {
    StringBuilder out = new StringBuilder();
    boolean followsValue = false;
    for (int depth = 0; ; json.nextToken()) {
      JsonToken token = json.currentToken();
      out.append(followsValue && !token.isStructEnd() ? "," : "")
          .append(spell(token, json.getString()));
      followsValue = token.isScalarValue() || token.isStructEnd();
      depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
      if (depth == 0) {
        return out.toString();
      }
    }
  }

  private static String spell(JsonToken token, String text) {
    return switch (token) {
      case PROPERTY_NAME -> UserText.jsonString(text) + ":";
      case VALUE_STRING -> UserText.jsonString(text);
      // Python writes NaN and Infinity, which we read, but which other JSON parsers refuse.
      case VALUE_NUMBER_FLOAT ->
          text.equals("NaN") ? "null" : text.contains("I") ? UserText.jsonString(text) : text;
      default -> text;
    };
  }
}
