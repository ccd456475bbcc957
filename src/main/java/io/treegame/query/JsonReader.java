package io.treegame.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.TokenStreamFactory;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** Reads a query from any JSON object, with Jackson. */
final class JsonReader {
  // Size and depth are limited before Jackson starts, with messages that name our settings.
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .disable(TokenStreamFactory.Feature.CHARSET_DETECTION)
          // Or a table shared by all parsers would keep whatever keys senders make up.
          .disable(TokenStreamFactory.Feature.CANONICALIZE_PROPERTY_NAMES)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(Integer.MAX_VALUE)
                  .maxNumberLength(Integer.MAX_VALUE)
                  .maxStringLength(Integer.MAX_VALUE)
                  .maxNameLength(Integer.MAX_VALUE)
                  .build())
          .build();

  private final JsonParser json;
  private final Query query;
  private boolean sawSchema;
  private boolean sawPayload;

  private JsonReader(JsonParser json, Query query) {
    this.json = json;
    this.query = query;
  }

  /** Reads an object, and returns whether it is Kafka Connect's envelope instead of a query. */
  static boolean read(byte[] bytes, int from, int to, Query query) {
    try (JsonParser json = JSON.createParser(ObjectReadContext.empty(), bytes, from, to - from)) {
      JsonReader reader = new JsonReader(json, query);
      json.nextToken();
      reader.readFields();
      reader.expectEnd();
      return reader.sawSchema && reader.sawPayload && !query.has(Field.ROOT);
    } catch (JacksonException broken) {
      throw Rejection.malformed(describe(broken));
    }
  }

  /** Reads the query in an envelope. A payload that is a string is returned, still to be read. */
  static byte @Nullable [] readPayload(byte[] bytes, int from, int to, Query query) {
    byte[] text = null;
    int payloads = 0;
    try (JsonParser json = JSON.createParser(ObjectReadContext.empty(), bytes, from, to - from)) {
      json.nextToken();
      while (json.nextToken() == JsonToken.PROPERTY_NAME) {
        boolean isPayload = json.currentName().equalsIgnoreCase("payload");
        JsonToken value = json.nextToken();
        if (isPayload && ++payloads > 1) {
          throw new Rejection(ErrorCode.INVALID_FIELD, "payload comes twice in the envelope");
        } else if (isPayload && value == JsonToken.START_OBJECT) {
          new JsonReader(json, query).readFields();
        } else if (isPayload && value == JsonToken.VALUE_STRING) {
          text = json.getString().getBytes(UTF_8);
        } else {
          json.skipChildren();
        }
      }
    }
    return text;
  }

  /** Names a value that is of no use, and moves past it. */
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

  private void readFields() {
    JsonToken next = json.nextToken();
    while (next == JsonToken.PROPERTY_NAME) {
      String name = json.currentName();
      Field field = Field.named(name);
      JsonToken value = json.nextToken();
      sawSchema |= name.equalsIgnoreCase("schema");
      sawPayload |= name.equalsIgnoreCase("payload");
      if (field == null || isAbsent(json) || !FieldValues.claim(query, field)) {
        json.skipChildren();
      } else if (field == Field.ROOT) {
        readRoot(value);
      } else if (value.isScalarValue()) {
        String text = json.getString();
        // Only the next token shows that a number was not cut off, and half an id is a wrong id.
        next = json.nextToken();
        FieldValues.set(query, field, text, value == JsonToken.VALUE_STRING);
        continue;
      } else {
        FieldValues.refuse(query, field, skipValue(json));
      }
      next = json.nextToken();
    }
  }

  private void readRoot(JsonToken value) {
    switch (value) {
      case START_ARRAY -> readEntries();
      case START_OBJECT -> NestedNodes.read(json, query);
      case VALUE_STRING -> TextReader.readTreeInString(json.getString(), query);
      default -> FieldValues.refuse(query, Field.ROOT, skipValue(json));
    }
  }

  private void readEntries() {
    for (JsonToken token; (token = json.nextToken()) != JsonToken.END_ARRAY; ) {
      if (token == JsonToken.VALUE_NULL) {
        query.addMissingChild();
      } else if (token == JsonToken.VALUE_NUMBER_INT && json.getStringLength() < 10) {
        query.addEntry(query.entryFor(json.getIntValue()));
      } else if (token.isScalarValue()) {
        FieldValues.addEntry(query, json.getString().strip());
      } else {
        FieldValues.refuseEntry(query, skipValue(json));
      }
    }
  }

  private void expectEnd() {
    String where = where(json.currentLocation());
    try {
      if (json.nextToken() == null) {
        return;
      }
    } catch (JacksonException notEvenJson) {
      // What is left over matters, not what is wrong with it.
    }
    throw Rejection.malformed("text is left over after the query" + where + "; send one at a time");
  }

  private static String describe(JacksonException broken) {
    String cause = broken.getOriginalMessage();
    if (cause.contains("end-of-input")) {
      return "the JSON is cut off"
          + where(broken.getLocation())
          + ": a closing \", ] or } is missing";
    }
    // Jackson goes on to quote at length, and to advise on its own settings.
    String brief =
        cause
            .replaceAll(" \\(code [^)]*\\)|, code \\d+| \\(for .*|: enable .*| \\(not recog.*", "")
            .replaceFirst("(was expecting|expected a valid value) \\(JSON .*", "expected a value")
            .replaceFirst("(?s)token '(.{32}).+': ", "token '$1...': ");
    return "broken JSON" + where(broken.getLocation()) + ": " + UserText.shortened(brief, 120);
  }

  private static String where(@Nullable TokenStreamLocation at) {
    if (at == null) {
      return "";
    }
    String column = "column " + at.getColumnNr();
    return at.getLineNr() == 1 ? " at " + column : " at its line " + at.getLineNr() + ", " + column;
  }
}
