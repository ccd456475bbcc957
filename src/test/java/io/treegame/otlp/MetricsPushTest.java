package io.treegame.otlp;

import static io.treegame.e2e.Program.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.AppenderBase;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.treegame.config.InvalidSettingException;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slf4j.LoggerFactory;

@SuppressWarnings("try") // A push works by itself for as long as it is open.
class MetricsPushTest {
  private static final String OFTEN = "OTEL_METRIC_EXPORT_INTERVAL=20";

  private final PrometheusMeterRegistry registry =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  private final Logger logger = (Logger) LoggerFactory.getLogger("io.treegame.otlp");
  private final List<String> log = new CopyOnWriteArrayList<>();
  private MockCollector collector;

  @BeforeEach
  void start() throws IOException {
    collector = new MockCollector();
    registry.counter("early").increment(3);
    var appender =
        new AppenderBase<ILoggingEvent>() {
          @Override
          protected void append(ILoggingEvent event) {
            log.add(event.getLevel() + " " + event.getFormattedMessage());
          }
        };
    appender.start();
    logger.addAppender(appender);
    logger.setLevel(Level.INFO);
  }

  @AfterEach
  void stop() {
    collector.close();
    logger.detachAndStopAllAppenders();
    logger.setLevel(null);
    assertThat(log).noneMatch(line -> line.contains("s3cret"));
  }

  /** Nothing connects to these addresses. A * stands for OTEL_EXPORTER_OTLP. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
                              | *_ENDPOINT=                                      |                            |
          http://a:1          | *_METRICS_ENDPOINT=http://b *_PROTOCOL=grpc      | http://a:1/v1/metrics      |
          http://a/v1/metrics |                                                  | http://a/v1/metrics        |
                              | *_ENDPOINT=https://b/otlp/?k=v                   | https://b/otlp/v1/metrics?k=v |
                              | *_ENDPOINT=http://a *_METRICS_ENDPOINT=http://b/m | http://b/m                |
          http://a            | OTEL_METRICS_EXPORTER=console,otlp               | http://a/v1/metrics        |
          http://a            | OTEL_METRICS_EXPORTER=none                       |                            | not pushing
                              | *_ENDPOINT=http://a OTEL_SDK_DISABLED=TRUE       |                            | not pushing
                              | *_ENDPOINT=http://a *_PROTOCOL=grpc              |                            | HTTP port
                              | *_ENDPOINT=s3cret:4317                           |                            | not an http
          http://a            | OTEL_METRIC_EXPORT_INTERVAL=0                    | http://a/v1/metrics        | milliseconds
          http://a            | *_HEADERS=s3cret                                 | http://a/v1/metrics        | KEY=VALUE
          http://a            | *_METRICS_TEMPORALITY_PREFERENCE=Delta           | http://a/v1/metrics        | cumulative
          """)
  void theSettingAndTheVariablesDecideWhereToPush(
      String setting, String variables, String url, String message) {
    String[] each = variables == null ? new String[0] : variables.split(" ", -1);
    assertThat(settings(setting == null ? "" : setting, each).map(it -> it.url.toString()))
        .isEqualTo(Optional.ofNullable(url));
    assertThat(log).hasSize(message == null ? 0 : 1).allMatch(line -> line.contains(message));
  }

  @Test
  void aBadSettingIsAnErrorThatDoesNotQuoteIt() {
    assertThatThrownBy(() -> settings("me:s3cret@host"))
        .isInstanceOf(InvalidSettingException.class)
        .hasMessageNotContaining("s3cret");
  }

  @Test
  void theLastPushHasTheHeadersAndTheResource() {
    push(
            collector.url().replace("//", "//me:s3cret@"),
            "*_HEADERS=key=old,token=a+b%2Cc==,host=s3cret",
            "*_METRICS_HEADERS=Key=new",
            "OTEL_RESOURCE_ATTRIBUTES=service.name=other,team=a%20b",
            "OTEL_SERVICE_NAME=games")
        .close();
    var first = collector.latest();
    assertThat(first.values("early")).isEqualTo(Map.of(Map.of(), 3.0));
    assertThat(List.of("key", "token", "authorization", "content-type"))
        .flatMap(first.headers()::get)
        .containsExactly("new", "a+b,c==", "Basic bWU6czNjcmV0", "application/x-protobuf");
    assertThat(first.resource())
        .containsAllEntriesOf(
            Map.of("service.name", "games", "team", "a b", "service.version", "1"));

    push(collector.url()).close();
    assertThat(collector.latest().resource().get("service.instance.id"))
        .isNotEmpty()
        .isNotEqualTo(first.resource().get("service.instance.id"));
  }

  @Test
  void metersThatComeAndGoAreFollowedAndTheScrapeIsUnchanged() {
    String scrape = registry.scrape();
    try (var unused = push(collector.url(), OFTEN)) {
      await().until(() -> !collector.pushes.isEmpty());
      assertThat(registry.scrape()).isEqualTo(scrape);
      MultiGauge lag = MultiGauge.builder("lag").register(registry);
      for (String partition : List.of("0", "1")) {
        lag.register(List.of(MultiGauge.Row.of(Tags.of("partition", partition), 7)));
        var expected = Map.of(Map.of("partition", partition), 7.0);
        await().until(() -> collector.latest().values("lag").equals(expected));
      }
      registry.timer("pause").record(Duration.ofMillis(1500));
    }
    var pause = collector.latest().metrics("pause").findFirst().orElseThrow();
    assertThat(pause.getUnit()).isEqualTo("seconds");
    assertThat(pause.getHistogram().getDataPoints(0).getSum()).isEqualTo(1.5);
  }

  @Test
  void aFailingCollectorCostsOneWarning() {
    collector.status = 503;
    try (var unused = push(collector.url() + "?key=s3cret", OFTEN)) {
      await().until(() -> collector.pushes.size() > 3);
      collector.status = 200;
      await().until(() -> log.size() >= 3);
    }
    assertThat(log)
        .satisfiesExactly(
            line -> assertThat(line).startsWith("INFO pushing"),
            line -> assertThat(line).startsWith("WARN").contains(collector.url(), "503"),
            line -> assertThat(line).startsWith("INFO").contains("again"));
  }

  @Test
  void aSilentCollectorIsGivenUpOn() {
    collector.status = MockCollector.SILENT;
    try (var unused = push(collector.url(), OFTEN, "*_TIMEOUT=200")) {
      await().until(() -> collector.pushes.size() > 1);
    }
    assertThat(log).anyMatch(line -> line.contains("no answer within 200 ms"));
  }

  @Test
  void aSilentCollectorDoesNotHoldUpTheExit() {
    collector.status = MockCollector.SILENT;
    push(collector.url(), "*_TIMEOUT=600000").close();
    assertThat(log).anyMatch(line -> line.contains("not confirmed the last push"));
    // The push that is still open must not write to the log of the next test.
    collector.close();
    await().until(() -> log.stream().anyMatch(line -> line.contains("cannot push")));
  }

  private MetricsPush push(String endpoint, String... variables) {
    return new MetricsPush(registry, settings(endpoint, variables).orElseThrow());
  }

  private static Optional<OtlpSettings> settings(String endpoint, String... variables) {
    Map<String, String> environment = new HashMap<>();
    for (String variable : variables) {
      String[] parts = variable.replace("*", "OTEL_EXPORTER_OTLP").split("=", 2);
      environment.put(parts[0], parts[1]);
    }
    return OtlpSettings.from(endpoint, environment, "treegame", "1");
  }
}
