package io.treegame.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.treegame.output.ByteBuilder;
import io.treegame.output.Slice;
import io.treegame.output.UserText;
import java.math.BigInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A query's id. It is kept as JSON, because nearly every id is only copied into a JSON result. */
public final class QueryId {
  /** Data frame libraries such as pandas may write the integer 7 as 7.0. */
  private static final Pattern INTEGER = Pattern.compile("(-?(?:0|[1-9][0-9]*+))(?:\\.0++)?");

  private final byte[] json;

  /** The string without escapes, or null if the JSON has none. */
  private final @Nullable String text;

  private QueryId(byte[] json, @Nullable String text) {
    this.json = json;
    this.text = text;
  }

  /** Returns the draft's id, or null if it has none that is a string or an integer. */
  public static @Nullable QueryId in(Draft draft) {
    Value id = draft.get(Field.ID);
    if (id == null || !id.text().hasAtMost(Label.MAX_CHARACTERS)) {
      return null;
    }
    if (id.kind() == Kind.STRING) {
      return ofString(id.text());
    }
    if (id.kind() == Kind.INTEGER) {
      return of(Long.toString(id.integer()), null);
    }
    Matcher integer = INTEGER.matcher(id.text().text());
    return integer.matches() ? of(integer.group(1), null) : null;
  }

  public boolean isNumber() {
    return json[0] != '"';
  }

  public String text() {
    int quote = isNumber() ? 0 : 1;
    return text != null ? text : new String(json, quote, json.length - 2 * quote, UTF_8);
  }

  /** Returns {@link #text} in UTF-8. */
  public Slice utf8() {
    int quote = isNumber() ? 0 : 1;
    return text != null ? Slice.of(text) : new Slice(json, quote, json.length - quote);
  }

  /**
   * Returns whether the id is an integer that fits a long. Binary formats write any other id as a
   * string, so that no digit is lost.
   */
  public boolean isLong() {
    return isNumber() && new BigInteger(text()).bitLength() < Long.SIZE;
  }

  public void appendJsonTo(ByteBuilder out) {
    out.add(json);
  }

  private static QueryId ofString(Slice bytes) {
    if (bytes.needsJsonEscapes()) {
      return of(UserText.jsonString(bytes.text()), bytes.text());
    }
    byte[] json = new byte[bytes.length() + 2];
    System.arraycopy(bytes.bytes(), bytes.from(), json, 1, bytes.length());
    json[0] = '"';
    json[json.length - 1] = '"';
    return new QueryId(json, null);
  }

  private static QueryId of(String json, @Nullable String text) {
    return new QueryId(json.getBytes(UTF_8), text);
  }
}
