package io.treegame.dlq;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.treegame.config.InvalidSettingException;
import io.treegame.dlq.Recovered.Query;
import io.treegame.kafka.AddedHeaders;
import io.treegame.output.UserText;
import io.treegame.scan.StoredRecord;
import java.io.InputStream;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.Base64;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * The lines of {@code dlq list} after a user has edited them. They are all read and checked before
 * anything is sent. A line belongs to the letter with its {@code source} and {@code time}.
 */
public final class EditedLetters {
  /** A value is as long as its record, and one that is given as JSON must keep its digits. */
  private static final JsonMapper JSON =
      JsonMapper.builder(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
                  .build())
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .enable(DeserializationFeature.FAIL_ON_READING_DUP_TREE_KEY)
          .disable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .build();

  private record Name(String source, @Nullable Instant time) {}

  private final Map<Name, EditedLetter> lines = new LinkedHashMap<>();

  private EditedLetters() {}

  /**
   * Reads a sequence of JSON objects, which may be indented or stand in an array.
   *
   * @throws InvalidSettingException if one is not a letter
   */
  public static EditedLetters read(InputStream in, String file) {
    EditedLetters edits = new EditedLetters();
    String place = file;
    try (JsonParser parser = JSON.createParser(in)) {
      for (JsonToken token; (token = parser.nextToken()) != null; ) {
        place = file + ":" + parser.currentTokenLocation().getLineNr();
        if (token != JsonToken.START_ARRAY && token != JsonToken.END_ARRAY) {
          edits.add(parse(JSON.readTree(parser), place));
        }
      }
    } catch (JacksonException broken) {
      place = broken.getLocation() == null ? place : file + ":" + broken.getLocation().getLineNr();
      throw wrong(place, "it is not JSON: " + UserText.shortened(broken.getOriginalMessage(), 100));
    } catch (IllegalArgumentException | DateTimeException unfit) {
      throw wrong(place, String.valueOf(unfit.getMessage()));
    }
    return edits;
  }

  /** Returns the line for a letter, if there is one, and removes it. */
  @Nullable EditedLetter take(StoredRecord letter) {
    String source = String.valueOf(letter.header(AddedHeaders.SOURCE));
    EditedLetter line = lines.remove(new Name(source, Instant.ofEpochMilli(letter.time())));
    return line != null ? line : lines.remove(new Name(source, null));
  }

  Collection<EditedLetter> remaining() {
    return lines.values();
  }

  private void add(EditedLetter line) {
    EditedLetter earlier = lines.putIfAbsent(new Name(line.source(), line.time()), line);
    if (earlier != null) {
      throw new IllegalArgumentException(
          "it is the same letter as " + earlier.place() + ", and a letter is sent once");
    }
  }

  private static EditedLetter parse(JsonNode line, String place) {
    if (!line.path("source").isString()) {
      throw new IllegalArgumentException("it has no source, so it is not a line of dlq list");
    }
    byte[] value = bytes(line, "value");
    if (value == null && !line.has("omittedBytes")) {
      throw new IllegalArgumentException("it has no value");
    }
    if (line.hasNonNull("headers") && !line.get("headers").isArray()) {
      throw new IllegalArgumentException("its headers are not a list");
    }
    // These headers are compared with a letter's, so they must be of Kafka's own class. That class
    // is not published, and a ProducerRecord is the way to get it.
    Headers headers = new ProducerRecord<>("", "").headers();
    for (JsonNode header : line.path("headers")) {
      if (!header.path("key").isString()) {
        throw new IllegalArgumentException("one of its headers has no key");
      }
      headers.add(header.get("key").asString(), bytes(header, "value"));
    }
    return new EditedLetter(
        place,
        line.get("source").asString(),
        line.hasNonNull("time") ? Instant.parse(line.get("time").asString("")) : null,
        new Query(bytes(line, "key"), value, List.of(headers.toArray())),
        line.has("key") || line.has("keyBase64"),
        line.has("headers"));
  }

  /** A field that is JSON, and not a string of it, stands for its text. */
  private static byte @Nullable [] bytes(JsonNode object, String name) {
    String encoded = name + "Base64";
    if (object.hasNonNull(encoded) && object.hasNonNull(name)) {
      throw new IllegalArgumentException("it has both " + name + " and " + encoded);
    }
    if (object.hasNonNull(encoded)) {
      return Base64.getDecoder().decode(object.get(encoded).asString("?"));
    }
    JsonNode field = object.path(name);
    return !object.hasNonNull(name)
        ? null
        : (field.isString() ? field.asString() : field.toString()).getBytes(UTF_8);
  }

  private static InvalidSettingException wrong(String place, String cause) {
    return new InvalidSettingException(place + ": " + cause + "; nothing was sent");
  }
}
