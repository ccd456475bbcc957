package io.treegame.login;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Base64;
import org.jose4j.jwk.JsonWebKeySet;
import org.jose4j.jwk.RsaJsonWebKey;
import org.jose4j.jwk.RsaJwkGenerator;
import org.jose4j.jws.JsonWebSignature;
import org.jose4j.jwt.JwtClaims;
import org.jose4j.lang.JoseException;

/** An OAuth identity provider on loopback. It issues signed tokens and publishes its key. */
public final class TokenEndpoint implements AutoCloseable {
  public static final String SECRET = "correct-horse";
  static final String ISSUER = "test-issuer";
  static final String AUDIENCE = "test-kafka";

  /** What a client may present in place of the secret. */
  final String assertion;

  volatile boolean unavailable;

  private final HttpServer server =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
  private final String token;

  TokenEndpoint() throws IOException, JoseException {
    RsaJsonWebKey key = RsaJwkGenerator.generateJwk(2048);
    key.setKeyId("test-key");
    token = sign(key, AUDIENCE);
    assertion = sign(key, ISSUER);
    server.createContext("/keys", request -> reply(request, 200, new JsonWebKeySet(key).toJson()));
    server.createContext("/token", this::issue);
    server.start();
  }

  String url(String path) {
    return "http://127.0.0.1:" + server.getAddress().getPort() + path;
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private void issue(HttpExchange request) throws IOException {
    String form = new String(request.getRequestBody().readAllBytes(), UTF_8);
    String basic = "Basic " + Base64.getEncoder().encodeToString(("job:" + SECRET).getBytes(UTF_8));
    if (unavailable) {
      reply(request, 503, "{\"error\":\"temporarily_unavailable\"}");
    } else if (basic.equals(request.getRequestHeaders().getFirst("Authorization"))
        || form.contains("assertion=" + assertion)) {
      reply(request, 200, "{\"access_token\":\"" + token + "\"}");
    } else {
      reply(request, 401, "{\"error\":\"invalid_client\"}");
    }
  }

  private static String sign(RsaJsonWebKey key, String audience) throws JoseException {
    JwtClaims claims = new JwtClaims();
    claims.setIssuer(ISSUER);
    claims.setAudience(audience);
    claims.setSubject("job");
    claims.setIssuedAtToNow();
    claims.setExpirationTimeMinutesInTheFuture(60);
    JsonWebSignature signature = new JsonWebSignature();
    signature.setPayload(claims.toJson());
    signature.setKey(key.getPrivateKey());
    signature.setKeyIdHeaderValue(key.getKeyId());
    signature.setAlgorithmHeaderValue("RS256");
    return signature.getCompactSerialization();
  }

  private static void reply(HttpExchange request, int status, String json) throws IOException {
    byte[] body = json.getBytes(UTF_8);
    request.sendResponseHeaders(status, body.length);
    try (var out = request.getResponseBody()) {
      out.write(body);
    }
  }
}
