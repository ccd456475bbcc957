package io.treegame.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.treegame.format.Format;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The schema of the job's results, and the subject that it belongs under. */
public record ResultSchema(String subject, String type, String text) {
  /** Returns nothing for plain JSON, which has no schema id. */
  public static Optional<ResultSchema> of(Format format, String outputTopic) {
    return Optional.ofNullable(format.resultSchema())
        .map(file -> new ResultSchema(outputTopic + "-value", format.schemaType(), read(file)));
  }

  Map<String, String> asRequest() {
    return Map.of("schemaType", type, "schema", text);
  }

  private static String read(String file) {
    try (InputStream in = ResultSchema.class.getResourceAsStream("/io/treegame/schemas/" + file)) {
      return new String(Objects.requireNonNull(in, file).readAllBytes(), UTF_8);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
