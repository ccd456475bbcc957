package io.treegame.batch.read;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.UncheckedIOException;
import java.util.Locale;

/** The Jazzer fuzz target for the reader that the system property {@code fuzz.format} names. */
public final class FileFuzzer {
  private static final int MAX_BYTES = 300;
  private static final InputFormat FORMAT =
      InputFormat.valueOf(System.getProperty("fuzz.format", "auto").toUpperCase(Locale.ROOT));

  private FileFuzzer() {}

  /** Loads the classes before the time limit applies, because instrumenting them takes seconds. */
  public static void fuzzerInitialize() {
    fuzzerTestOneInput(new byte[0]);
  }

  public static void fuzzerTestOneInput(byte[] file) {
    try {
      var results = FileResults.of(FORMAT, file, Integer.MAX_VALUE, MAX_BYTES);
      assertThat(results).allMatch(result -> result.lines().count() == 1);
      // Binary data is told by the bytes that have arrived, so that verdict depends on the read
      // size.
      if (results.stream().noneMatch(result -> result.contains("this is "))) {
        assertThat(FileResults.of(FORMAT, file, 1 + file.length % 7, MAX_BYTES)).isEqualTo(results);
      }
    } catch (UncheckedIOException failure) {
      assertThat(failure).hasMessageFindingMatch("damaged or cut off|to unpack|Avro row");
    }
  }
}
