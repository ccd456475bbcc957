package io.treegame.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.treegame.config.Settings;
import io.treegame.config.StreamSettings;
import io.treegame.format.Engine;
import io.treegame.format.Format;
import io.treegame.format.PlainDecoder;
import io.treegame.format.json.JsonEncoder;
import io.treegame.format.spi.Encoder;
import io.treegame.format.spi.RegistryFrame;
import io.treegame.kafka.KafkaSettings;
import io.treegame.output.ByteBuilder;
import io.treegame.output.Slice;
import io.treegame.query.Outcome;
import io.treegame.query.QuerySettings;
import io.treegame.query.Rejection;
import io.treegame.query.Source;
import io.treegame.registry.MockRegistry;
import io.treegame.stream.process.Rehearsal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StoredResultTest {
  @AutoClose private final MockRegistry registry = new MockRegistry();

  StoredResultTest() throws IOException {
    registry.add(9, "AVRO", Files.readString(Path.of("schemas/result.avsc")));
    registry.add(10, "PROTOBUF", Files.readString(Path.of("schemas/treegame.proto")));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"id\":\"q\\n\",\"root\":[1,2,3],\"x\":2,\"scores\":true}",
        "{\"id\":12345678901,\"root\":[1],\"x\":1}",
        "{\"rules\":\"open\",\"root\":[\"a\",\"b\",\"c\"],\"moves\":[\"b\"]}",
        "?"
      })
  void everyOutputFormatGivesTheJsonOfThePlainOne(String query) {
    Outcome outcome =
        new Engine(QuerySettings.DEFAULT, 1 << 20, bug -> {})
            .answer(Slice.of(query), PlainDecoder.INSTANCE);
    Source source = Source.partition("in", 0);
    ByteBuilder plain = new ByteBuilder();
    JsonEncoder.PLAIN.write(outcome, source, 0, plain);
    var expected = new StoredResult.Item(plain.toString(), outcome instanceof Rejection);

    for (Encoder encoder : encoders()) {
      ByteBuilder single = new ByteBuilder();
      encoder.write(outcome, source, 0, single);
      ByteBuilder batch = new ByteBuilder();
      encoder.startBatch(batch);
      encoder.writeItem(outcome, source, 0, batch);
      encoder.endBatch(batch);

      assertThat(read(single, registry.url()))
          .isEqualTo(new StoredResult(List.of(expected), false));
      assertThat(read(batch, registry.url())).isEqualTo(new StoredResult(List.of(expected), true));
    }
    assertThat(registry.requests).allMatch(request -> request.startsWith("GET"));
  }

  @Test
  void anEmptyBatchHasNoResults() {
    for (Encoder encoder : encoders()) {
      ByteBuilder batch = new ByteBuilder();
      encoder.startBatch(batch);
      encoder.endBatch(batch);
      assertThat(read(batch, registry.url())).isEqualTo(new StoredResult(List.of(), true));
    }
  }

  @Test
  void avroWithoutARegistryNamesTheSetting() {
    ByteBuilder value = new ByteBuilder().add(RegistryFrame.of(9)).add('\0');
    assertThatThrownBy(() -> read(value, "")).hasMessageContaining("schema.registry.url");
  }

  /** Returns each format's encoder, with and without a frame where it can do both. */
  private static List<Encoder> encoders() {
    List<Encoder> encoders = new ArrayList<>();
    for (Format format : Format.ALL) {
      if (format.resultSchema() != null) {
        int id = format.schemaType().equals("PROTOBUF") ? 10 : 9;
        encoders.add(format.encoders().apply(RegistryFrame.of(id)));
      }
      if (!format.needsRegistry()) {
        encoders.add(format.encoders().apply(new byte[0]));
      }
    }
    return encoders;
  }

  private static StoredResult read(ByteBuilder value, String url) {
    Settings settings = new Settings(Map.of("schema.registry.url", url));
    var formats =
        new Rehearsal(StreamSettings.from(settings, false, false), KafkaSettings.from(settings));
    return StoredResult.read(Slice.of(value.toArray()), formats);
  }
}
