package io.treegame.format.protobuf;

import static io.treegame.format.protobuf.ProtobufDecoderTest.COMMON;
import static io.treegame.format.protobuf.ProtobufDecoderTest.SCHEMA;
import static io.treegame.format.protobuf.ProtobufDecoderTest.concat;

import io.treegame.format.Answers;
import io.treegame.format.Engine;
import io.treegame.format.spi.Decoder;
import io.treegame.format.spi.RegistryFrame;
import io.treegame.output.Slice;
import io.treegame.query.QuerySettings;
import java.util.ArrayList;
import java.util.List;

/**
 * The Jazzer fuzz target for Protobuf. The first byte picks the schema and the settings, and the
 * message indexes that follow it pick the message.
 */
public final class ProtobufFuzzer {
  private record Target(Engine engine, Decoder decoder) {}

  private static final List<Target> TARGETS = new ArrayList<>();

  static {
    for (String schema : List.of(SCHEMA, Protos.OWN)) {
      for (QuerySettings settings :
          List.of(
              QuerySettings.DEFAULT,
              Answers.settings("", true, "tags", "user", "day", "root", "y"),
              Answers.settings("/after", false, "tags"),
              Answers.settings("/data", false, "x"))) {
        TARGETS.add(
            new Target(
                Answers.engine(settings, 1 << 20),
                new ProtobufDecoder(schema, List.of(COMMON), settings)));
      }
    }
  }

  private ProtobufFuzzer() {}

  /** Loads the classes before the time limit applies, because instrumenting them takes seconds. */
  public static void fuzzerInitialize() {
    seeds().forEach(ProtobufFuzzer::fuzzerTestOneInput);
  }

  public static void fuzzerTestOneInput(byte[] input) {
    Target target = TARGETS.get(input.length == 0 ? 0 : (input[0] & 0xFF) % TARGETS.size());
    byte[] record = concat(RegistryFrame.of(1), Slice.of(input).skip(1).toArray());
    Answers.assertConsistent(target.engine, Slice.of(record), target.decoder);
  }

  /** Returns inputs that are answered. */
  static List<byte[]> seeds() {
    String plain = "id:'a' root:[1,0,2,3] x:2 user{name:'ada'} tags{key:'k' value:1}";
    String struct =
        "data{fields{key:'root' value{string_value:'[1]'}} fields{key:'x' value{number_value:1}}}";
    return List.of(
        seed(1, SCHEMA, "Plain", plain),
        seed(0, SCHEMA, "Union", "tree:[{number:0},{},{name:'b'}] x_number:0 rules:'open'"),
        seed(0, SCHEMA, "Nested", "root{val:1 right{val:2 left{val:3}}} x:2"),
        seed(2, SCHEMA, "Event", "after{" + plain + "}"),
        seed(3, SCHEMA, "Event", struct),
        seed(0, SCHEMA, "Round", "games{" + plain + "} games{root:1 moves:1} layout:LAYOUT_LEVEL"),
        seed(
            4,
            Protos.OWN,
            "Batch",
            "queries{tree{text:'a'} moves{nodes{text:'a'}}} rules:RULES_OPEN"));
  }

  private static byte[] seed(int target, String schema, String message, String text) {
    int index = Protos.type(schema, message, COMMON).getIndex();
    byte[] start = {(byte) target, 2, (byte) (2 * index)};
    return concat(start, Protos.encode(schema, message, text, COMMON));
  }
}
