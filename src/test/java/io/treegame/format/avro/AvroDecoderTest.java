package io.treegame.format.avro;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.treegame.format.Answers;
import io.treegame.format.Engine;
import io.treegame.format.SolvedBatch;
import io.treegame.format.spi.Decoder;
import io.treegame.output.Slice;
import io.treegame.query.ErrorCode;
import io.treegame.query.QuerySettings;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Schemas and JSON are written with single quotes here, to keep them readable. */
class AvroDecoderTest {
  private static final String FRAME = "0000000107";
  private static final String QUERY = record("Query", "root", array("'int'"), "x", "'long'");
  private static final String BATCH =
      record(
          "Batch", "sender", "'string'", "queries", "['null'," + array(QUERY) + "]", "at", "'int'");
  private static final String NODE =
      record("Node", "val", "'int'", "left", "['null','Node']", "right", "['null','Node']");
  private static final String MIXED =
      record(
          "Mixed",
          "ID",
          "['null','long','string']",
          "Tree",
          array("['null','long']"),
          "x",
          "['int','string']",
          "layout",
          "{'type':'enum','name':'Layout','symbols':['heap','level']}",
          "scores",
          "'boolean'",
          "tags",
          "{'type':'map','values':" + array("'double'") + "}",
          "hash",
          "{'type':'fixed','name':'Hash','size':2}",
          "note",
          "'bytes'",
          "weight",
          "'float'",
          "origin",
          record("Origin", "host", "'string'", "up", "'boolean'", "none", "'null'"));
  private static final String MIXED_VALUE =
      """
      {'ID':{'string':'é\\n'},'Tree':[{'long':1},null,{'long':2},{'long':3}],'x':{'int':1},
       'layout':'level','scores':false,'tags':{'a':[1.5]},'hash':'ÿþ','note':'hi','weight':0.1,
       'origin':{'host':'h','up':true,'none':null}}\
      """;
  private static final String DECIMAL = "{'type':'bytes','logicalType':'decimal','precision':9}";
  private static final String LOGICAL =
      record(
          "Logical",
          "id",
          "['null'," + DECIMAL + ",{'type':'fixed','name':'U','size':16,'logicalType':'uuid'}]",
          "root",
          array("['null','int'," + DECIMAL + ",'string']"),
          "x",
          "{'type':'fixed','name':'D','size':1,'logicalType':'decimal','precision':2}",
          "price",
          "{'type':'bytes','logicalType':'big-decimal'}");
  private static final String LAID_OUT =
      record(
          "LaidOut",
          "rules",
          "['null','string']",
          "queries",
          array(
              record(
                  "Own",
                  "root",
                  array("['null','int']"),
                  "x",
                  "'int'",
                  "layout",
                  "['null','string']")),
          "layout",
          "['null','string']");

  /** For the fuzzer. */
  static final List<String> SCHEMAS =
      List.of(
          QUERY,
          BATCH,
          array(MIXED),
          LOGICAL,
          LAID_OUT,
          record("Nested", "root", NODE, "moves", array("'long'")),
          record("Event", "after", "['null','string'," + QUERY + "]"));

  @Test
  void aQueryIsReadByFieldName() throws IOException {
    assertThat(result(MIXED, QuerySettings.DEFAULT, encode(MIXED, MIXED_VALUE)))
        .isEqualTo("{'id':'é\\u000a','n':3,'x':1,'y':2,'red':1,'blue':2,'blueWins':true}");
  }

