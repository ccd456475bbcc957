package io.treegame.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsServer;
import io.treegame.config.RegistrySettings;
import io.treegame.config.Settings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import tools.jackson.databind.json.JsonMapper;

/** A registry on loopback that gives the replies that a test has set, and knows nothing else. */
public final class MockRegistry implements AutoCloseable {
  private record Reply(int status, String body) {}

  private static final String PREFIX = "/apis/ccompat/v7";

  /** Each request so far, such as "GET /schemas/ids/1?subject=in-value". */
  public final List<String> requests = new CopyOnWriteArrayList<>();

  volatile Headers latestHeaders;

  private final Map<String, Reply> replies = new ConcurrentHashMap<>();
  private final HttpServer server;
  private final Map<String, Function<String, Map<String, ?>>> lookups = new ConcurrentHashMap<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Queue<Reply> nextReplies = new ConcurrentLinkedQueue<>();
  private volatile Reply ifUnknown = new Reply(404, "{\"error_code\":40403}");
  private volatile Duration delay = Duration.ZERO;
  private volatile Reply failure;
  private volatile String authorization;

  public MockRegistry() throws IOException {
    this(HttpServer.create());
  }

  MockRegistry(HttpServer server) throws IOException {
    this.server = server;
    server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(PREFIX, this::answer);
    server.setExecutor(threads);
    server.start();
  }

  public String url() {
    String scheme = server instanceof HttpsServer ? "https" : "http";
    return scheme + "://127.0.0.1:" + server.getAddress().getPort() + PREFIX;
  }

  /** Takes settings as KEY=VALUE, without "schema.registry." before the key. */
  RegistryClient client(String... settings) {
    var given = new HashMap<>(Map.of("schema.registry.url", url()));
    for (String setting : settings) {
      String[] parts = setting.split("=", 2);
      given.put("schema.registry." + parts[0], parts[1]);
    }
    return new RegistryClient(RegistrySettings.from(new Settings(given)));
  }

  /** Sets the reply to a request. One that is given without a query stands for any query. */
  public void reply(String request, int status, Map<String, ?> body) {
    replies.put(request, new Reply(status, JsonMapper.shared().writeValueAsString(body)));
  }

  public void add(int id, String type, String schema) {
    reply("GET /schemas/ids/" + id, 200, Map.of("schemaType", type, "schema", schema));
  }

  /** Answers a POST from the schema in its body. Where the function gives null, that is unknown. */
  void onPost(String path, Function<String, Map<String, ?>> answer) {
    lookups.put("POST " + path, answer);
  }

  /** Answers 403 for what it does not know, as Redpanda does when it has ACLs. */
  void forbidTheUnknown() {
    ifUnknown = new Reply(403, "{\"error_code\":403}");
    reply("GET /schemas/types", 200, Map.of());
  }

  void answerAfter(Duration slowness) {
    delay = slowness;
  }

  void failOnceWith(int status, String body) {
    nextReplies.add(new Reply(status, body));
  }

  public void requireLogin(String userInfo) {
    authorization = "Basic " + Base64.getEncoder().encodeToString(userInfo.getBytes(UTF_8));
  }

  void requireToken(String token) {
    authorization = "Bearer " + token;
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
    threads.shutdownNow();
  }

  private void answer(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getRawPath().substring(PREFIX.length());
    String query = exchange.getRequestURI().getRawQuery();
    String bare = exchange.getRequestMethod() + " " + path;
    String request = query == null ? bare : bare + "?" + query;
    requests.add(request);
    latestHeaders = exchange.getRequestHeaders();
    Reply reply = replyTo(exchange, request, bare);
    byte[] body = reply.body().getBytes(UTF_8);
    try (exchange) {
      Thread.sleep(delay.toMillis());
      exchange.getResponseHeaders().add("Location", url() + "/elsewhere");
      // On a connection that is kept open, this server's small packets wait 40 ms each.
      exchange.getResponseHeaders().add("Connection", "close");
      exchange.sendResponseHeaders(reply.status(), body.length);
      exchange.getResponseBody().write(body);
    } catch (InterruptedException closed) {
      Thread.currentThread().interrupt();
    }
  }

  private Reply replyTo(HttpExchange exchange, String request, String bare) throws IOException {
    var posted = JsonMapper.shared().readTree(exchange.getRequestBody().readAllBytes());
    String given = exchange.getRequestHeaders().getFirst("Authorization");
    if (authorization != null && !authorization.equals(given)) {
      return new Reply(401, "refused: " + given);
    }
    Reply fault = failure != null ? failure : nextReplies.poll();
    if (fault != null) {
      return fault;
    }
    var found = lookups.getOrDefault(bare, any -> null).apply(posted.path("schema").asString(""));
    return found != null
        ? new Reply(200, JsonMapper.shared().writeValueAsString(found))
        : replies.getOrDefault(request, replies.getOrDefault(bare, ifUnknown));
  }
}
