package io.treegame.query.json;

import io.treegame.output.UserText;
import io.treegame.query.outcome.ErrorCode;
import io.treegame.query.parsed.Field;
import io.treegame.query.parsed.FieldValues;
import io.treegame.query.parsed.InvalidQueryException;
import io.treegame.query.parsed.ParsedQuery;
import io.treegame.query.parsed.Slice;
import io.treegame.query.text.TextQueryParser;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Reads a query from any JSON object, with Jackson. */
public final class JsonQueryParser {

  private final JsonParser json;
  private final ParsedQuery query;
  private boolean sawSchema;
  private int payloads;
  private @Nullable String payloadName;

  private JsonQueryParser(JsonParser json, ParsedQuery query) {
    this.json = json;
    this.query = query;
  }

  /**
   * Reads an object. If it is Kafka Connect's envelope instead of a query, returns the pointer to
   * its payload; otherwise returns null.
   */
  public static @Nullable String read(Slice object, ParsedQuery query) {
    JsonQueryParser parser =
        JsonSyntax.read(object, json -> new JsonQueryParser(json, query).readFields());
    if (!parser.sawSchema || parser.payloads == 0 || query.has(Field.ROOT)) {
      return null;
    }
    query.clear();
    if (parser.payloads > 1) {
      throw new InvalidQueryException(
          ErrorCode.INVALID_FIELD, "payload comes twice in the envelope");
    }
    return parser.payloadName == null ? null : "/" + parser.payloadName;
  }

  /** Skips an unacceptable value, and returns a description of it for an error message. */
  static String skipValue(JsonParser json) {
    JsonToken token = json.currentToken();
    json.skipChildren();
    return switch (token) {
      case START_OBJECT -> "an object";
      case START_ARRAY -> "a list";
      default -> UserText.excerpt(json.getString());
    };
  }

  static boolean isAbsent(JsonParser json) {
    return json.currentToken() == JsonToken.VALUE_NULL
        || (json.currentToken() == JsonToken.VALUE_NUMBER_FLOAT && json.getString().equals("NaN"));
  }

  private JsonQueryParser readFields() {
    JsonToken next = json.nextToken();
    while (next == JsonToken.PROPERTY_NAME) {
      String name = json.currentName();
      Field field = Field.named(name);
      JsonToken value = json.nextToken();
      if (field == null) {
        onUnknownField(name, value);
      }
      if (field == null || isAbsent(json) || !FieldValues.claim(query, field)) {
        json.skipChildren();
      } else if (field == Field.ROOT) {
        readRoot(value);
      } else if (field == Field.MOVES && value == JsonToken.START_ARRAY) {
        readMoves();
      } else if (field == Field.MOVES && value == JsonToken.VALUE_STRING) {
        TextQueryParser.readMovesInString(Slice.of(json.getString()), query);
      } else if (value.isScalarValue()) {
        String text = json.getString();
        // Read the next token before storing the value. If the input was truncated in the middle of
        // a number, this throws, and the rejection does not carry a partial id.
        next = json.nextToken();
        FieldValues.set(query, field, text, value == JsonToken.VALUE_STRING);
        continue;
      } else {
        FieldValues.refuse(query, field, skipValue(json));
      }
      next = json.nextToken();
    }
    return this;
  }

  private void onUnknownField(String name, JsonToken value) {
    query.unknownFields.check(name, query);
    sawSchema |= name.equalsIgnoreCase("schema");
    if (name.equalsIgnoreCase("payload")) {
      payloads++;
      payloadName =
          value == JsonToken.START_OBJECT || value == JsonToken.VALUE_STRING ? name : null;
    }
  }

  private void readRoot(JsonToken value) {
    switch (value) {
      case START_ARRAY -> readEntries();
      case START_OBJECT -> NestedNodes.read(json, query);
      case VALUE_STRING -> TextQueryParser.readTreeInString(Slice.of(json.getString()), query);
      default -> FieldValues.refuse(query, Field.ROOT, skipValue(json));
    }
  }

  private void readMoves() {
    for (JsonToken token; (token = json.nextToken()) != JsonToken.END_ARRAY; ) {
      if (token.isScalarValue()) {
        query.labels().addMove(json.getString(), token == JsonToken.VALUE_STRING);
      } else {
        query.labels().refuseMove(skipValue(json));
      }
    }
  }

  private void readEntries() {
    for (JsonToken token; (token = json.nextToken()) != JsonToken.END_ARRAY; ) {
      if (token == JsonToken.VALUE_NULL) {
        query.addMissingChild();
      } else if (token == JsonToken.VALUE_NUMBER_INT
          && json.getStringLength() < 10
          && !query.isOpen()) {
        query.addEntry(query.entryFor(json.getIntValue()));
      } else if (token.isScalarValue()) {
        FieldValues.addEntry(query, json.getString(), token == JsonToken.VALUE_STRING);
      } else {
        FieldValues.refuseEntry(query, skipValue(json));
      }
    }
  }
}
