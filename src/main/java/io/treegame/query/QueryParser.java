package io.treegame.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.treegame.output.UserText;
import io.treegame.query.json.JsonQueryParser;
import io.treegame.query.json.JsonSyntax;
import io.treegame.query.json.KeptFields;
import io.treegame.query.json.Nesting;
import io.treegame.query.json.Wrappers;
import io.treegame.query.outcome.ErrorCode;
import io.treegame.query.parsed.Field;
import io.treegame.query.parsed.InvalidQueryException;
import io.treegame.query.parsed.ParsedQuery;
import io.treegame.query.parsed.Slice;
import io.treegame.query.text.TextQueryParser;
import io.treegame.query.text.Tokenizer;
import io.treegame.query.text.Tokenizer.Token;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The general parser. It unwraps a query, detects its input format and parses it, or throws an
 * {@link InvalidQueryException} that says what is wrong.
 */
final class QueryParser {
  private static final int ID_SEARCH_BYTES = 4096;
  private static final int MAX_POINTER_CHARACTERS = 80;

  /** Twice is what happens by mistake. A limit keeps the time linear in the size of the query. */
  private static final int MAX_EXTRA_ENCODINGS = 3;

  private static final String SEND_THE_ARRAY = "; for a batch, send the array itself as the value";

  private final QuerySettings settings;
  private final ParsedQuery query;

  QueryParser(QuerySettings settings, ParsedQuery query) {
    this.settings = settings;
    this.query = query;
  }

  /** Parses a record or a line, and returns the bare query that it held. */
  Slice read(Slice value) {
    if (value.length() > settings.maxBytes()) {
      throw oversize(value);
    }
    Slice text = Framing.strip(value);
    try {
      query.memory = query.memory.afterText(value.length());
    } catch (InvalidQueryException tooLarge) {
      findId(value);
      throw tooLarge;
    }
    try {
      requireText(text);
      Slice bare = settings.path().isEmpty() ? readQuery(text, true) : readAtPath(text);
      if (!query.has(Field.ROOT)) {
        suggestPath(text, "root is missing");
      }
      return bare;
    } catch (InvalidQueryException invalid) {
      throw ForeignFormats.explain(invalid, value);
    }
  }

  /**
   * Returns the error for a query over the size limit. It needs only the first bytes, for the id.
   */
  InvalidQueryException oversize(Slice head) {
    findId(head);
    return new InvalidQueryException(
        ErrorCode.TOO_LARGE,
        "the query is over the limit of " + settings.maxBytes() + " bytes (query.max.bytes)");
  }

  /** Looks for the id in the first bytes of a query that will not be parsed. */
  void findId(Slice value) {
    Slice head = Framing.strip(value.limit(ID_SEARCH_BYTES));
    // An id beside a wrapped query is the wrapper's.
    if (settings.path().isEmpty() && isJsonObject(head)) {
      try {
        JsonQueryParser.read(head, query);
      } catch (InvalidQueryException expected) {
        // The truncated query is parsed only to find its id, so a syntax error is expected.
      }
    }
  }

  /**
   * Returns whether the bytes are a JSON object, as opposed to a text query, whose tree may also be
   * in braces.
   */
  static boolean isJsonObject(Slice value) {
    int from = value.from();
    while (from < value.to() && Character.isWhitespace(value.bytes()[from])) {
      from++;
    }
    if (from == value.to() || value.bytes()[from] != '{') {
      return false;
    }
    Tokenizer tokens =
        new Tokenizer(
            new Slice(value.bytes(), from + 1, Math.min(value.to(), from + ID_SEARCH_BYTES)));
    return switch (tokens.token()) {
      case WORD -> tokens.peek() == Token.EQUALS || tokens.text().startsWith("\"");
      case CLOSE -> tokens.peek() == Token.END;
      default -> true;
    };
  }

  private Slice readAtPath(Slice wrapper) {
    String path = UserText.shortened(settings.path(), MAX_POINTER_CHARACTERS);
    if (!isJsonObject(wrapper) && !wrapper.strip().startsWith('"')) {
      throw InvalidQueryException.malformed(
          "query.path is " + path + ", but this is not a JSON object");
    }
    String inner = Wrappers.select(wrapper.text(), settings.path(), query);
    if (inner != null && query.invalidField == null) {
      return readInner(inner, true);
    }
    String nothing = "there is no query at " + path + " (query.path)";
    suggestPath(wrapper, nothing);
    throw invalidOrMissing(nothing);
  }

