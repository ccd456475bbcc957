package io.treegame.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.micrometer.core.instrument.binder.jvm.JvmGcMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;

/** Serves the metrics, the probes and the status page. */
public final class Monitor implements AutoCloseable {
  /** Says what is wrong, if anything is. */
  @FunctionalInterface
  public interface Probe {
    Optional<String> problem();
  }

  private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/dist/";
  private static final String TEXT = "text/plain; charset=utf-8";
  private static final String PROMETHEUS_TEXT = "text/plain; version=0.0.4; charset=utf-8";

  static {
    // A stuck client holds one thread, never the server, and only for this many seconds.
    System.setProperty("sun.net.httpserver.maxReqTime", "10");
    System.setProperty("sun.net.httpserver.maxRspTime", "30");
  }

  private final Map<String, Supplier<Reply>> routes = new HashMap<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final JvmGcMetrics gcMetrics = new JvmGcMetrics();
  private final String host;
  private final HttpServer server;

  private record Reply(int status, String type, String body) {}

  /** Starts to serve. Port 0 takes any free port. */
  public Monitor(String host, int port, PrometheusMeterRegistry registry, Probe ready, Probe live)
      throws IOException {
    this.host = host;
    server = HttpServer.create(new InetSocketAddress(host, port), 0);
    gcMetrics.bindTo(registry);
    new JvmMemoryMetrics().bindTo(registry);
    new JvmThreadMetrics().bindTo(registry);
    new ProcessorMetrics().bindTo(registry);
    new UptimeMetrics().bindTo(registry);
    routes.put("/metrics", () -> new Reply(200, PROMETHEUS_TEXT, registry.scrape()));
    routes.put("/readyz", () -> probe(ready));
    routes.put("/livez", () -> probe(live));
    addFile("/", "status.html", "text/html");
    addFile("/assets/status.css", "status.css", "text/css");
    addFile("/assets/status.js", "status.js", "text/javascript");
    addFile("/assets/metrics.js", "metrics.js", "text/javascript");
    addFile("/assets/icon.svg", "icon.svg", "image/svg+xml");
    addFile("/assets/uplot.css", UPLOT + "uPlot.min.css", "text/css");
    addFile("/assets/uplot.js", UPLOT + "uPlot.iife.min.js", "text/javascript");
    server.createContext("/", this::serve);
    server.setExecutor(threads);
    server.start();
  }

  public String url() {
    return "http://"
        + (host.contains(":") ? "[" + host + "]" : host)
        + ":"
        + server.getAddress().getPort();
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
    gcMetrics.close();
  }

  private void addFile(String path, String resource, String type) throws IOException {
    try (InputStream in =
        Objects.requireNonNull(Monitor.class.getResourceAsStream(resource), resource)) {
      Reply reply = new Reply(200, type + "; charset=utf-8", new String(in.readAllBytes(), UTF_8));
      routes.put(path, () -> reply);
    }
  }

  private static Reply probe(Probe probe) {
    Optional<String> problem = probe.problem();
    return new Reply(problem.isEmpty() ? 200 : 503, TEXT, problem.orElse("ok") + "\n");
  }

  private void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      Reply reply = replyTo(exchange);
      var headers = exchange.getResponseHeaders();
      headers.set("Content-Type", reply.type);
      headers.set("Content-Security-Policy", "default-src 'self'");
      headers.set("Cache-Control", "no-store");
      headers.set("X-Content-Type-Options", "nosniff");
      if (exchange.getRequestMethod().equals("HEAD")) {
        exchange.sendResponseHeaders(reply.status, -1);
      } else {
        byte[] body = reply.body.getBytes(UTF_8);
        exchange.sendResponseHeaders(reply.status, body.length);
        exchange.getResponseBody().write(body);
      }
    }
  }

  private Reply replyTo(HttpExchange exchange) {
    Supplier<Reply> route = routes.get(exchange.getRequestURI().getPath());
    if (route == null) {
      return new Reply(404, TEXT, "not found; try /, /metrics, /readyz or /livez\n");
    }
    if (!exchange.getRequestMethod().matches("GET|HEAD")) {
      exchange.getResponseHeaders().set("Allow", "GET, HEAD");
      return new Reply(405, TEXT, "read-only; use GET\n");
    }
    return route.get();
  }
}
