package io.treegame.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.micrometer.core.instrument.binder.jvm.JvmGcMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** What a server answers at each path. Every server has metrics and probes. */
public final class Routes implements Request.Handler, AutoCloseable {
  /** A health check, which returns a description of the problem, or nothing if all is well. */
  @FunctionalInterface
  public interface Probe {
    Optional<String> problem();
  }

  private static final String PROMETHEUS_TEXT = "text/plain; version=0.0.4; charset=utf-8";
  private static final Map<String, String> TYPES =
      Map.of(
          "html", "text/html", "css", "text/css", "js", "text/javascript", "svg", "image/svg+xml");

  private record Route(List<String> methods, Request.Handler handler) {}

  private final Map<String, Route> routes = new LinkedHashMap<>();
  private final JvmGcMetrics gcMetrics = new JvmGcMetrics();

  public Routes(PrometheusMeterRegistry registry, Probe ready, Probe live) throws IOException {
    gcMetrics.bindTo(registry);
    new JvmMemoryMetrics().bindTo(registry);
    new JvmThreadMetrics().bindTo(registry);
    new ProcessorMetrics().bindTo(registry);
    new UptimeMetrics().bindTo(registry);
    get("/metrics", () -> new Reply(200, PROMETHEUS_TEXT, registry.scrape().getBytes(UTF_8)));
    get("/readyz", () -> probe(ready));
    get("/livez", () -> probe(live));
    assets("icon.svg", "theme.css");
  }

  public void get(String path, Supplier<Reply> reply) {
    Request.Handler handler =
        (request, response, done) -> {
          reply.get().send(response, done);
          return true;
        };
    routes.put(path, new Route(List.of("GET", "HEAD"), handler));
  }

  public void post(String path, Request.Handler handler) {
    routes.put(path, new Route(List.of("POST"), handler));
  }

  /** Serves a resource, whose name is relative to this package. */
  public void file(String path, String resource) throws IOException {
    try (InputStream in =
        Objects.requireNonNull(Routes.class.getResourceAsStream(resource), resource)) {
      String type = TYPES.get(resource.substring(resource.lastIndexOf('.') + 1));
      Reply reply = new Reply(200, type + "; charset=utf-8", in.readAllBytes());
      get(path, () -> reply);
    }
  }

  /** Serves resources under /assets. */
  public void assets(String... resources) throws IOException {
    for (String resource : resources) {
      file("/assets/" + resource.substring(resource.lastIndexOf('/') + 1), resource);
    }
  }

  @Override
  public boolean handle(Request request, Response response, Callback done) throws Exception {
    Route route = routes.get(request.getHttpURI().getDecodedPath());
    if (route == null) {
      List<String> paths =
          routes.keySet().stream().filter(path -> !path.startsWith("/assets/")).sorted().toList();
      Reply.text(404, "not found; try " + String.join(", ", paths)).send(response, done);
    } else if (!route.methods.contains(request.getMethod())) {
      response.getHeaders().put("Allow", String.join(", ", route.methods));
      Reply.text(405, "use " + route.methods.get(0)).send(response, done);
    } else {
      return route.handler.handle(request, response, done);
    }
    return true;
  }

  @Override
  public void close() {
    gcMetrics.close();
  }

  private static Reply probe(Probe probe) {
    Optional<String> problem = probe.problem();
    return Reply.text(problem.isEmpty() ? 200 : 503, problem.orElse("ok"));
  }
}
