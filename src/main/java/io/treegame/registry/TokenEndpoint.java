package io.treegame.registry;

import static io.treegame.registry.RegistryHttp.encode;

import io.treegame.config.RegistryLogin;
import io.treegame.config.RegistrySettings;
import io.treegame.config.Secret;
import io.treegame.config.Settings;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/**
 * Gets tokens with OAuth's client credentials grant (RFC 6749, section 4.4). Kafka's JwtRetriever
 * does not fit, because it returns no lifetime, and an opaque token does not tell its own.
 */
final class TokenEndpoint {
  /** A token is never looked into, so it need not be a JWT. */
  record Token(Secret value, Duration lifetime) {}

  static final int MAX_BYTES = 64 << 10;

  private static final long SECONDS_IF_UNTOLD = Duration.ofMinutes(5).toSeconds();
  private static final long MAX_SECONDS = Duration.ofDays(1).toSeconds();

  /** Nothing else of an answer is shown, because it may echo the client's secret. */
  private static final Set<String> STANDARD_ERRORS =
      Set.of(
          "invalid_request",
          "invalid_client",
          "invalid_grant",
          "invalid_scope",
          "unauthorized_client",
          "unsupported_grant_type",
          "access_denied");

  private final RegistryLogin.OAuth client;
  private final HttpEndpoint server;

  TokenEndpoint(RegistryLogin.OAuth client, RegistrySettings settings) {
    this.client = client;
    String withoutQuery = client.endpoint().toString().replaceFirst("\\?.*", "");
    server =
        new HttpEndpoint(
            "the schema registry's token endpoint at " + withoutQuery,
            Settings.REGISTRY_TOKEN_URL,
            TlsFiles.forTokenEndpoint(settings.tls()),
            settings.timeout());
  }

  /** Returns a new token, or throws a {@link RegistryUnavailableException}. */
  Token fetch() {
    // The standard wants the id and the secret URL-encoded. But many providers take them only
    // unencoded, as Confluent's Java client sends them, so that form is tried first.
    String plain = client.clientId() + ":" + client.clientSecret().text();
    String encoded = encode(client.clientId()) + ":" + encode(client.clientSecret().text());
    var response = post(plain);
    if (isRefusal(response) && !encoded.equals(plain)) {
      response = post(encoded);
    }
    JsonNode body = RegistryHttp.parse(response.body().orElse(new byte[0]));
    if (isRefusal(response)) {
      throw refusal(response.statusCode(), body.path("error").stringValue(""));
    }
    var token = new Secret(body.path("access_token").stringValue(""));
    if (response.statusCode() != 200 || !token.fitsInHeader()) {
      throw server.unexpected(
          response.statusCode(),
          "but with no usable token; check the path of " + Settings.REGISTRY_TOKEN_URL.key());
    }
    long seconds = body.path("expires_in").asLong(0);
    return new Token(
        token,
        Duration.ofSeconds(seconds > 0 ? Math.min(seconds, MAX_SECONDS) : SECONDS_IF_UNTOLD));
  }

  private HttpResponse<Optional<byte[]>> post(String idAndSecret) {
    String scope = client.scope().isEmpty() ? "" : "&scope=" + encode(client.scope());
    return server.send(
        HttpRequest.newBuilder(client.endpoint())
            .header("Authorization", Login.basic(idAndSecret))
            .header("Accept", "application/json")
            .header("Content-Type", "application/x-www-form-urlencoded")
            .POST(HttpRequest.BodyPublishers.ofString("grant_type=client_credentials" + scope))
            .build(),
        MAX_BYTES);
  }

  private static boolean isRefusal(HttpResponse<?> response) {
    return Set.of(400, 401, 403).contains(response.statusCode());
  }

  private RegistryUnavailableException refusal(int status, String error) {
    return server.refusal(
        "refuses the client with HTTP %d%s; check %s, %s and %s"
            .formatted(
                status,
                STANDARD_ERRORS.contains(error) ? " (" + error + ")" : "",
                Settings.REGISTRY_CLIENT_ID.key(),
                Settings.REGISTRY_CLIENT_SECRET.key(),
                Settings.REGISTRY_SCOPE.key()));
  }
}
