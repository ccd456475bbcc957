package io.treegame.query.avro;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.treegame.query.QuerySettings;
import io.treegame.query.QuerySolver;
import io.treegame.query.outcome.Answer;
import io.treegame.query.outcome.ErrorCode;
import io.treegame.query.outcome.Outcome;
import io.treegame.query.parsed.InvalidQueryException;
import io.treegame.query.parsed.Transcoded;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.json.JsonMapper;

/** Schemas and JSON are written with single quotes here, to keep them readable. */
class AvroQueriesTest {
  private static final String FRAME = "0000000107";
  private static final int LIMIT = 1 << 20;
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
  private static final String MIXED_QUERY =
      "{'ID':'é\\n','Tree':[1,null,2,3],'x':1,'layout':'level','scores':false";

  @Test
  void aQueryIsReadByFieldNameAndOtherFieldsAreLeftOut() throws IOException {
    Transcoded query = transcode(reader(MIXED, ""), encode(MIXED, MIXED_VALUE));

    assertThat(json(query)).isEqualTo(MIXED_QUERY + "}");
    assertThat(solve(query))
        .isInstanceOfSatisfying(
            Answer.class,
            answer -> {
              assertThat(answer.id().text()).isEqualTo("é\n");
              assertThat(answer.blue()).isEqualTo(2);
            });
  }

  @Test
  void strictSeesEveryFieldAndKeepSeesItsOwn() throws IOException {
    byte[] bytes = encode(MIXED, MIXED_VALUE);
    AvroQueries strict = AvroQueries.forWriter(quoted(MIXED), List.of(), "", true, List.of());
    AvroQueries keep = AvroQueries.forWriter(quoted(MIXED), List.of(), "", false, List.of("note"));

    assertThat(json(transcode(strict, bytes)))
        .isEqualTo(
            MIXED_QUERY
                + ",'tags':{'a':[1.5]},'hash':'//4=','note':'hi','weight':0.1,"
                + "'origin':{'host':'h','up':true,'none':null}}");
    assertThat(json(transcode(keep, bytes))).isEqualTo(MIXED_QUERY + ",'note':'hi'}");
  }

  @Test
  void numbersThatJsonLacksBecomeNullOrStrings() {
    byte[] bytes = framed("06 0000c07f 0000807f 000080ff 00");

    assertThat(json(transcode(reader(array("'float'"), ""), bytes)))
        .isEqualTo("[null,'Infinity','-Infinity']");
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
    AvroQueries reader = reader(record("Query", "root", NODE, "x", "'int'"), "");

    assertThat(solve(transcode(reader, out.toByteArray())))
        .isInstanceOfSatisfying(
            Answer.class, answer -> assertThat(answer.blue()).isEqualTo(nodes - 1));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          /after | {'after':{'root':[2],'x':2}}
          ``     | {'before':{'root':[1],'x':1},'after':{'root':[2],'x':2},'headers':[{'k':3}]}
          /data  | {'before':{'root':[1],'x':1},'after':{'root':[2],'x':2},'headers':[{'k':3}]}
          """)
  void anEnvelopeIsCutDownOnlyIfThePathFitsIt(String path, String expected) throws IOException {
    String headers = array(record("Header", "k", "'int'"));
    String envelope =
        record("Envelope", "before", QUERY, "after", "['null','Query']", "headers", headers);
    String value =
        "{'before':{'root':[1],'x':1},'after':{'Query':{'root':[2],'x':2}},'headers':[{'k':3}]}";

    assertThat(json(transcode(reader(envelope, path), encode(envelope, value))))
        .isEqualTo(expected);
  }

  @Test
  void aSchemaMayReferToOthersAndBeAUnion() {
    List<String> references = List.of(quoted(QUERY), quoted(record("B", "q", array("'Query'"))));
    AvroQueries reader =
        AvroQueries.forWriter(quoted("['Query','B']"), references, "", false, List.of());

    assertThat(json(transcode(reader, framed("00 020200 02")))).isEqualTo("{'root':[1],'x':1}");
    assertThat(json(transcode(reader, framed("02 02 020200 02 00"))))
        .isEqualTo("[{'root':[1],'x':1}]");
  }

  @Test
  void aBatchIsSplicedAcrossBlocks() throws IOException {
    // The first block has a negative count and a size, and the second has a plain count.
    byte[] bytes = framed("0273 02 0310 02020002 02040004 02 02060006 00 0e");
    Transcoded batch = transcode(reader(BATCH, ""), bytes);

    assertThat(json(batch)).isEqualTo("[{'root':[1],'x':1},{'root':[2],'x':2},{'root':[3],'x':3}]");
    String rest = "{'sender':'s','at':7,'queries':{'array':[%s]}}";
    assertThat(batch.withOnly(BitSet.valueOf(new long[] {0b110})))
        .isEqualTo(encode(BATCH, rest.formatted("{'root':[2],'x':2},{'root':[3],'x':3}")));
    assertThat(batch.withOnly(new BitSet())).isEqualTo(encode(BATCH, rest.formatted("")));
  }

  @Test
  void aTopLevelArrayIsABatch() throws IOException {
    String schema = array(QUERY);
    byte[] bytes = encode(schema, "[{'root':[1],'x':1},{'root':[2],'x':2}]");

    assertThat(transcode(reader(schema, ""), bytes).withOnly(BitSet.valueOf(new long[] {1})))
        .isEqualTo(encode(schema, "[{'root':[1],'x':1}]"));
  }

  @Test
  void thePathPicksTheBatchAndAppliesToEachItem() throws IOException {
    String rows = array(record("Row", "op", "'string'", "after", "'Query'"));
    String schema = record("Rows", "samples", array(QUERY), "rows", rows);
    byte[] bytes = encode(schema, "{'samples':[],'rows':[{'op':'c','after':{'root':[1],'x':1}}]}");

    assertThat(json(transcode(reader(schema, "/after"), bytes)))
        .isEqualTo("[{'after':{'root':[1],'x':1}}]");
  }

  @Test
  void anAbsentArrayIsNotAnEmptyBatch() {
    assertThat(json(transcode(reader(BATCH, ""), framed("00 00 0e"))))
        .isEqualTo("{'queries':null}");
  }

  @Test
  void twoArraysOfQueriesAreRefused() {
    AvroQueries reader = reader(record("Two", "a", array(QUERY), "b", array("'Query'")), "");

    assertRejected(() -> transcode(reader, framed("0000")), ErrorCode.MALFORMED, "'a' and 'b'");
  }

  @Test
  void trailingNulsAreIgnored() {
    assertThat(json(transcode(reader(QUERY, ""), framed("020200 02 000000"))))
        .isEqualTo("{'root':[1],'x':1}");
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
          {'type':'map','values':'int'}                | 017e                   | a length of 63
          """)
  void brokenDataIsMalformed(String schema, String hex, String message) {
    assertRejected(() -> transcode(reader(schema, ""), framed(hex)), ErrorCode.MALFORMED, message);
  }

