package io.treegame.format.avro;

import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.format.Answers;
import io.treegame.format.json.JsonEncoder;
import io.treegame.format.spi.RegistryFrame;
import io.treegame.output.ByteBuilder;
import io.treegame.query.Answer;
import io.treegame.query.KeptField;
import io.treegame.query.Label;
import io.treegame.query.Outcome;
import io.treegame.query.Source;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class AvroEncoderTest {
  private static final Source SOURCE = Source.partition("queries", 2);

  private final AvroEncoder results = new AvroEncoder(RegistryFrame.of(0x107));
  private final ByteBuilder out = new ByteBuilder();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"root\":[1,2,3],\"x\":2}",
        "{\"id\":\"é\\\"\",\"root\":[1,2,3],\"x\":1,\"scores\":true}",
        "{\"id\":\"7\",\"root\":[1],\"x\":1}",
        "{\"id\":-9223372036854775808,\"root\":[1],\"x\":1}",
        "{\"id\":7,\"root\":[1,2],\"x\":1}",
        "{\"rules\":\"open\",\"root\":[\"a\",\"é\"],\"moves\":[\"a\"],\"scores\":true}",
        "{\"rules\":\"open\",\"root\":[0,-1],\"moves\":[0,-1]}",
        "nonsense"
      })
  void aResultSaysTheSameAsInJson(String query) throws IOException {
    Outcome outcome = Answers.outcome(query);
    results.write(outcome, SOURCE, 41, out);

    assertThat(withoutNulls(readBack())).isEqualTo(asJson(outcome, SOURCE, 41));
  }

  @Test
  void anIdTooLargeForALongIsAString() throws IOException {
    results.write(
        Answers.outcome("{\"id\":9223372036854775808,\"root\":[1],\"x\":1}"), SOURCE, 0, out);

    assertThat(readBack().get("id").stringValue()).isEqualTo("9223372036854775808");
  }

  @Test
  void keptFieldsAreText() throws IOException {
    List<KeptField> kept =
        List.of(new KeptField("user", "\"ann\"", "ann"), new KeptField("tags", "[1]", "[1]"));
    results.write(
        new Answer(null, 1, Label.of(1), null, 0, false, null, null, kept), SOURCE, 0, out);

    assertThat(readBack().get("kept"))
        .isEqualTo(JsonMapper.shared().readTree("{\"user\":\"ann\",\"tags\":\"[1]\"}"));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 3})
  void aBatchHasOnlyItsResults(int size) throws IOException {
    List<Outcome> outcomes =
        List.of(
            Answers.outcome("{\"root\":[1,2,3],\"x\":2}"),
            Answers.outcome("{}"),
            Answers.outcome("{\"id\":1}"));
    Source batch = SOURCE.batchAt(41);
    results.startBatch(out);
    for (int i = 0; i < size; i++) {
      results.writeItem(outcomes.get(i), batch, i, out);
    }
    results.endBatch(out);

    JsonNode result = withoutNulls(readBack());
    assertThat(result.propertyNames()).containsExactly("results");
    assertThat(result.get("results").size()).isEqualTo(size);
    for (int i = 0; i < size; i++) {
      assertThat(withoutNulls(result.get("results").get(i)))
          .isEqualTo(asJson(outcomes.get(i), batch, i));
    }
  }

  /** Decodes the output with Avro's own reader, which prints a record as plain JSON. */
  private JsonNode readBack() throws IOException {
    assertThat(out.toArray()).startsWith(0, 0, 0, 1, 7);
    try (InputStream file = getClass().getResourceAsStream("/io/treegame/schemas/result.avsc")) {
      Schema schema = new Schema.Parser().parse(file);
      BinaryDecoder in = DecoderFactory.get().binaryDecoder(out.array(), 5, out.length() - 5, null);
      Object result = new GenericDatumReader<>(schema).read(null, in);
      assertThat(in.isEnd()).isTrue();
      return JsonMapper.shared().readTree(result.toString());
    }
  }

  private static JsonNode asJson(Outcome outcome, Source source, long position) {
    ByteBuilder json = new ByteBuilder();
    JsonEncoder.PLAIN.write(outcome, source, position, json);
    return withoutNulls(JsonMapper.shared().readTree(json.toArray()));
  }

  private static JsonNode withoutNulls(JsonNode object) {
    return object.asObject().removeNulls();
  }
}
