package io.treegame.stream.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.micrometer.core.instrument.MockClock;
import io.treegame.config.Settings;
import io.treegame.config.StreamSettings;
import io.treegame.e2e.Pipeline;
import io.treegame.format.Answers;
import io.treegame.format.json.JsonEncoder;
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
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RegistryWireFormatTest {
  private static final String FRAME = "\0\0\0\0\7";

  @AutoClose private final MockRegistry server = new MockRegistry();
  private final WireFormats formats;

  RegistryWireFormatTest() throws IOException {
    server.reply("POST /subjects/treegame-results-value", 200, Map.of("id", 258));
    var settings =
        new Settings(Map.of("schema.registry.url", server.url(), "output.format", "json-schema"));
    StreamSettings job = StreamSettings.from(settings, false, false);
    formats = WireFormats.of(job, job.outputFormat(), new MockClock());
  }

  @Test
  void resultsCannotBeEncodedBeforeTheirSchemaIdIsKnown() {
    server.failWith(503, "down");
    formats.check();
    assertThat(formats.canEncode()).isFalse();
    server.recover();
    formats.check();
    assertThat(formats.canEncode()).isTrue();
  }

  @Test
  void jsonSchemaResultsAreJsonBehindOneFrame() {
    formats.check();
    assertThat(encodeWith(formats.newFormat().encoder()))
        .containsExactlyElementsOf(
            encodeWith(JsonEncoder.PLAIN).stream().map(json -> "\0\0\0\1\2" + json).toList());
  }

  @Test
  void unframedValuesAreNotLookedUp() {
    assertThat(resultOf(Pipeline.GOOD)).endsWith(Pipeline.ANSWER);
    assertThat(resultOf("\0\0\0\0")).contains("malformed");
    assertThat(server.requests).noneMatch(request -> request.startsWith("GET"));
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
  @CsvSource({"PROTOBUF, Protobuf", "AVRO, schema"})
  void aSchemaThatCannotBeReadIsARejection(String type, String words) {
    server.add(7, type, "message Query {}");
    assertMalformed(words);
  }

  @Test
  void anOutageIsNoRejection() {
    formats.check();
    server.failWith(503, "down");
    assertThatThrownBy(() -> resultOf(FRAME + "\2")).isInstanceOf(SchemaUnavailableException.class);
    assertThat(formats.outage()).isPresent();
  }

  private void assertMalformed(String words) {
    assertThat(resultOf(FRAME + "\2")).contains("malformed", words);
  }

  private String resultOf(String text) {
    formats.check();
    Slice value = Slice.of("##" + text + "#").skip(2).limit(text.length());
    return Answers.result(
        Answers.engine(QuerySettings.DEFAULT), value, formats.newFormat().decoderFor(value));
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
