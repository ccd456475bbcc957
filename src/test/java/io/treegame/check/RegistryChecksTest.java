package io.treegame.check;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.config.Settings;
import io.treegame.config.StreamSettings;
import io.treegame.registry.MockRegistry;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class RegistryChecksTest {
  private static final String SUBJECT = "/subjects/treegame-results-value";

  @AutoClose private final MockRegistry server = new MockRegistry();

  RegistryChecksTest() throws IOException {}

  @Test
  void plainResultsNeedNoSchema() {
    assertThat(check("json")).contains("ok    schema registry").doesNotContain("output schema");
  }

  @Test
  void theOutputSchemaIsLookedUpButNeverRegistered() {
    assertThat(check("avro")).contains("note  output schema", "stream will register it");
    server.reply(
        "POST /compatibility" + SUBJECT + "/versions/latest", 200, Map.of("is_compatible", false));
    assertThat(check("avro")).contains("FAIL  output schema", "choose another output.topic");
    server.reply("POST " + SUBJECT, 200, Map.of("id", 4));
    assertThat(check("avro")).contains("ok    output schema: has id 4");
    assertThat(server.requests).doesNotContain("POST " + SUBJECT + "/versions");
  }

  @Test
  void aFailureComesWithItsCure() {
    server.failWith(404, "no such page");
    assertThat(check("avro")).contains("FAIL  schema registry", "check the path");
    server.requireLogin("user:right");
    assertThat(check("avro")).contains("FAIL  schema registry", "check the credentials");
  }

  private String check(String format) {
    var given = new Settings(Map.of("schema.registry.url", server.url(), "output.format", format));
    StreamSettings settings = StreamSettings.from(given, false, false);
    var out = new ByteArrayOutputStream();
    new RegistryChecks(settings, settings.registry().orElseThrow())
        .addTo(new Report(new PrintStream(out, true, UTF_8), Duration.ofMinutes(1)));
    return out.toString(UTF_8);
  }
}
