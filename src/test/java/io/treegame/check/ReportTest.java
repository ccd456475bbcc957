package io.treegame.check;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.config.Settings;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class ReportTest {
  @Test
  void aCheckThatHangsFailsAtTheTimeLimitAndEndsTheReport() {
    var out = new ByteArrayOutputStream();
    var report = new Report(new PrintStream(out, true, UTF_8), Duration.ofMillis(50));
    var answer = new CompletableFuture<Finding>();

    report.add("login", answer::join);
    report.add("topic", () -> Finding.ok("exists"));
    answer.complete(Finding.ok("too late"));

    assertThat(report.finish()).isFalse();
    assertThat(out.toString(UTF_8))
        .startsWith("FAIL  login: no answer in time")
        .doesNotContain("exists", "too late");
  }

  @Test
  void settingsAreShownWithoutSecrets() {
    var settings =
        new Settings(
            Map.of(
                "kafka.producer.ssl.key.password", "horse",
                "kafka.vendor.credential", "horse",
                "schema.registry.basic.auth.user.info", "me:horse",
                "schema.registry.url", "https://me:a@b/horse@registry/x?sig=horse",
                "kafka.client.id", "two\nlines"));

    assertThat(Redaction.lines(settings))
        .noneMatch(line -> line.contains("horse") || line.contains("\n"))
        .contains(
            "group=treegame",
            "kafka.vendor.credential=(hidden)",
            "schema.registry.url=https://(hidden)@registry/x?(hidden)");
  }
}
