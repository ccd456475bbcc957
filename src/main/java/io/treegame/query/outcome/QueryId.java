package io.treegame.query.outcome;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.treegame.output.ByteBuilder;
import org.jspecify.annotations.Nullable;

/** A query's id. It is kept as JSON, because nearly every id is only copied into a JSON result. */
public final class QueryId {
  private final byte[] json;
  private final @Nullable String text;

  /**
   * Takes ownership of the bytes.
   *
   * @param json a JSON string, with its quotes, or an integer
   * @param text the string without escapes; may be null if the JSON has none
   */
  public QueryId(byte[] json, @Nullable String text) {
    this.json = json;
    this.text = text;
  }

  public boolean isNumber() {
    return json[0] != '"';
  }

  public String text() {
    return text != null ? text : new String(json, UTF_8).replace("\"", "");
  }

  public void appendJsonTo(ByteBuilder out) {
    out.add(json);
  }
}