  @Test
  void aSchemaThatDoublesWithoutBytesIsStopped() {
    String doubling = record("R0");
    for (int level = 1; level <= 60; level++) {
      doubling = record("R" + level, "a", doubling, "b", "'R" + (level - 1) + "'");
    }
    AvroQueries reader = reader(record("Query", "root", "'null'", "extra", doubling), "");

    assertRejected(() -> transcode(reader, framed("")), ErrorCode.MALFORMED, "more values");
  }

  @Test
  void anEndlessSchemaIsTooDeep() {
    AvroQueries reader = reader(record("Loop", "next", "'Loop'"), "");

    assertRejected(() -> transcode(reader, framed("")), ErrorCode.TOO_LARGE, "10,000 levels");
  }

  @Test
  void theJsonMayBeExactlyAsLargeAsTheLimit() {
    AvroQueries reader = reader(QUERY, "");
    byte[] bytes = framed("020200 02");

    assertThat(reader.transcode(bytes, 0, bytes.length, 18).json()).hasSize(18);
    assertRejected(
        () -> reader.transcode(bytes, 0, bytes.length, 17), ErrorCode.TOO_LARGE, "17 bytes");
  }

  @Test
  void aBadSchemaIsMalformed() {
    String deep = "{'type':'array','items':".repeat(50_000) + "'int'" + "}".repeat(50_000);
    for (String schema : List.of("", "{", "7", "'Unknown'", array("'Unknown'"), deep)) {
      assertRejected(() -> reader(schema, ""), ErrorCode.MALFORMED, "schema cannot be parsed");
    }
  }

  @Test
  void aDamagedRecordGivesJsonOrARejection() throws IOException {
    String schema = array(MIXED);
    byte[] good = encode(schema, "[" + MIXED_VALUE + "," + MIXED_VALUE + "]");
    Random random = new Random(1);
    List<Boolean> accepted = new ArrayList<>();
    for (boolean strict : List.of(false, true)) {
      AvroQueries reader = AvroQueries.forWriter(quoted(schema), List.of(), "", strict, List.of());
      for (int i = 0; i < 5_000; i++) {
        byte[] bytes = Arrays.copyOf(good, i % 4 == 0 ? random.nextInt(good.length) : good.length);
        for (int flips = 1 + random.nextInt(3); flips > 0 && bytes.length > 0; flips--) {
          bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
        }
        try {
          Transcoded batch = transcode(reader, bytes);
          BitSet all = new BitSet();
          all.set(0, JsonMapper.shared().readTree(batch.json()).size());
          assertThat(transcode(reader, batch.withOnly(all)).json()).isEqualTo(batch.json());
          accepted.add(true);
        } catch (InvalidQueryException rejected) {
          assertThat(rejected.reason).contains("Avro");
          accepted.add(false);
        }
      }
    }
    assertThat(accepted).contains(true, false);
  }

  private static void assertRejected(ThrowingCallable call, ErrorCode code, String message) {
    assertThatExceptionOfType(InvalidQueryException.class)
        .isThrownBy(call)
        .withMessageContaining(message)
        .satisfies(rejected -> assertThat(rejected.code).isEqualTo(code));
  }

  private static AvroQueries reader(String schema, String path) {
    return AvroQueries.forWriter(quoted(schema), List.of(), path, false, List.of());
  }

  /** Puts the record between other bytes, which must not be read. */
  private static Transcoded transcode(AvroQueries reader, byte[] record) {
    byte[] padded = new byte[record.length + 20];
    Arrays.fill(padded, (byte) 2);
    System.arraycopy(record, 0, padded, 3, record.length);
    return reader.transcode(padded, 3, 3 + record.length, LIMIT);
  }

  private static Outcome solve(Transcoded query) {
    QuerySolver solver = new QuerySolver(QuerySettings.DEFAULT, Throwable::printStackTrace);
    return solver.solve(query.json(), 0, query.json().length);
  }

  private static String json(Transcoded transcoded) {
    return new String(transcoded.json(), UTF_8).replace('"', '\'');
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
