package io.treegame.cli;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.treegame.config.InvalidSettingException;
import io.treegame.config.Settings;
import io.treegame.otlp.MetricsPush;
import io.treegame.otlp.OtlpSettings;
import java.io.IOException;
import java.util.Optional;

/** What the commands with an HTTP server share. */
final class Monitoring {
  private Monitoring() {}

  static PrometheusMeterRegistry newRegistry() {
    PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    Gauge.builder("treegame.build.info", () -> 1)
        .description("Always 1, with the build's version and commit as labels")
        .tags("version", Version.NUMBER, "commit", Version.COMMIT)
        .register(registry);
    return registry;
  }

  /** Starts to push the metrics if a collector is named, and returns what ends that. */
  static Runnable startPush(PrometheusMeterRegistry registry, Settings settings, String service) {
    Optional<OtlpSettings> otlp = otlpSettings(settings, service);
    return otlp.isEmpty() ? () -> {} : new MetricsPush(registry, otlp.get())::close;
  }

  static Optional<OtlpSettings> otlpSettings(Settings settings, String service) {
    return OtlpSettings.from(
        settings.get(Settings.OTLP_ENDPOINT), System.getenv(), service, Version.NUMBER);
  }

  static InvalidSettingException cannotListen(String host, int port, IOException failure) {
    return new InvalidSettingException(
        "cannot serve HTTP on "
            + host
            + ":"
            + port
            + " ("
            + failure.getMessage()
            + "); choose another --http-port (0 takes any free one) or http.host");
  }
}
