package io.treegame.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** A token endpoint on loopback, which issues the opaque tokens opaque-1, opaque-2 and so on. */
final class MockIdentityProvider implements AutoCloseable {
  record Reply(int status, String body) {}

  /** The body of each request so far. */
  final List<String> forms = new CopyOnWriteArrayList<>();

  volatile String idAndSecret = "job:hunter2";

  /** If set, the reply to every request. */
  volatile Reply fault;

  private final HttpServer server;
  private final AtomicInteger issued = new AtomicInteger();

  MockIdentityProvider(HttpServer server) throws IOException {
    this.server = server;
    server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/token", this::answer);
    server.start();
  }

  String url() {
    String scheme = server instanceof HttpsServer ? "https" : "http";
    return scheme + "://127.0.0.1:" + server.getAddress().getPort() + "/token";
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      forms.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
      Reply reply = fault;
      if (reply == null) {
        reply = replyTo(exchange.getRequestHeaders().getFirst("Authorization"));
      }
      byte[] body = reply.body().getBytes(UTF_8);
      exchange.getResponseHeaders().add("Location", url());
      exchange.getResponseHeaders().add("Connection", "close");
      exchange.sendResponseHeaders(reply.status(), body.length);
      exchange.getResponseBody().write(body);
    }
  }

  private Reply replyTo(String authorization) {
    String given = new String(Base64.getDecoder().decode(authorization.substring(6)), UTF_8);
    return given.equals(idAndSecret)
        ? new Reply(
            200,
            "{\"access_token\":\"opaque-%d\",\"expires_in\":3600}"
                .formatted(issued.incrementAndGet()))
        : new Reply(
            401,
            "{\"error\":\"invalid_client\",\"error_description\":\"not %s\"}".formatted(given));
  }
}
