package io.treegame.stream.process;

import static io.treegame.e2e.Program.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.micrometer.core.instrument.Clock;
import io.treegame.config.Settings;
import io.treegame.config.StreamSettings;
import io.treegame.e2e.Pipeline;
import io.treegame.format.Answers;
import io.treegame.format.PlainDecoder;
import io.treegame.format.json.JsonEncoder;
import io.treegame.format.spi.Decoder;
import io.treegame.format.spi.Encoder;
import io.treegame.output.ByteBuilder;
import io.treegame.output.Slice;
import io.treegame.query.ErrorCode;
import io.treegame.query.Outcome;
import io.treegame.query.QuerySettings;
import io.treegame.query.Rejection;
import io.treegame.query.Source;
import io.treegame.registry.MockRegistry;
import java.io.IOException;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RegistryWireFormatTest {
  private static final String FRAME = "\0\0\0\0\7";
  private static final String GUID = "ffeeddcc-bbaa-9988-7766-554433221100";
  private static final String AVRO =
      """
      {"type":"record","name":"Q","fields":[{"name":"id","type":["null","string"]},
        {"name":"root","type":{"type":"array","items":"int"}},{"name":"x","type":"int"}]}
      """;

  /** It starts with a zero byte, as a frame does. */
  private static final String AVRO_QUERY = "\0\6\2\4\6\0\4";

  @AutoClose private final MockRegistry server = new MockRegistry();
  private final long longAgo = Clock.SYSTEM.monotonicTime() - Duration.ofHours(1).toNanos();
  private final Headers headers = new RecordHeaders();
  private final WireFormats formats;

  RegistryWireFormatTest() throws IOException {
    server.reply("POST /subjects/treegame-results-value", 200, Map.of("id", 258));
    var settings =
        new Settings(Map.of("schema.registry.url", server.url(), "output.format", "json-schema"));
    StreamSettings job = StreamSettings.from(settings, false, false);
    formats =
        new RegistryWireFormats(
            job, "in", PlainDecoder.INSTANCE, job.outputFormat(), Duration.ZERO, Clock.SYSTEM);
  }

  @Test
  void resultsCannotBeEncodedBeforeTheirSchemaIdIsKnown() {
    server.failWith(503, "down");
    assertThat(formats.whyNotReady()).contains("connecting to the schema registry");
    connectUntil(() -> formats.outage().isPresent());
    assertThat(formats.canEncode()).isFalse();
    server.recover();
    connectUntil(() -> formats.whyNotReady().isEmpty());
    assertThat(formats.canEncode()).isTrue();
  }

  @Test
  void jsonSchemaResultsAreJsonBehindOneFrame() {
    connectUntil(formats::canEncode);
    assertThat(encodeWith(formats.newFormat().encoder()))
        .containsExactlyElementsOf(
            encodeWith(JsonEncoder.PLAIN).stream().map(json -> "\0\0\0\1\2" + json).toList());
  }

  @Test
  void unframedValuesAreNotLookedUp() {
    assertThat(resultOf(Pipeline.GOOD)).endsWith(Pipeline.ANSWER);
    assertThat(resultOf("\0\0\0\0")).contains("malformed");
    assertThat(server.requests).noneMatch(request -> request.contains("/ids/"));
  }

  @Test
  void framedJsonIsLeftToTheSolverWhetherItsIdIsKnownOrNot() {
    server.add(7, "JSON", "{}");
    for (String frame : List.of(FRAME, "\0\0\0\0\6", "\0\0\0\0\6 ")) {
      assertThat(resultOf(frame + Pipeline.GOOD)).isEqualTo("{" + Pipeline.ANSWER);
      assertThat(resultOf(frame + "[" + Pipeline.GOOD + "]"))
          .isEqualTo("[{" + Pipeline.ANSWER + "]");
    }
  }

  @Test
  void anUnknownIdIsNamed() {
    assertMalformed("schema id 7");
  }

  @ParameterizedTest
  @CsvSource({"PROTOBUF, Protobuf", "AVRO, schema", "XML, does not read"})
  void aSchemaThatCannotBeReadIsARejection(String type, String words) {
    server.add(7, type, "message {");
    assertMalformed(words);
  }

  @Test
  void framedJsonDoesNotWaitForAMissToBeConfirmedButWhatOnlyStartsLikeItDoes() {
    assertMalformed("schema id 7");
    long now = Clock.SYSTEM.monotonicTime();
    WireFormat format = formats.newFormat();
    assertThat(format.decoderFor(Slice.of(FRAME + Pipeline.GOOD), headers, now))
        .isEqualTo(PlainDecoder.INSTANCE);
    assertThatThrownBy(() -> format.decoderFor(Slice.of(FRAME + "{\2"), headers, now))
        .isInstanceOf(SchemaUnavailableException.class);
  }

  @Test
  void aBytesSchemaHoldsAnyQueryWithOrWithoutItsLength() {
    server.add(7, "AVRO", "\"bytes\"");
    // The letter r is also the code of the length 57.
    String lookalike = "%-58s".formatted("root = [1,2,3], x = 2");
    for (String query : List.of(Pipeline.GOOD, "[1,2,3] 3 2", lookalike)) {
      assertThat(resultOf(FRAME + query)).endsWith(Pipeline.ANSWER);
      assertThat(resultOf(FRAME + (char) (2 * query.length()) + query)).endsWith(Pipeline.ANSWER);
    }
    assertThat(resultOf(FRAME + "[" + Pipeline.GOOD + "]")).endsWith(Pipeline.ANSWER + "]");
  }

  @ParameterizedTest
  @CsvSource({
    "__value_schema_id, 0000000007",
    "__value_schema_id, 01ffeeddccbbaa99887766554433221100",
  })
  void aHeaderNamesTheSchema(String name, String hex) {
    server.add(7, "AVRO", AVRO);
    server.reply("GET /schemas/guids/" + GUID, 200, Map.of("schema", AVRO));
    addHeader(name, hex);
    assertThat(resultOf(AVRO_QUERY)).isEqualTo("{" + Pipeline.ANSWER);
  }

  @Test
  void aHeaderAlsoNamesTheProtobufMessage() {
    server.add(
        7, "PROTOBUF", "message A {} message B { repeated int32 root=1; optional int32 x=2; }");
    addHeader("__value_schema_id", "00000000070202");
    assertThat(resultOf("\n\3\1\2\3\20\2")).isEqualTo("{" + Pipeline.ANSWER);
  }

  @ParameterizedTest
  @CsvSource({
    "__value_schema_id, 01ffeeddccbbaa99887766554433221100, schema GUID " + GUID,
    "__value_schema_id, 02, the header __value_schema_id",
    "apicurio.value.globalId, 0000000000000009, global id 9",
    "apicurio.value.contentId, 0000000000000009, content id 9",
    "apicurio.value.artifactId, 61, the header apicurio.value.artifactId",
  })
  void aHeaderThatLeadsNowhereRejectsOnlyWhatNeedsIt(String name, String hex, String words) {
    // A registry that lacks a whole route does not answer with one of its own error codes.
    server.reply("GET /schemas/guids/" + GUID, 404, Map.of());
    server.add(7, "AVRO", AVRO);
    addHeader(name, hex);
    assertThat(resultOf(AVRO_QUERY)).contains("malformed", words);
    assertThat(resultOf(FRAME + AVRO_QUERY)).isEqualTo("{" + Pipeline.ANSWER);
    server.failWith(503, "down");
    for (String plain : List.of(Pipeline.GOOD, "root = [1,2,3], x = 2\0")) {
      assertThat(resultOf(plain)).isEqualTo("{" + Pipeline.ANSWER);
    }

    Slice value = Slice.of(AVRO_QUERY);
    Decoder withoutRegistry =
        new LocalWireFormat(PlainDecoder.INSTANCE, JsonEncoder.PLAIN)
            .decoderFor(value, headers, longAgo);
    assertThat(Answers.result(Answers.engine(QuerySettings.DEFAULT), value, withoutRegistry))
        .contains("malformed", words);
  }

  @ParameterizedTest
  @ValueSource(ints = {302, 401, 403, 404})
  void aGatewayThatServesOnlyConfluentsRoutesStopsNothing(int status) {
    server.reply("GET /schemas/guids/" + GUID, status, Map.of());
    server.add(7, "AVRO", AVRO);
    addHeader("__value_schema_id", "01" + GUID.replace("-", ""));
    assertThat(resultOf(FRAME + AVRO_QUERY)).isEqualTo("{" + Pipeline.ANSWER);
  }

  @Test
  void protobufThatLooksLikeTextIsReadByItsSchema() {
    server.add(7, "PROTOBUF", "message Q { optional string root=1; optional int32 x=4; }");
    addHeader("__value_schema_id", "0000000007");
    String tree = "%-123s".formatted("[1,2,3,4,5,6,7,8,9]");
    assertThat(resultOf("\n{" + tree + " \t")).contains("\"x\":9,");
    assertThat(resultOf("\n" + Pipeline.GOOD)).endsWith(Pipeline.ANSWER);
  }

  @Test
  void aFrameCountsIfTheSchemaInAHeaderDoesNotFit() {
    server.add(7, "AVRO", AVRO);
    server.add(8, "AVRO", "\"string\"");
    addHeader("__value_schema_id", "0000000008");
    assertThat(resultOf(FRAME + AVRO_QUERY)).isEqualTo("{" + Pipeline.ANSWER);
  }

  @Test
  void anIdOfEightBytesIsNamed() {
    assertThat(resultOf("\0\0\0\0" + FRAME + AVRO_QUERY)).contains("malformed", "8-byte id");
  }

  @Test
  void anOutageIsNoRejection() {
    connectUntil(formats::canEncode);
    server.failWith(503, "down");
    assertThatThrownBy(() -> resultOf(FRAME + "\2")).isInstanceOf(SchemaUnavailableException.class);
    assertThat(formats.outage()).isPresent();
  }

  private void addHeader(String name, String hex) {
    headers.add(name, HexFormat.of().parseHex(hex));
  }

  private void assertMalformed(String words) {
    assertThat(resultOf(FRAME + "\2")).contains("malformed", words);
  }

  private void connectUntil(BooleanSupplier condition) {
    await()
        .until(
            () -> {
              formats.check();
              return condition.getAsBoolean();
            });
  }

  private String resultOf(String text) {
    connectUntil(formats::canEncode);
    Slice value = Slice.of("##" + text + "#").skip(2).limit(text.length());
    return Answers.result(Answers.engine(QuerySettings.DEFAULT), value, decoderFor(value));
  }

  private Decoder decoderFor(Slice value) {
    while (true) {
      try {
        return formats.newFormat().decoderFor(value, headers, longAgo);
      } catch (SchemaUnavailableException pending) {
        if (!pending.await(Duration.ofSeconds(30))) {
          throw pending;
        }
      }
    }
  }

  private static List<String> encodeWith(Encoder encoder) {
    Outcome outcome = new Rejection(null, ErrorCode.MALFORMED, "why");
    Source source = Source.partition("in", 0);
    ByteBuilder single = new ByteBuilder();
    encoder.write(outcome, source, 3, single);
    ByteBuilder batch = new ByteBuilder();
    encoder.startBatch(batch);
    encoder.writeItem(outcome, source, 0, batch);
    encoder.writeItem(outcome, source, 1, batch);
    encoder.endBatch(batch);
    return List.of(single.toString(), batch.toString());
  }
}
