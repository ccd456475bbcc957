package io.treegame.format;

import io.treegame.format.json.JsonCursorTest;
import io.treegame.output.Slice;
import io.treegame.query.QuerySettings;
import java.util.List;

/** The Jazzer fuzz target for a record without a schema: JSON, text or a batch. */
public final class ValueFuzzer {
  private static final List<Engine> ENGINES =
      List.of(
          Answers.engine(QuerySettings.DEFAULT),
          Answers.engine(Answers.settings("/after", false, "user", "root", "payload")),
          Answers.engine(Answers.settings("", true, "meta", "x"), 3000));

  private ValueFuzzer() {}

  /** Loads the classes before the time limit applies, because instrumenting them takes seconds. */
  public static void fuzzerInitialize() {
    fuzzerTestOneInput(new byte[0]);
  }

  public static void fuzzerTestOneInput(byte[] value) {
    JsonCursorTest.assertAgreesWithJackson(value);
    for (Engine engine : ENGINES) {
      Answers.assertConsistent(engine, Slice.of(value), PlainDecoder.INSTANCE);
    }
  }
}
