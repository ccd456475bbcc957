package io.treegame.batch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.UncheckedIOException;

/** Jazzer's target for all that reads a file: decoding, lines, arrays, tables and pasted text. */
public final class FileFuzzer {
  private static final int MAX_BYTES = 300;

  private FileFuzzer() {}

  public static void fuzzerTestOneInput(byte[] file) {
    try {
      var results = Found.in(file, Integer.MAX_VALUE, MAX_BYTES);
      assertThat(results).allMatch(result -> result.lines().count() == 1);
      // A short first read can tell less about what kind of file it is.
      if (results.stream().noneMatch(result -> result.contains("this is "))) {
        assertThat(Found.in(file, 1 + file.length % 7, MAX_BYTES)).isEqualTo(results);
      }
    } catch (UncheckedIOException failure) {
      assertThat(failure).hasMessageContaining("gzip");
    }
  }
}
