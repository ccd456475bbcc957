package io.treegame.format.avro;

import io.treegame.format.Answers;
import io.treegame.format.Engine;
import io.treegame.format.spi.Decoder;
import io.treegame.format.spi.RegistryFrame;
import io.treegame.output.ByteBuilder;
import io.treegame.output.Slice;
import io.treegame.query.QuerySettings;
import java.util.ArrayList;
import java.util.List;

/** The Jazzer fuzz target for Avro. The first byte picks the schema and the settings. */
public final class AvroFuzzer {
  private record Target(Engine engine, Decoder decoder) {}

  private static final List<Target> TARGETS = new ArrayList<>();

  static {
    for (String schema : AvroDecoderTest.SCHEMAS) {
      for (QuerySettings settings :
          List.of(
              QuerySettings.DEFAULT, Answers.settings("/after", true, "tags", "user", "price"))) {
        TARGETS.add(
            new Target(
                Answers.engine(settings, 1 << 20), AvroDecoderTest.decoder(schema, settings)));
      }
    }
  }

  private AvroFuzzer() {}

  /** Loads the classes before the time limit applies, because instrumenting them takes seconds. */
  public static void fuzzerInitialize() {
    fuzzerTestOneInput(new byte[0]);
  }

  public static void fuzzerTestOneInput(byte[] input) {
    Target target = TARGETS.get(input.length == 0 ? 0 : (input[0] & 0xFF) % TARGETS.size());
    byte[] record =
        new ByteBuilder().add(RegistryFrame.of(1)).add(Slice.of(input).skip(1).toArray()).toArray();
    Answers.assertConsistent(target.engine, Slice.of(record), target.decoder);
  }
}
