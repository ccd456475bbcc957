package io.treegame.format.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;

/** The files of {@code schemas/}, which the build puts into the jar. */
public final class SchemaFiles {
  private SchemaFiles() {}

  public static String read(String file) {
    try (InputStream in = SchemaFiles.class.getResourceAsStream("/io/treegame/schemas/" + file)) {
      return new String(Objects.requireNonNull(in, file).readAllBytes(), UTF_8);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
