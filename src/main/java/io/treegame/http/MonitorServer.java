package io.treegame.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.time.Duration;
import java.util.function.Supplier;

/** Serves the metrics, the probes and the status page. */
public final class MonitorServer implements AutoCloseable {
  private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/dist/";

  private final WebServer server;

  /** Starts the server. Port 0 selects any free port. */
  public MonitorServer(
      String host,
      int port,
      PrometheusMeterRegistry registry,
      Routes.Probe ready,
      Routes.Probe live,
      Supplier<JobInfo> info)
      throws IOException {
    Routes routes = new Routes(registry, ready, live);
    routes.get("/status.json", () -> Reply.json(200, info.get().toJson().getBytes(UTF_8)));
    routes.file("/", "status.html");
    routes.assets("status.css", "status.js", "metrics.js");
    routes.file("/assets/uplot.css", UPLOT + "uPlot.min.css");
    routes.file("/assets/uplot.js", UPLOT + "uPlot.iife.min.js");
    server = new WebServer(host, port, routes, Duration.ZERO);
  }

  public String url() {
    return server.url();
  }

  @Override
  public void close() {
    server.close();
  }
}
