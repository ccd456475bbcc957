package io.treegame.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.micrometer.core.instrument.MockClock;
import io.treegame.config.RegistrySettings;
import io.treegame.config.Settings;
import io.treegame.format.Format;
import io.treegame.kafka.KafkaFailure;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchemaRegistryTest {
  private static final String REGISTER = "POST /subjects/out-value/versions";

  @AutoClose private final MockRegistry server = new MockRegistry();
  private final MockClock clock = new MockClock();
  private SchemaRegistry<WriterSchema> registry = registryFor("json");

  SchemaRegistryTest() throws IOException {}

  @Test
  void aSchemaIsFetchedOnceAndServedDuringAnOutage() {
    server.reply("GET /schemas/ids/7", 200, Map.of("schema", "text"));
    assertThat(registry.lookUp(7)).isEqualTo(new WriterSchema("AVRO", "text", List.of()));
    server.failWith(503, "down");
    assertThatThrownBy(() -> registry.lookUp(8)).isInstanceOf(RegistryUnavailableException.class);
    assertThat(registry.lookUp(7).text()).isEqualTo("text");
    assertThat(server.requests).hasSize(2);
  }

  @Test
  void anOutageFailsFastUntilACheckEndsIt() {
    registry.check();
    server.add(7, "AVRO", "text");
    server.failWith(503, "down");
    for (int id = 7; id < 100; id++) {
      int wanted = id;
      assertThatThrownBy(() -> registry.lookUp(wanted))
          .isInstanceOf(RegistryUnavailableException.class);
    }
    assertThat(server.requests).hasSize(2);
    registry.check();
    assertThat(registry.outage()).get().asString().contains(server.url(), "503");
    server.recover();
    registry.check();
    assertThat(registry.outage()).isEmpty();
    assertThat(registry.lookUp(7).text()).isEqualTo("text");
  }

  @Test
  void anUnknownIdIsAskedForAgainAfterAFewSeconds() {
    assertUnknown(7, "schema id 7, which the schema registry does not know");
    server.add(7, "AVRO", "text");
    assertUnknown(7, "does not know");
    clock.addSeconds(4);
    assertThat(registry.lookUp(7).text()).isEqualTo("text");
  }

  @Test
  void aFloodOfUnknownIdsIsRationedAndLeavesRoomForANewSchema() {
    server.add(100_001, "AVRO", "old");
    registry.lookUp(100_001);
    server.requests.clear();
    IntStream.range(5_000_000, 5_000_500).forEach(id -> assertUnknown(id, "schema id " + id));
    assertThat(server.requests).hasSize(20);
    clock.addSeconds(1);
    IntStream.range(6_000_000, 6_000_500).forEach(id -> assertUnknown(id, "schema id " + id));
    assertThat(server.requests).hasSize(22);
    server.add(100_002, "AVRO", "new");
    assertThat(registry.lookUp(100_002).text()).isEqualTo("new");
  }

  @Test
  void referencesComeOnceAndAfterTheirOwn() {
    server.reply("GET /schemas/ids/1", 200, referring("top", "a/b", "leaf"));
    server.reply("GET /subjects/a%2Fb/versions/3", 200, referring("middle", "leaf", "a/b"));
    server.reply("GET /subjects/leaf/versions/3", 200, referring("bottom"));
    assertThat(registry.lookUp(1).references()).containsExactly("bottom", "middle");
  }

  @Test
  void aSchemaThatCannotBeLoadedIsNoOutage() {
    server.reply("GET /schemas/ids/1", 200, referring("top", "gone"));
    assertUnknown(1, "reference to 'gone'");
    server.add(2, "AVRO", "x".repeat(RegistryHttp.MAX_BODY_BYTES));
    assertUnknown(2, "over the limit of 2 MiB");
    server.reply("GET /schemas/ids/3", 200, referring("top", "s0"));
    for (int link = 0; link < 60; link++) {
      server.reply(
          "GET /subjects/s" + link + "/versions/3", 200, referring("link", "s" + (link + 1)));
    }
    assertUnknown(3, "over 50 references");
  }

  @Test
  void theResultSchemaIsRegisteredOnlyIfItIsMissing() {
    server.reply(REGISTER, 200, Map.of("id", 5));
    registry = registryFor("avro");
    registry.check();
    assertThat(registry.resultId()).hasValue(5);

    server.reply("POST /subjects/out-value", 200, Map.of("id", 6));
    registry = registryFor("json-schema");
    registry.check();
    assertThat(registry.resultId()).hasValue(6);
    assertThat(server.requests).containsOnlyOnce(REGISTER);
  }

  @ParameterizedTest
  @CsvSource({"409, incompatible with the subject out-value", "422, (read only)"})
  void aRefusedResultSchemaIsFatal(int status, String words) {
    server.reply(REGISTER, status, Map.of("message", "read only"));
    assertThatThrownBy(registryFor("avro")::check)
        .isInstanceOf(KafkaFailure.class)
        .hasMessageContaining(words);
  }

  private void assertUnknown(int id, String words) {
    assertThatThrownBy(() -> registry.lookUp(id))
        .isInstanceOf(UnknownSchemaException.class)
        .hasMessageContaining(words);
  }

  private SchemaRegistry<WriterSchema> registryFor(String name) {
    Format format = Settings.OUTPUT_FORMAT.parse("output.format", name);
    var client = new RegistryClient(new RegistrySettings(server.url(), "", ""));
    return new SchemaRegistry<>(client, ResultSchema.of(format, "out"), schema -> schema, clock);
  }

  private static Map<String, ?> referring(String text, String... subjects) {
    var references = Stream.of(subjects).map(subject -> Map.of("subject", subject, "version", 3));
    return Map.of("schema", text, "references", references.toList());
  }
}
