package io.treegame.query;

/**
 * The Jazzer fuzz target for one query: both parsers must agree, and neither may have an internal
 * error.
 */
public final class ReadersFuzzer {
  private ReadersFuzzer() {}

  public static void fuzzerTestOneInput(byte[] query) {
    ParsersAgreeTest.assertParsersAgree(query);
  }
}
