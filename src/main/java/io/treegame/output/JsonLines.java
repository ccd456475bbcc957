package io.treegame.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** Writes JSON objects, one to a line. A failure to write is an {@link UncheckedIOException}. */
public final class JsonLines implements AutoCloseable {
  /** Where the lines go. */
  public interface Output {
    void write(ByteBuilder bytes) throws IOException;
  }

  /** Escapes make text up to six times longer, so long text is written in pieces. */
  private static final int PIECE = 1 << 16;

  private final Output output;
  private final ByteBuilder waiting = new ByteBuilder();
  private boolean needsComma;

  public JsonLines(Output output) {
    this.output = output;
  }

  /** Starts an object: a line's, or the next one of a list. */
  public JsonLines startObject() {
    return open(needsComma ? ",{" : "{");
  }

  public JsonLines endObject() {
    return append("}");
  }

  public JsonLines startList(String name) {
    return name(name).open("[");
  }

  public JsonLines endList() {
    return append("]");
  }

  /** Ends the line's object, and the line. */
  public void endLine() {
    open("}\n");
  }

  /** Adds a field whose value is JSON already. */
  public JsonLines json(String name, String json) {
    return name(name).append(json);
  }

  public JsonLines number(String name, long number) {
    return json(name, String.valueOf(number));
  }

  /** Adds a time, given in milliseconds since 1970. */
  public JsonLines time(String name, long time) {
    return text(name, Instant.ofEpochMilli(time).toString());
  }

  public JsonLines text(String name, @Nullable String text) {
    if (text == null) {
      return json(name, "null");
    }
    name(name).append("\"");
    for (int at = 0; at < text.length(); at += PIECE) {
      // A surrogate pair that is cut here becomes two escapes, which JSON reads as the same pair.
      append(UserText.jsonEscaped(text.substring(at, Math.min(text.length(), at + PIECE))));
    }
    return append("\"");
  }

  /** Adds bytes as text. If they are not UTF-8, they are in base64, and the name says so. */
  public JsonLines bytes(String name, byte @Nullable [] bytes) {
    if (bytes == null || Slice.of(bytes).isUtf8()) {
      return text(name, bytes == null ? null : new String(bytes, UTF_8));
    }
    return text(name + "Base64", Base64.getEncoder().encodeToString(bytes));
  }

  /** Writes what is waiting. The output stays open. */
  @Override
  public void close() {
    flush();
  }

  private JsonLines name(String name) {
    return open((needsComma ? ",\"" : "\"") + name + "\":");
  }

  private JsonLines open(String text) {
    append(text).needsComma = false;
    return this;
  }

  private JsonLines append(String text) {
    needsComma = true;
    if (waiting.add(text).length() >= PIECE) {
      flush();
    }
    return this;
  }

  private void flush() {
    try {
      output.write(waiting);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    } finally {
      waiting.cutTo(0);
    }
  }
}
