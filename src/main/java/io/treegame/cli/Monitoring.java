package io.treegame.cli;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.treegame.config.InvalidSettingException;
import java.io.IOException;

/** What the commands with an HTTP server share. */
final class Monitoring {
  private Monitoring() {}

  static PrometheusMeterRegistry newRegistry() {
    PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    Gauge.builder("treegame.build.info", () -> 1)
        .description("Always 1, with the program's version as a label")
        .tag("version", Version.NUMBER)
        .register(registry);
    return registry;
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
