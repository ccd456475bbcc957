package io.treegame.format.protobuf;

import static io.treegame.format.Answers.settings;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnknownFieldSet;
import io.treegame.Board;
import io.treegame.format.Answers;
import io.treegame.format.Engine;
import io.treegame.format.PlainDecoder;
import io.treegame.format.spi.Decoder;
import io.treegame.format.spi.RegistryFrame;
import io.treegame.output.ByteBuilder;
import io.treegame.output.Slice;
import io.treegame.query.Layout;
import io.treegame.query.QuerySettings;
import io.treegame.query.Rules;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProtobufDecoderTest {
  static final String COMMON =
      """
      syntax = "proto3";
      package acme.common;
      enum Layout { LAYOUT_UNSPECIFIED = 0; LAYOUT_LEVEL = 1; LAYOUT_HEAP = 2; }
      message User { string name = 1; int32 age = 2; }
      """;

  static final String SCHEMA =
      """
      syntax = "proto3";
      package acme.games;
      import "common.proto";
      import "google/protobuf/struct.proto";
      import "google/protobuf/wrappers.proto";
      import "google/type/date.proto";
      import "confluent/meta.proto";

      message Plain {
        string id = 1; repeated int32 root = 2; int32 n = 3; int32 x = 4; int32 y = 5;
        common.Layout layout = 6; string rules = 7; bool scores = 8; repeated sint64 moves = 9;
        common.User user = 10 [(confluent.field_meta) = { doc: "who asks" }];
        map<string, double> tags = 11; uint64 trace_id = 12 [json_name = "trace"]; google.type.Date day = 13;
      }
      message Optional {
        repeated google.protobuf.Int64Value root = 1; optional int64 x = 2;
        google.protobuf.Int32Value y = 3; optional string rules = 4;
      }
      message Union {
        message Node { oneof kind { int64 number = 1; string name = 2; } }
        oneof x { sfixed32 x_number = 7; string x_word = 3; }
        repeated Node tree = 4; string rules = 5;
      }
      message Words { repeated string root = 1; string x = 2; string y = 3; string rules = 4; }
      message Nested {
        message Node { int32 val = 1; Node left = 2; Node right = 3; }
        Node root = 1; int32 x = 2; string rules = 3;
      }
      message Heap {
        enum Order { HEAP = 0; LEVEL = 1; }
        repeated fixed32 root = 1 [packed = false]; int32 x = 2; Order layout = 3;
      }
      message Play { repeated uint32 root = 1; repeated int32 moves = 2; }
      message Event {
        message Inner { repeated int32 root = 1; int32 x = 2; }
        oneof body { Plain after = 1; string text = 2; google.protobuf.Struct data = 3; }
        string op = 4;
      }
      message Round { string table = 1; repeated Plain games = 2; common.Layout layout = 3; }
      message Heaps { repeated Heap games = 1; Heap.Order layout = 2; }
      message Cases {
        message Mark {}
        message List { repeated int32 nodes = 1; }
        message HeapList { repeated int32 nodes = 1; }
        message Rules { oneof kind { Mark classic = 1; Mark open = 2; } }
        oneof tree { List list = 1; HeapList heap_list = 2; }
        oneof layout { Mark level = 3; Mark heap = 4; }
        oneof x { int32 node = 5; Mark x_best = 6; }
        oneof y { int32 y_node = 7; int32 y_index = 8; }
        Rules rules = 9;
      }
      message Wrapped {
        message Node { optional int32 value = 1; }
        message Nodes { repeated Node nodes = 1; }
        Nodes tree = 1; Nodes moves = 2;
      }
      message Both {
        Plain game_query = 1; repeated Plain history = 2;
      }
      message Slip { repeated int32 root = 1; int32 x = 2; common.Layout lay_out = 3; }
      """;

  private static final String OLD =
      """
      message Old {
        enum Layout { LEVEL = 1; HEAP = 2; }
        repeated int32 root = 1; required int32 x = 2; optional int32 y = 3 [default = -1];
        optional Layout layout = 4 [default = HEAP];
        optional group Extra = 5 { optional int32 count = 6; }
      }
      """;

  /** In a heap, node 5 is under node 4. In level order, the same list is no tree. */
  private static final String HEAP = "[1,2,3,0,4,0,0,0,0,5]";

  private QuerySettings settings = QuerySettings.DEFAULT;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          Plain | root:[1,2,3] x:2 | {'root':[1,2,3],'x':2}
          Plain | id:'é' root:[1,0,2,3] n:3 x:1 y:3 scores:true | {'id':'é','root':[1,null,2,3],'x':1,'y':3,'scores':true}
          Plain | root:[1,2,3,0,4,0,0,0,0,5] x:2 layout:LAYOUT_HEAP | {'root':[1,2,3,null,4,null,null,null,null,5],'x':2,'layout':'heap'}
          Plain | root:[1,2,3] moves:[2,3] | {'root':[1,2,3],'moves':[2,3]}
          Plain | root:[1,2,3] | {'root':[1,2,3]}
          Plain | x:2 | {'x':2}
          Plain | root:[1,-1,2] x:2 | {'root':[1,-1,2],'x':2}
          Plain | root:[-1,2147483647,7] moves:[2147483647,-1] rules:'open' | {'root':[-1,2147483647,7],'moves':[2147483647,-1],'rules':'open'}
          Play | root:[1,4294967295,2] moves:1 | {'root':[1,4294967295,2],'moves':[1]}
          Plain | root:[1,2,3] x:2 user{name:'a'} tags{key:'k'} | {'root':[1,2,3],'x':2}
          Plain | root:[5,0,-7,9] x:5 y:9 rules:'open' | {'root':[5,0,-7,9],'x':5,'y':9,'rules':'open'}
          Plain | root:[5,0,7] rules:'open' | {'root':[5,0,7],'x':0,'rules':'open'}
          Plain | root:[5,6,7] x:6 rules:'open' | {'root':[5,6,7],'x':6,'rules':'open'}
          Plain | root:[5,6,7] rules:'open' | {'root':[5,6,7],'rules':'open'}
          Plain | root:[5,0,7] moves:[7,0] rules:'open' | {'root':[5,0,7],'moves':[7,0],'rules':'open'}
          Plain | root:[5,0,6,0,7] x:5 y:6 rules:'open' | {'root':[5,0,6,0,7],'x':5,'y':6,'rules':'open'}
          Optional | root:[{value:1},{},{value:2},{value:3}] x:2 | {'root':[1,null,2,3],'x':2}
          Optional | root:[{value:1},{},{value:2}] x:2 rules:'open' | {'root':[1,0,2],'x':2,'rules':'open'}
          Optional | root:[{value:1},{},{value:2}] x:2 y{} rules:'open' | {'root':[1,0,2],'x':2,'y':0,'rules':'open'}
          Optional | root:[{value:1}] x:0 | {'root':[1],'x':0}
          Union | tree:[{number:0},{},{number:2}] x_number:0 rules:'open' | {'root':[0,null,2],'x':0,'rules':'open'}
          Union | tree:[{name:'a'},{name:''}] x_word:'best' rules:'open' | {'root':['a',''],'x':'best','rules':'open'}
          Union | tree:[{number:1},{number:0},{number:2}] x_number:1 | {'root':[1,0,2],'x':1}
          Words | root:['1','','2','3'] x:'best' | {'root':[1,null,2,3],'x':'best'}
          Words | root:['a','b'] x:'a' rules:'open' | {'root':['a','b'],'x':'a','rules':'open'}
          Nested | root{val:1 right{val:2 left{val:3}}} x:2 | {'root':[1,null,2,3],'x':2}
          Nested | root{left{val:2}} rules:'open' | {'root':[0,2],'x':0,'rules':'open'}
          Heap | root:[1,2,3,0,4,0,0,0,0,5] x:2 | {'root':[1,2,3,null,4,null,null,null,null,5],'x':2,'layout':'heap'}
          Play | root:[1,2,3] | {'root':[1,2,3],'moves':[]}
          Cases | list{nodes:[1,2,3,0,4,0,0,0,0,5]} heap{} x_best{} | {'root':[1,2,3,null,4,null,null,null,null,5],'x':'best','layout':'heap'}
          Cases | list{nodes:[1,2,3,0]} node:2 rules{open{}} | {'root':[1,2,3,0],'x':2,'rules':'open'}
          Wrapped | tree{nodes:[{value:1},{},{value:2},{value:3}]} moves{nodes{value:2}} | {'root':[1,null,2,3],'moves':[2]}
          Event.Inner | root:[1,2,3] x:2 | {'root':[1,2,3],'x':2}
          Round | table:'t' | []
          Round | games{root:[1,2,3] x:2} games{} | [{'root':[1,2,3],'x':2},{}]
          Round | games{root:[1,2,3,0,4,0,0,0,0,5] x:2} layout:LAYOUT_HEAP | [{'root':[1,2,3,null,4,null,null,null,null,5],'x':2,'layout':'heap'}]
          Heaps | games{root:[1,0,2,3] x:2} layout:LEVEL | [{'root':[1,null,2,3],'x':2}]
          """)
  void aQueryGetsTheResultOfItsJson(String message, String text, String json) {
    assertThat(resultOf(message, text)).isEqualTo(resultOfJson(json));
  }

  @Test
  void aDefaultThatMayBeALabelOrNothingIsRejected() {
    assertThat(resultOf("Plain", "root:[5,0,7] x:5 rules:'open'"))
        .contains("invalid_field", "declare y as optional");
    assertThat(resultOf("Words", "root:['a',''] x:'a' rules:'open'")).contains("invalid_field");
  }

  @Test
  void anUnsetEnumLeavesTheSettingButANamedDefaultDoesNot() {
    settings = new QuerySettings(1000, Layout.HEAP, Rules.CLASSIC, "", false, List.of());
    assertThat(resultOf("Plain", "x:2 root:" + HEAP)).contains("blueWins");
    settings = QuerySettings.DEFAULT;
    assertThat(resultOf("Plain", "x:2 root:" + HEAP)).contains("orphan_node");
    assertThat(resultOf("Heap", "x:2 root:" + HEAP)).contains("blueWins");
  }

  @ParameterizedTest
  @CsvSource({
    "TREE_LAYOUT_HEAP, blueWins",
    "HEAP_LAYOUT, blueWins",
    "UNKNOWN_LAYOUT, orphan_node",
    "LAYOUT_DEFAULT, orphan_node",
    "LayoutHeap, blueWins",
    "NO_LAYOUT, orphan_node",
    "LAYOUT_LEVEL_ORDER, orphan_node",
    "HEAP_DEFAULT, invalid_field",
    "NOT_HEAP, invalid_field"
  })
  void theFirstConstantOfAnEnumMeansWhatItsNameSays(String constant, String words) {
    String schema =
        "syntax='proto3'; message Q { repeated int32 root=1; int32 x=2; TreeLayout layout=3; }"
            + "enum TreeLayout { %s=0; }".formatted(constant);
    Decoder decoder = new ProtobufDecoder(schema, List.of(), settings).unframed(Slice.EMPTY, "");
    assertThat(resultOf(Protos.encode(schema, "Q", "x:2 root:" + HEAP), decoder)).contains(words);
  }

  @Test
  void aKeptLayoutBesideABatchStillApplies() {
    settings = settings("", false, "layout");
    assertThat(resultOf("Round", "layout:LAYOUT_HEAP games{x:2 root:" + HEAP + "}"))
        .contains("blueWins");
  }

  @Test
  void aDebeziumDeleteHoldsNoRow() {
    settings = settings("/after", false);
    assertThat(resultOf("Event", "op:'d'")).contains("Debezium delete");
  }

  @Test
  void aSchemaMayBeADescriptorInBase64() {
    var file = Protos.type(SCHEMA, "Plain", COMMON).getFile().toProto();
    var common = Protos.type(COMMON, "User").getFile().toProto();
    Base64.Encoder base64 = Base64.getEncoder();
    List<String> imports = List.of(base64.encodeToString(common.toByteArray()));
    Decoder decoder =
        new ProtobufDecoder(base64.encodeToString(file.toByteArray()), imports, settings);
    byte[] value = Protos.encode(SCHEMA, "Plain", "layout:LAYOUT_HEAP x:2 root:" + HEAP, COMMON);
    assertThat(resultOf(value, decoder.unframed(Slice.EMPTY, ""))).contains("blueWins");
  }

  @Test
  void aCaseWhoseNameMayChangeTheQuestionIsRejected() {
    assertThat(resultOf("Cases", "heap_list{nodes:1} node:1"))
        .contains("invalid_field", "heap_list");
    assertThat(resultOf("Cases", "list{nodes:[1,2,3]} node:1 y_index:2"))
        .contains("invalid_field", "y_index");
  }

  @Test
  void suchACaseIsRejectedWhenItIsKeptToo() {
    settings = settings("", false, "y");
    assertThat(resultOf("Cases", "list{nodes:1} node:1 y_index:2"))
        .contains("invalid_field")
        .doesNotContain("kept");
  }

  @Test
  void aQueryBesideAnArrayIsNotDropped() {
    String value = "game_query{root:[1,2,3] x:2}";
    assertThat(resultOf("Both", value)).contains("malformed", "set query.path");
    settings = settings("/gameQuery", false);
    assertThat(resultOf("Both", value)).contains("blueWins");
  }

  @Test
  void proto2HasItsOwnDefaultsAndGroupsAreSkipped() {
    String group = "2b30012c";
    byte[] value = concat(Protos.encode(OLD, "Old", "x:2 root:" + HEAP), hex(group));
    Decoder decoder = new ProtobufDecoder(OLD, List.of(), settings).unframed(Slice.EMPTY, "");
    assertThat(resultOf(value, decoder)).isEqualTo(resultOf("Heap", "x:2 root:" + HEAP));
  }

  @Test
  void keptFieldsKeepTheirDefaultsAndDoNotChangeTheQuestion() {
    settings = settings("", true, "user", "tags", "trace", "root", "n", "y");
    String query = "root:[1,0,2,3] x:2 ";
    String answer = resultOf("Plain", query + "user{name:'ada'} tags{key:'k' value:0.5}");
    assertThat(answer)
        .contains("\"blueWins\":", "\"root\":[1,0,2,3]", "\"user\":{\"name\":\"ada\"}")
        .contains("\"tags\":{\"k\":0.5}", "\"trace\":0");
    assertThat(resultOf("Plain", query + "trace_id:18446744073709551615"))
        .contains("\"trace\":18446744073709551615");
  }

  @Test
  void strictRejectsOnlyTheUnknownFieldsThatAreSet() {
    settings = settings("", true);
    assertThat(resultOf("Plain", "root:[1,2,3] x:2")).contains("blueWins");
    assertThat(resultOf("Plain", "root:[1,2,3] x:2 trace_id:1")).contains("trace_id", "unknown");
    assertThat(resultOfHex("Plain", "1203010203 2002 f80101")).contains("field 31", "unknown");
  }

  @Test
  void strictRejectsAnEnumThatIsNearlyTheLayoutEvenAtItsDefault() {
    settings = settings("", true);
    assertThat(resultOf("Slip", "root:[1,2,3] x:2")).contains("lay_out", "did you mean layout?");
  }

  @Test
  void thePathLeadsThroughMessagesStringsAndStructs() {
    String answer = resultOfJson("{'root':[1,2,3],'x':2}");
    String after = "after{root:[1,2,3] x:2}";
    assertThat(resultOf("Event", after)).contains("set query.path (--query-path) to /after");
    settings = settings("/after", false);
    assertThat(resultOf("Event", after)).isEqualTo(answer);
    settings = settings("/text", false);
    assertThat(resultOf("Event", "text:'[1,2,3] 3 2'")).isEqualTo(answer);
    settings = settings("/data", false);
    String struct =
        """
        data{fields{key:'x' value{number_value:2}} fields{key:'y' value{null_value:NULL_VALUE}}
          fields{key:'root' value{list_value{values:[{number_value:1},{number_value:2},{number_value:3}]}}}}
        """;
    assertThat(resultOf("Event", struct)).isEqualTo(answer);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          fields in any order        | Plain  | 2002 1203010203
          a list in pieces           | Plain  | 120101 2002 1002 1200 1003
          the last value counts      | Plain  | 2001 1203010203 2002
          defaults on the wire       | Plain  | 0a00 1203010203 1800 2002 2800 3000 3a00 4000
          a type without its import  | Plain  | 1203010203 2002 6a0308e80f
          a oneof's last field       | Union  | 1a0178 22020801 22020802 22020803 3d02000000
          a wrapper's last value     | Union  | 220408070801 22020802 22020803 3d02000000
          a message in pieces        | Nested | 0a06080112020802 1002 0a041a020803
          """)
  void everyEncodingOfAQueryIsRead(String what, String message, String bytes) {
    assertThat(resultOfHex(message, bytes)).as(what).isEqualTo(resultOfJson("[1,2,3] 3 2"));
  }

  @ParameterizedTest
  @CsvSource({
    "120501, cut off",
    "1203010283 2002, cut off",
    "1203010203 2002 2a0103, has another type",
    "0a01ff 1203010203 2002, not UTF-8",
    "1203010203 2002 00, invalid tag",
    "1203010203 2002 7f, wire type"
  })
  void brokenBytesAreNamed(String bytes, String words) {
    assertThat(resultOfHex("Plain", bytes)).contains("malformed", words);
  }

  @Test
  void aFrameNamesItsMessageByIndexesOrByName() {
    byte[] inner = Protos.encode(SCHEMA, "Event.Inner", "root:[1,2,3] x:2", COMMON);
    byte[] plain = Protos.encode(SCHEMA, "Plain", "root:[1,2,3] x:2", COMMON);
    String answer = resultOfJson("[1,2,3] 3 2");
    assertThat(resultOfFramed("00", plain)).isEqualTo(answer);
    assertThat(resultOfFramed("0200", plain)).isEqualTo(answer);
    assertThat(resultOfFramed("070a05506c61696e", plain)).isEqualTo(answer);
    assertThat(resultOfFramed("040e00", inner)).isEqualTo(answer);
    assertThat(resultOfFramed("027e", plain)).contains("lead to no message");
    assertThat(resultOfFramed("", plain)).contains("lead to no message");
  }

  @Test
  void aDeadLetterHasTheFrameTheOtherFieldsAndOnlyTheRejectedQueries() {
    String text = "table:'t' %s games{id:'bad' x:1} layout:LAYOUT_HEAP";
    byte[] frame = concat(RegistryFrame.of(7), hex("0210"));
    byte[] value = Protos.encode(SCHEMA, "Round", text.formatted("games{root:1 x:1}"), COMMON);
    var batch = Answers.batch(engine(), Slice.of(concat(frame, value)), decoder());
    assertThat(batch.rejected())
        .isEqualTo(concat(frame, Protos.encode(SCHEMA, "Round", text.formatted(""), COMMON)));
  }

  @Test
  void aBrokenQueryCostsOnlyItsOwnPlaceInABatch() {
    assertThat(resultOfHex("Round", "12021205 12051201012001"))
        .containsSubsequence("cut off", "blueWins");
  }

  @Test
  void nestingIsLimitedWithoutRecursion() {
    assertThat(resultOf(chainOf(9_001), unframed("Nested"))).contains("\"n\":9001");
    assertThat(resultOf(chainOf(10_001), unframed("Nested"))).contains("too_large");
  }

  @Test
  void aHugeListInPiecesIsRefused() {
    assertThat(resultOfHex("Plain", "10012002".repeat(1_100_000))).contains("too_large", "pieces");
  }

  @Test
  void aLargeListIsReadWhole() {
    String nodes = IntStream.rangeClosed(1, 5001).boxed().toList().toString();
    assertThat(resultOf("Plain", "x:77 root:" + nodes)).isEqualTo(resultOfJson(nodes + " 5001 77"));
  }

  @ParameterizedTest
  @CsvSource({"message {, cannot be parsed", "'edition = \"2023\";', edition"})
  void aSchemaThatCannotBeParsedSaysWhy(String schema, String words) {
    assertThatThrownBy(() -> new ProtobufDecoder(schema, List.of(), settings))
        .hasMessageContaining(words);
  }

  @Test
  void changedBytesNeverCauseAnInternalError() {
    Random random = new Random(1);
    List<byte[]> seeds = ProtobufFuzzer.seeds();
    for (int round = 0; round < 20_000; round++) {
      byte[] input = seeds.get(round % seeds.size()).clone();
      for (int changes = random.nextInt(3); changes >= 0; changes--) {
        input[random.nextInt(input.length)] = (byte) random.nextInt(round % 2 == 0 ? 40 : 256);
      }
      ProtobufFuzzer.fuzzerTestOneInput(input);
    }
  }

  /** Returns a Nested whose tree is one line of nodes. */
  private static byte[] chainOf(int nodes) {
    ByteString node = ByteString.EMPTY;
    for (int value = nodes; value > 0; value--) {
      node = message(1, value, value == nodes ? 9 : 2, node);
    }
    return message(2, 1, 1, node).toByteArray();
  }

  private static ByteString message(int numberField, int number, int bytesField, ByteString bytes) {
    return UnknownFieldSet.newBuilder()
        .mergeVarintField(numberField, number)
        .mergeLengthDelimitedField(bytesField, bytes)
        .build()
        .toByteString();
  }

  /** Lists of any length end anywhere in a word, and their numbers take one to ten bytes. */
  @Property(seed = "1", tries = 300)
  void aPackedListGivesTheSameResultAsJson(@ForAll long seed) {
    Random random = new Random(seed);
    Board board = Board.random(1 + 2 * random.nextInt(random.nextBoolean() ? 20 : 700), random);
    String classic = "root:" + board.root().replace("null", "0") + " x:1";
    assertThat(resultOf("Plain", classic)).endsWith(board.answer(1));

    // The moves are in zigzag code. An illegal one is named in the result, so it is compared too.
    int bits = 1 + random.nextInt(31);
    List<Integer> labels =
        random
            .ints(1 + random.nextInt(600))
            .map(label -> random.nextInt(30) == 0 ? label >> 28 : label >>> -bits)
            .distinct()
            .boxed()
            .toList();
    List<Integer> moves = labels.subList(0, Math.min(labels.size(), random.nextInt(1, 12)));
    assertThat(resultOf("Plain", "root:%s moves:%s rules:'open'".formatted(labels, moves)))
        .isEqualTo(resultOfJson("{'root':%s,'moves':%s,'rules':'open'}".formatted(labels, moves)));
  }

  private String resultOf(String message, String text) {
    return resultOf(Protos.encode(SCHEMA, message, text, COMMON), unframed(message));
  }

  private String resultOfHex(String message, String bytes) {
    return resultOf(hex(bytes), unframed(message));
  }

  private String resultOfFramed(String afterId, byte[] message) {
    return resultOf(concat(concat(RegistryFrame.of(7), hex(afterId)), message), decoder());
  }

  private String resultOfJson(String json) {
    return resultOf(Slice.of(json.replace('\'', '"')).toArray(), PlainDecoder.INSTANCE);
  }

  /** The value lies inside a larger array, as it does in a fetched batch. */
  private String resultOf(byte[] value, Decoder decoder) {
    byte[] around = concat(concat(hex("ffff"), value), hex("2001"));
    return Answers.result(engine(), Slice.of(around).skip(2).limit(value.length), decoder);
  }

  private Decoder unframed(String message) {
    return message.equals("Event.Inner")
        ? decoder().unframed(Slice.of(hex("040e00")), "")
        : decoder().unframed(Slice.EMPTY, message);
  }

  private Decoder decoder() {
    return new ProtobufDecoder(SCHEMA, List.of(COMMON), settings);
  }

  private Engine engine() {
    return Answers.engine(settings);
  }

  private static byte[] hex(String digits) {
    return HexFormat.of().parseHex(digits.replace(" ", ""));
  }

  static byte[] concat(byte[] first, byte[] second) {
    return new ByteBuilder().add(first).add(second).toArray();
  }
}
