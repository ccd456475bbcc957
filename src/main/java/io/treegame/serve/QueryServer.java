package io.treegame.serve;

import io.micrometer.core.instrument.Counter;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.treegame.http.Reply;
import io.treegame.http.Routes;
import io.treegame.http.WebServer;
import io.treegame.metrics.QueryMeters;
import io.treegame.query.QuerySettings;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.eclipse.jetty.server.Request;

/** The server behind {@code treegame serve}. */
public final class QueryServer implements AutoCloseable {
  private static final Duration DEADLINE = Duration.ofMinutes(1);
  private static final Duration GRACE = Duration.ofSeconds(10);
  private static final String PAGE = "/io/treegame/serve/";

  private final Capacity capacity;
  private final WebServer server;

  /** Starts the server. Port 0 selects any free port. */
  public QueryServer(
      String host,
      int port,
      QuerySettings settings,
      PrometheusMeterRegistry registry,
      String version,
      Consumer<Throwable> bugLog)
      throws IOException {
    this(
        host,
        port,
        settings,
        registry,
        version,
        bugLog,
        new Capacity(Runtime.getRuntime().maxMemory(), settings.maxBytes(), DEADLINE));
  }

  QueryServer(
      String host,
      int port,
      QuerySettings settings,
      PrometheusMeterRegistry registry,
      String version,
      Consumer<Throwable> bugLog,
      Capacity capacity)
      throws IOException {
    this.capacity = capacity;
    QueryMeters meters = new QueryMeters(registry, "Queries that got a result");
    Reply openApi = Reply.json(200, OpenApi.document(version));
    // The server depends on nothing, so it is ready and alive for as long as it answers.
    Routes routes = new Routes(registry, Optional::empty, Optional::empty);
    routes.post(
        "/v1/solve",
        handler(new SolveEndpoint(settings, capacity, meters, bugLog), requestCounter(meters)));
    routes.get("/openapi.json", () -> openApi);
    routes.file("/", PAGE + "play.html");
    routes.assets(
        PAGE + "play.css",
        PAGE + "play.js",
        PAGE + "board.js",
        PAGE + "position.js",
        PAGE + "match.js",
        PAGE + "messages.js",
        PAGE + "trees.js");
    routes.post("/assets/position", handler(new PageEndpoint(settings, bugLog), status -> {}));
    server = new WebServer(host, port, routes, GRACE);
  }

  public String url() {
    return server.url();
  }

  /** Stops accepting requests, and finishes those that are under way. */
  @Override
  public void close() {
    server.close();
    capacity.close();
  }

  /** Each series exists from the start, so that a rate sees the first request with its status. */
  private static IntConsumer requestCounter(QueryMeters meters) {
    List<Integer> statuses = List.of(200, 408, 413, 422, 500, 503);
    List<Counter> counters =
        statuses.stream()
            .map(it -> meters.counter("requests", "Requests to /v1/solve", "status", it.toString()))
            .toList();
    return status -> counters.get(statuses.indexOf(status)).increment();
  }

  private Request.Handler handler(Endpoint endpoint, IntConsumer statusCounter) {
    return (request, response, done) -> {
      new Exchange(request, response, done, endpoint, capacity, statusCounter).run();
      return true;
    };
  }
}