  @Test
  void strictSeesEveryFieldAndKeepSeesItsOwn() throws IOException {
    byte[] bytes = encode(MIXED, MIXED_VALUE);
    assertThat(result(MIXED, Answers.settings("", true), bytes))
        .contains("'tags' is an unknown field");
    assertThat(
            result(
                MIXED,
                Answers.settings("", true, "tags", "hash", "note", "weight", "origin"),
                bytes))
        .endsWith(
            "'kept':{'tags':{'a':[1.5]},'hash':'//4=','note':'hi','weight':0.1,"
                + "'origin':{'host':'h','up':true,'none':null}}}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'type':'array','items':'float'} | 06 0000c07f 0000807f 000080ff 00 | [null,'Infinity','-Infinity']
          {'type':'bytes','logicalType':'decimal','precision':9,'scale':2} | 04 cfc7 | -123.45
          {'type':'bytes','logicalType':'decimal','precision':9,'scale':8} | 02 01 | 0.00000001
          {'type':'bytes','logicalType':'decimal'} | 02 33 | 51
          {'type':'bytes','logicalType':'big-decimal'} | 06 02 33 02 | 5.1
          {'type':'string','logicalType':'uuid'} | 02 61 | 'a'
          {'type':'fixed','name':'F','size':12,'logicalType':'duration'} | 01000000 02000000 03000000 | 'P1M2DT0.003S'
          {'type':'long','logicalType':'timestamp-millis'} | 0e | 7
          """)
  void aKeptValueIsWhatItsTypeMeans(String type, String hex, String json) {
    String schema = record("Query", "root", array("'int'"), "x", "'int'", "user", type);
    assertThat(result(schema, Answers.settings("", false, "user"), framed("020200 02" + hex)))
        .endsWith("'blueWins':false,'kept':{'user':" + json + "}}");
  }

  @Test
  void aDecimalIsANumberAndAUuidIsItsText() {
    // The bytes 33 and 37 are the characters 3 and 7, but as decimals they are 51 and 55.
    String tree = "06 0202 040202 0206 00";
    assertThat(result(LOGICAL, QuerySettings.DEFAULT, framed("020237" + tree + "33 00")))
        .contains("'id':55,", "x is 51, but the nodes are 1 to 3");
    assertThat(
            result(
                LOGICAL,
                QuerySettings.DEFAULT,
                framed("04 123e4567e89b12d3a456426614174000" + tree + "02 00")))
        .startsWith("{'id':'123e4567-e89b-12d3-a456-426614174000','n':3,'x':2,'y':1,");
  }

  /** The tree is legal only as a heap, and has an even size. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          layout | open | heap  |       | [{'n':4,'x':1,'y':2,
          layout | open |       | heap  | [{'n':4,'x':1,'y':2,
          layout | open | heap  | level | [{'source':'test:1#0','error':{'code':'orphan_node'
          layout |      | heap  |       | [{'source':'test:1#0','error':{'code':'even_n'
          layout | opne | heap  |       | {'source':'test:1','error':{'code':'invalid_field'
          layuot | open | heap  |       | {'source':'test:1','error':{'code':'invalid_field'
          """)
  void layoutAndRulesBesideABatchAreItsDefaults(
      String name, String rules, String layout, String own, String result) throws IOException {
    UnaryOperator<String> union = word -> word == null ? "null" : "{'string':'" + word + "'}";
    String query =
        "{'root':[{'int':1},null,{'int':2},null,null,{'int':3},{'int':4}],'x':1,'layout':"
            + union.apply(own)
            + "}";
    String value =
        "{'rules':%s,'queries':[%s],'layout':%s}"
            .formatted(union.apply(rules), query, union.apply(layout));
    int last = LAID_OUT.lastIndexOf("layout");
    String schema = LAID_OUT.substring(0, last) + name + LAID_OUT.substring(last + name.length());
    assertThat(result(schema, QuerySettings.DEFAULT, encode(LAID_OUT, value))).startsWith(result);
  }

  @Test
  void aBatchIsNoEnvelopeWhateverItsFieldsAreCalled() throws IOException {
    String query = record("Query", "root", array("['null','int']"), "x", "'int'");
    String schema =
        record("Batch", "schema", "'string'", "layout", "'string'", "payload", array(query));
    String root = "[{'int':1},null,{'int':2},null,null,{'int':3}]";
    String value = "{'schema':'v1','layout':'heap','payload':[{'root':" + root + ",'x':1}]}";
    assertThat(result(schema, QuerySettings.DEFAULT, encode(schema, value))).startsWith("[{'n':3,");
  }

  @ParameterizedTest
  @CsvSource({"float, 1099511627776", "double, 4611686018427387904", "double, 12345678"})
  void aWholeNumberInAFloatKeepsAllItsDigits(String type, String number) throws IOException {
    String real = "'" + type + "'";
    String schema =
        record("Query", "id", real, "root", array(real), "x", real, "rules", "'string'");
    String value = "{'id':N,'root':[N],'x':N,'rules':'open'}".replace("N", number + ".0");
    assertThat(result(schema, QuerySettings.DEFAULT, encode(schema, value)))
        .startsWith("{'id':N,'n':1,'x':N,".replace("N", number));
  }

  @Test
  void aDecimalWhoseScaleIsNoIntegerIsNotGuessed() {
    String decimal = DECIMAL.replace("}", ",'scale':'1'}");
    assertRejected(
        record("Query", "root", array("'int'"), "x", decimal), "020200 020a", "malformed", "scale");
  }

  @Test
  void aTreeOfNestedNodesMayBeThousandsDeep() throws IOException {
    int nodes = 9_001;
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(framed(""));
    Encoder encoder = EncoderFactory.get().directBinaryEncoder(out, null);
    for (int value = 1; value <= nodes; value++) {
      encoder.writeInt(value);
      encoder.writeIndex(0);
      encoder.writeIndex(value < nodes ? 1 : 0);
    }
    encoder.writeInt(1);
    assertThat(
            result(
                record("Query", "root", NODE, "x", "'int'"),
                QuerySettings.DEFAULT,
                out.toByteArray()))
        .contains("'blue':" + (nodes - 1));
  }

  @ParameterizedTest
  @CsvSource({"/after, x':2", "'', to /before or /after", "/data, no query at /data"})
  void anEnvelopeIsOpenedByThePath(String path, String expected) throws IOException {
    String headers = array(record("Header", "k", "'int'"));
    String envelope =
        record("Envelope", "before", QUERY, "after", "['null','Query']", "headers", headers);
    String value =
        "{'before':{'root':[1],'x':1},'after':{'Query':{'root':[1,2,3],'x':2}},'headers':[{'k':3}]}";
    assertThat(result(envelope, Answers.settings(path, false), encode(envelope, value)))
        .contains(expected);
  }

  @Test
  void aSchemaMayReferToOthersAndBeAUnion() {
    List<String> references = List.of(quoted(QUERY), quoted(record("B", "q", array("'Query'"))));
    Decoder decoder = new AvroDecoder(quoted("['Query','B']"), references, QuerySettings.DEFAULT);
    Engine engine = Answers.engine(QuerySettings.DEFAULT);
    String answer = Answers.json("[1] 1 1");
    assertThat(Answers.result(engine, padded(framed("00 020200 02")), decoder)).isEqualTo(answer);
    assertThat(Answers.result(engine, padded(framed("02 02 020200 02 00")), decoder))
        .isEqualTo("[" + answer + "]");
  }

  @Test
  void aBatchIsSplicedAcrossBlocks() throws IOException {
    // The first block has a negative count and a size, and the second has a plain count.
    SolvedBatch batch = batch(BATCH, framed("0273 02 0310 02020002 02040004 02 02060006 00 0e"));
    assertThat(batch.outcomes()).hasSize(3);
    assertThat(batch.rejected())
        .isEqualTo(
            encode(
                BATCH,
                "{'sender':'s','at':7,'queries':{'array':[{'root':[2],'x':2},{'root':[3],'x':3}]}}"));
  }

  @Test
  void aWrongBlockSizeDoesNotBreakTheDeadLetterOfABatch() {
    // The first tree claims 10 bytes. So many follow in the batch, but not in its dead letter.
    byte[] letter = batch(array(QUERY), framed("06 0114040004 02020002 02020002 00")).rejected();
    assertThat(result(array(QUERY), QuerySettings.DEFAULT, letter))
        .startsWith("[")
        .contains("value_out_of_range");
  }

  @Test
  void aTreeMayComeInSeveralBlocks() {
    assertThat(result(QUERY, QuerySettings.DEFAULT, framed("0202 0304 0406 00 04")))
        .contains("'n':3,'x':2,'y':1,");
  }

  @Test
  void aTreeOfAnyGapsAndNumbersIsTheSameAsInJson() throws IOException {
    String items = array("['null','long']");
    String schema =
        record("Open", "root", items, "x", "'long'", "rules", "'string'", "scores", "'boolean'");
    Random random = new Random(1);
    for (int round = 0; round < 400; round++) {
      List<Long> root = randomTree(random, round % 100 == 0 ? 3000 : 1 + random.nextInt(40));
      List<Long> labels = root.stream().filter(Objects::nonNull).toList();
      String query =
          "{'root':%s,'x':"
              + labels.get(random.nextInt(labels.size()))
              + ",'rules':'open','scores':true}";
      String union = root.toString().replaceAll("-?\\d+", "{'long':$0}");
      assertThat(result(schema, QuerySettings.DEFAULT, encode(schema, query.formatted(union))))
          .contains("'scores'")
          .isEqualTo(Answers.json(quoted(query.formatted(root))).replace('"', '\''));
    }
  }

  /** The numbers have every length and both signs, and the gaps come in runs. */
  private static List<Long> randomTree(Random random, int nodes) {
    List<Long> root = new ArrayList<>();
    Set<Long> labels = new HashSet<>();
    for (int places = 1; labels.size() < nodes; ) {
      long label = random.nextLong(1L << random.nextInt(36)) * (random.nextInt(20) == 0 ? -1 : 1);
      if (labels.add(label)) {
        int gaps = random.nextInt(4) == 0 ? random.nextInt(Math.min(places, 12)) : 0;
        root.addAll(Collections.nCopies(gaps, null));
        root.add(label);
        places += 1 - gaps;
      }
    }
    return root;
  }

  @Test
  void aTopLevelArrayIsABatch() throws IOException {
    String schema = array(QUERY);
    assertThat(batch(schema, encode(schema, "[{'root':[1],'x':1},{'root':[2],'x':2}]")).rejected())
        .isEqualTo(encode(schema, "[{'root':[2],'x':2}]"));
  }

  @Test
  void thePathPicksTheBatchAndAppliesToEachItem() throws IOException {
    String rows = array(record("Row", "op", "'string'", "after", "'Query'"));
    String schema = record("Rows", "samples", array(QUERY), "rows", rows);
    byte[] bytes = encode(schema, "{'samples':[],'rows':[{'op':'c','after':{'root':[1],'x':1}}]}");
    assertThat(result(schema, Answers.settings("/after", false), bytes)).startsWith("[{'n':1,");
  }

  @Test
  void anAbsentArrayIsNotAnEmptyBatch() {
    assertRejected(BATCH, "00 00 0e", "missing_field", "root is missing");
  }

  @Test
  void twoArraysOfQueriesAreRefused() {
    assertRejected(
        record("Two", "a", array(QUERY), "b", array("'Query'")),
        "0000",
        "malformed",
        "'a' and 'b'");
  }

  @Test
  void trailingNulsAreIgnored() {
    assertThat(result(QUERY, QuerySettings.DEFAULT, framed("020200 02 000000")))
        .startsWith("{'n':1,");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'string'                                     | feffffff0f             | a length of 2147483647
          'bytes'                                      | 01                     | negative
          'string'                                     | 02ff                   | not UTF-8
          'boolean'                                    | 02                     | neither 0 nor 1
          'long'                                       | ffffffffffffffffffff01 | too many bytes
          'long'                                       | ff                     | cut off
          'double'                                     | 0000                   | cut off
          'int'                                        | 020001                 | left over
          ['null','int']                               | 04                     | union index 2
          {'type':'enum','name':'E','symbols':['a']}   | 01                     | enum index -1
          {'type':'fixed','name':'F','size':999999999} | 00                     | cut off
          {'type':'array','items':'null'}              | 808080808080808020     | a count of 1152921
          {'type':'array','items':'null'}              | ffffffffffffffffff01   | a count of -9223372
          {'type':'map','values':'int'}                | 027e                   | a length of 63
          """)
  void brokenDataIsMalformed(String schema, String hex, String message) {
    assertRejected(schema, hex, "malformed", message);
  }

  @Test
  void aSchemaThatDoublesWithoutBytesIsStopped() {
    String doubling = record("R0");
    for (int level = 1; level <= 60; level++) {
      doubling = record("R" + level, "a", doubling, "b", "'R" + (level - 1) + "'");
    }
    assertRejected(
        record("Query", "root", "'null'", "extra", doubling), "", "malformed", "more values");
  }

  @Test
  void anEndlessSchemaIsTooDeep() {
    assertRejected(record("Loop", "next", "'Loop'"), "", "too_large", "10,000 levels");
  }

  @Test
  void aBadSchemaIsMalformed() {
    String deep = "{'type':'array','items':".repeat(50_000) + "'int'" + "}".repeat(50_000);
    for (String schema : List.of("", "{", "7", "'Unknown'", array("'Unknown'"), deep)) {
      assertThatThrownBy(() -> decoder(schema, QuerySettings.DEFAULT))
          .hasFieldOrPropertyWithValue("code", ErrorCode.MALFORMED)
          .hasMessageContaining("schema cannot be parsed");
    }
  }

  @Test
  void aDamagedRecordGetsAResult() throws IOException {
    String schema = array(MIXED);
    byte[] good = encode(schema, "[" + MIXED_VALUE + "," + MIXED_VALUE + "]");
    Random random = new Random(1);
    Set<Boolean> accepted = new HashSet<>();
    QuerySettings settings = Answers.settings("", false, "tags", "hash");
    Engine engine = Answers.engine(settings);
    Decoder decoder = decoder(schema, settings);
    for (int i = 0; i < 10_000; i++) {
      byte[] bytes = Arrays.copyOf(good, i % 4 == 0 ? random.nextInt(good.length) : good.length);
      for (int flips = 1 + random.nextInt(3); flips > 0 && bytes.length > 0; flips--) {
        bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
      }
      Answers.assertConsistent(engine, padded(bytes), decoder);
      accepted.add(Answers.result(engine, padded(bytes), decoder).startsWith("["));
    }
    assertThat(accepted).contains(true, false);
  }

  private static void assertRejected(String schema, String hex, String code, String message) {
    assertThat(result(schema, QuerySettings.DEFAULT, framed(hex)))
        .startsWith("{'source':'test:1','error':{'code':'" + code)
        .contains(message);
  }

  static Decoder decoder(String schema, QuerySettings settings) {
    return new AvroDecoder(quoted(schema), List.of(), settings);
  }

  private static String result(String schema, QuerySettings settings, byte[] record) {
    return Answers.result(Answers.engine(settings), padded(record), decoder(schema, settings))
        .replace('"', '\'');
  }

  private static SolvedBatch batch(String schema, byte[] record) {
    return Answers.batch(
        Answers.engine(QuerySettings.DEFAULT),
        padded(record),
        decoder(schema, QuerySettings.DEFAULT));
  }

  /** Puts the record between other bytes, which must not be read. */
  private static Slice padded(byte[] record) {
    byte[] padded = new byte[record.length + 20];
    Arrays.fill(padded, (byte) 2);
    System.arraycopy(record, 0, padded, 3, record.length);
    return new Slice(padded, 3, 3 + record.length);
  }

  /** Turns a value in Avro's JSON encoding into a framed record, with Avro's own writer. */
  private static byte[] encode(String schemaJson, String value) throws IOException {
    Schema schema = new Schema.Parser().parse(quoted(schemaJson));
    Object datum =
        new GenericDatumReader<>(schema)
            .read(null, DecoderFactory.get().jsonDecoder(schema, quoted(value)));
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(framed(""));
    new GenericDatumWriter<>(schema)
        .write(datum, EncoderFactory.get().directBinaryEncoder(out, null));
    return out.toByteArray();
  }

  private static byte[] framed(String hex) {
    return HexFormat.of().parseHex(FRAME + hex.replace(" ", ""));
  }

  private static String record(String name, String... namesAndTypes) {
    List<String> fields = new ArrayList<>();
    for (int i = 0; i < namesAndTypes.length; i += 2) {
      fields.add("{'name':'" + namesAndTypes[i] + "','type':" + namesAndTypes[i + 1] + "}");
    }
    return "{'type':'record','name':'" + name + "','fields':" + fields + "}";
  }

  private static String array(String items) {
    return "{'type':'array','items':" + items + "}";
  }

  private static String quoted(String json) {
    return json.replace('\'', '"');
  }
}
