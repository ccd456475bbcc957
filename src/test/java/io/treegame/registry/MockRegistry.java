package io.treegame.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import tools.jackson.databind.json.JsonMapper;

/** A registry on loopback that gives the replies that a test has set, and knows nothing else. */
public final class MockRegistry implements AutoCloseable {
  private record Reply(int status, String body) {}

  private static final String PREFIX = "/apis/ccompat/v7";
  private static final Reply NOT_FOUND = new Reply(404, "{\"error_code\":40403}");

  /** Each request so far, such as "GET /schemas/ids/1". */
  public final List<String> requests = new CopyOnWriteArrayList<>();

  private final Map<String, Reply> replies = new ConcurrentHashMap<>();
  private final HttpServer server;
  private volatile Reply failure;
  private volatile String authorization;

  public MockRegistry() throws IOException {
    this(HttpServer.create());
  }

  MockRegistry(HttpServer server) throws IOException {
    this.server = server;
    server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(PREFIX, this::answer);
    server.start();
  }

  public String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + PREFIX;
  }

  public void reply(String request, int status, Map<String, ?> body) {
    replies.put(request, new Reply(status, JsonMapper.shared().writeValueAsString(body)));
  }

  public void add(int id, String type, String schema) {
    reply("GET /schemas/ids/" + id, 200, Map.of("schemaType", type, "schema", schema));
  }

  public void requireLogin(String userInfo) {
    authorization = "Basic " + Base64.getEncoder().encodeToString(userInfo.getBytes(UTF_8));
  }

  /** Gives this reply to every request until {@link #recover}. */
  public void failWith(int status, String body) {
    failure = new Reply(status, body);
  }

  public void recover() {
    failure = null;
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private void answer(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getRawPath().substring(PREFIX.length());
    String request = exchange.getRequestMethod() + " " + path;
    requests.add(request);
    String given = exchange.getRequestHeaders().getFirst("Authorization");
    Reply reply =
        authorization != null && !authorization.equals(given)
            ? new Reply(401, "refused: " + given)
            : Objects.requireNonNullElse(failure, replies.getOrDefault(request, NOT_FOUND));
    byte[] body = reply.body().getBytes(UTF_8);
    try (exchange) {
      exchange.getRequestBody().readAllBytes();
      exchange.getResponseHeaders().add("Location", url() + "/elsewhere");
      // On a connection that is kept open, this server's small packets wait 40 ms each.
      exchange.getResponseHeaders().add("Connection", "close");
      exchange.sendResponseHeaders(reply.status(), body.length);
      exchange.getResponseBody().write(body);
    }
  }
}
