package io.treegame.cli;

import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.treegame.monitor.Monitor;
import io.treegame.stream.InvalidSettingException;
import io.treegame.stream.StreamJob;
import io.treegame.stream.StreamSettings;
import java.io.IOException;

/** The stream job, joined to the HTTP server that reports on it. */
record MonitoredJob(StreamJob job, Monitor monitor) implements AutoCloseable {
  static MonitoredJob create(Settings settings, StreamSettings streamSettings) {
    String host = settings.text("http.host");
    int port = settings.number("http.port", 0, 65_535);
    PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    StreamJob job = new StreamJob(streamSettings, registry);
    try {
      return new MonitoredJob(
          job, new Monitor(host, port, registry, job::whyNotReady, job::whyNotLive));
    } catch (IOException failure) {
      throw new InvalidSettingException(
          "cannot serve HTTP on "
              + host
              + ":"
              + port
              + " ("
              + failure.getMessage()
              + "); choose"
              + " another --http-port (0 takes any free one) or http.host");
    }
  }

  @Override
  public void close() {
    monitor.close();
  }
}
