package io.treegame.query;

/** Jazzer's target for one query: both readers agree, and neither has an internal error. */
public final class ReadersFuzzer {
  private ReadersFuzzer() {}

  public static void fuzzerTestOneInput(byte[] query) {
    ReadersAgreeTest.assertReadersAgree(query);
  }
}