  private Slice readInner(String inner, boolean mayBeEnvelope) {
    Slice text = Slice.of(inner);
    requireText(text);
    return readQuery(Framing.strip(text), mayBeEnvelope);
  }

  private Slice readQuery(Slice encoded, boolean mayBeEnvelope) {
    Slice text = unquoted(encoded);
    try {
      if (text.strip().startsWith('[') && text.strip().skip(1).strip().startsWith('{')) {
        throw InvalidQueryException.malformed(
            "found an array of queries in place of one query" + SEND_THE_ARRAY);
      }
      if (!isJsonObject(text)) {
        TextQueryParser.read(text, query);
        return text;
      }
      text = withoutMarkdownEscapes(text);
      String payload = JsonQueryParser.read(text, query);
      if (payload != null && mayBeEnvelope) {
        return readInner(
            Objects.requireNonNull(Wrappers.select(text.text(), payload, query)), false);
      }
      if (!settings.keep().isEmpty()) {
        query.kept = KeptFields.read(text, settings.keep());
      }
      return text;
    } catch (InvalidQueryException invalid) {
      throw ForeignFormats.explain(invalid, text);
    }
  }

  /** Markdown puts a backslash before each bracket, which valid JSON never has. */
  private static Slice withoutMarkdownEscapes(Slice json) {
    for (int at = json.indexOf('\\', 0); at < json.length() - 1; at = json.indexOf('\\', at + 2)) {
      if (json.at(at + 1) == '[') {
        return Slice.of(json.text().replaceAll("(\\\\\\\\)|\\\\([\\[\\]])", "$1$2"));
      }
    }
    return json;
  }

  /** Undoes the work of a producer that gave a finished JSON string to a JSON serializer. */
  private static Slice unquoted(Slice encoded) {
    Slice text = encoded;
    String content;
    for (int i = 0; i < MAX_EXTRA_ENCODINGS && (content = Wrappers.unquote(text)) != null; i++) {
      text = Framing.strip(Slice.of(content));
    }
    return text;
  }

  /**
   * Throws an error that names the right {@code query.path}, if the JSON holds a query somewhere.
   */
  private void suggestPath(Slice json, String problem) {
    Set<String> pointers = Wrappers.findQueries(unquoted(json).text());
    pointers.remove(settings.path());
    if (pointers.remove("")) {
      throw invalidOrMissing(problem + "; this is a bare query, which needs no query.path");
    }
    for (String pointer : pointers) {
      // A pointer to one element of an array would make the job ignore the other elements.
      if (pointer.matches("(?s).*/\\d+(/.*)?")) {
        throw invalidOrMissing(
            problem
                + ", but there is a query in an array, at "
                + UserText.shortened(pointer, MAX_POINTER_CHARACTERS)
                + SEND_THE_ARRAY);
      }
    }
    if (!pointers.isEmpty()) {
      throw invalidOrMissing(
          pointers.stream()
              .map(pointer -> UserText.shortened(pointer, MAX_POINTER_CHARACTERS))
              .collect(
                  Collectors.joining(
                      " or ",
                      problem
                          + ", but there is a query further down; set query.path (--query-path) to"
                          + " ",
                      "")));
    }
  }

  private InvalidQueryException invalidOrMissing(String problem) {
    return query.invalidField == null
        ? new InvalidQueryException(ErrorCode.MISSING_FIELD, problem)
        : new InvalidQueryException(ErrorCode.INVALID_FIELD, query.invalidField + "; " + problem);
  }

  private void requireText(Slice text) {
    if (text.length() > JsonSyntax.MAX_DEPTH
        && new Nesting().scan(text.bytes(), text.from(), text.to()).deepest()
            > JsonSyntax.MAX_DEPTH) {
      findId(text);
      throw new InvalidQueryException(ErrorCode.TOO_LARGE, JsonSyntax.TOO_DEEP);
    }
    if (text.isAscii()) {
      return;
    }
    ByteBuffer in = ByteBuffer.wrap(text.bytes(), text.from(), text.length());
    CharBuffer discarded = CharBuffer.allocate(256);
    CharsetDecoder decoder = UTF_8.newDecoder();
    CoderResult result;
    do {
      result = decoder.decode(in, discarded.clear(), true);
    } while (result.isOverflow());
    if (result.isError()) {
      throw InvalidQueryException.malformed(
          "byte "
              + (in.position() - text.from() + 1)
              + " is not UTF-8; expected JSON or text in UTF-8");
    }
  }
}
