package io.treegame.dlq;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.treegame.kafka.DeadLetters;
import io.treegame.output.ByteBuilder;
import io.treegame.output.UserText;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.time.Instant;
import java.util.Base64;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** Writes each dead letter as one line of JSON. */
public final class LetterPrinter {
  /** Where the lines go. */
  public interface Output {
    void write(ByteBuilder bytes) throws IOException;
  }

  /** Escapes make text up to six times longer, so long text is written in pieces. */
  private static final int PIECE = 1 << 16;

  private final Output output;
  private final ByteBuilder line = new ByteBuilder();

  public LetterPrinter(Output output) {
    this.output = output;
  }

  void print(StoredRecord letter) throws IOException {
    text("{", "source", letter.header(DeadLetters.SOURCE));
    text(",", "code", letter.code());
    text(",", "message", letter.header(DeadLetters.ERROR_MESSAGE));
    text(",", "time", Instant.ofEpochMilli(letter.timestamp()).toString());
    bytes("key", letter.key());
    String omitted =
        letter.isWhole()
            ? letter.header(DeadLetters.OMITTED_BYTES)
            : String.valueOf(letter.valueSize());
    if (omitted != null && omitted.matches("\\d{1,18}")) {
      line.add(",\"value\":null,\"omittedBytes\":").addNumber(Long.parseLong(omitted));
    } else {
      bytes("value", letter.isWhole() ? letter.value() : null);
    }
    // An array, because a record may have several headers of one name.
    line.add(",\"headers\":[");
    String opening = "{";
    for (Header header : letter.ownHeaders()) {
      text(opening, "key", header.key());
      bytes("value", header.value());
      line.add('}');
      opening = ",{";
    }
    line.add("]}\n");
    flush();
  }

  private void bytes(String name, byte @Nullable [] bytes) throws IOException {
    if (bytes == null) {
      text(",", name, null);
      return;
    }
    try {
      text(",", name, UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString());
    } catch (CharacterCodingException notText) {
      text(",", name + "Base64", Base64.getEncoder().encodeToString(bytes));
    }
  }

  private void text(String before, String name, @Nullable String text) throws IOException {
    line.add(before).add('"').add(name).add("\":");
    if (text == null) {
      line.add("null");
      return;
    }
    line.add('"');
    for (int at = 0; at < text.length(); at += PIECE) {
      // A surrogate pair that is cut here becomes two escapes, which JSON reads as the same pair.
      line.add(UserText.jsonEscaped(text.substring(at, Math.min(text.length(), at + PIECE))));
      if (line.length() >= PIECE) {
        flush();
      }
    }
    line.add('"');
  }

  private void flush() throws IOException {
    output.write(line);
    line.cutTo(0);
  }
}
