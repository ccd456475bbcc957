package io.treegame.query.json;

import io.treegame.output.UserText;
import io.treegame.query.outcome.ErrorCode;
import io.treegame.query.parsed.InvalidQueryException;
import io.treegame.query.parsed.Slice;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.TokenStreamFactory;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** Sets Jackson up for queries, and puts its syntax errors in words for users. */
public final class JsonSyntax {
  public static final int MAX_DEPTH = 10_000;
  public static final String TOO_DEEP =
      "the query is nested deeper than the limit of 10,000 levels";

  // Jackson's size limits are lifted, because query.max.bytes has been checked already.
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .disable(TokenStreamFactory.Feature.CHARSET_DETECTION)
          // Canonicalizing would keep every key that senders make up in a symbol table that all
          // parsers share.
          .disable(TokenStreamFactory.Feature.CANONICALIZE_PROPERTY_NAMES)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(MAX_DEPTH)
                  .maxNumberLength(Integer.MAX_VALUE)
                  .maxStringLength(Integer.MAX_VALUE)
                  .maxNameLength(Integer.MAX_VALUE)
                  .build())
          .build();

  private JsonSyntax() {}

  /** Throws an {@link InvalidQueryException} unless the bytes are exactly one JSON value. */
  public static void requireValid(Slice value) {
    read(value, JsonParser::skipChildren);
  }

  /** Gives the reader a parser at the value's first token, and checks that nothing follows. */
  static <T extends @Nullable Object> T read(Slice value, Function<JsonParser, T> reader) {
    return read(
        JSON.createParser(ObjectReadContext.empty(), value.bytes(), value.from(), value.length()),
        reader);
  }

  static <T extends @Nullable Object> T read(String value, Function<JsonParser, T> reader) {
    return read(JSON.createParser(ObjectReadContext.empty(), value), reader);
  }

  private static <T extends @Nullable Object> T read(
      JsonParser json, Function<JsonParser, T> reader) {
    try (json) {
      if (json.nextToken() == null) {
        throw InvalidQueryException.malformed("a JSON value is missing");
      }
      T result = reader.apply(json);
      expectEnd(json);
      return result;
    } catch (StreamConstraintsException tooDeep) {
      throw new InvalidQueryException(ErrorCode.TOO_LARGE, TOO_DEEP);
    } catch (JacksonException broken) {
      throw InvalidQueryException.malformed(describe(broken));
    }
  }

  private static void expectEnd(JsonParser json) {
    TokenStreamLocation end = json.currentLocation();
    String advice = "; send one at a time";
    try {
      JsonToken next = json.nextToken();
      if (next == null) {
        return;
      }
      if (next == JsonToken.START_OBJECT) {
        advice =
            "; this seems to be several JSON lines, so send one at a time, or a JSON array of them";
      }
    } catch (JacksonException notEvenJson) {
      // Trailing text is reported in the same way below, whether or not it is valid JSON.
    }
    throw InvalidQueryException.malformed(
        "text is left over after the query" + where(end) + advice);
  }

  private static String describe(JacksonException broken) {
    String cause = broken.getOriginalMessage();
    if (cause.contains("end-of-input")) {
      return "the JSON is cut off"
          + where(broken.getLocation())
          + ": a closing \", ] or } is missing";
    }
    // Shorten Jackson's message, which quotes the input at length and suggests Jackson settings
    // that users cannot change.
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
