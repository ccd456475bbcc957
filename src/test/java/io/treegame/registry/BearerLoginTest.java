package io.treegame.registry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import io.treegame.config.RegistryLogin;
import io.treegame.config.RegistrySettings;
import io.treegame.config.Settings;
import io.treegame.registry.MockIdentityProvider.Reply;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BearerLoginTest {
  private static final String ENDPOINT = "bearer.auth.issuer.endpoint.url=";

  @AutoClose private final MockRegistry registry = new MockRegistry();

  @AutoClose
  private final MockIdentityProvider provider = new MockIdentityProvider(HttpServer.create());

  BearerLoginTest() throws IOException {}

  @Test
  void aStaticTokenGoesWithConfluentCloudsHeaders() {
    registry.requireToken("hunter2");
    RegistryClient client =
        registry.client(
            "bearer.auth.credentials.source=STATIC_TOKEN",
            "bearer.auth.token=hunter2\n",
            "bearer.auth.logical.cluster=lsrc-1",
            "bearer.auth.identity.pool.id=pool-2");
    client.probe();
    assertThat(registry.latestHeaders.getFirst("target-sr-cluster")).isEqualTo("lsrc-1");
    assertThat(registry.latestHeaders.getFirst("Confluent-Identity-Pool-Id")).isEqualTo("pool-2");

    registry.requireToken("another");
    assertFails(client, true, "HTTP 401", "credentials in schema.registry.bearer.auth.token");
  }

  @Test
  void aTokenFileIsWaitedForAndFollowed(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("token");
    RegistryClient client = registry.client(ENDPOINT + file.toUri());
    assertFails(client, false, "token file", "cannot be read");
    Files.writeString(file, "hunter2\nmore");
    assertFails(client, false, "does not hold just a token");
    for (String token : new String[] {"first", "second"}) {
      registry.requireToken(token);
      Files.writeString(file, token + "\n");
      client.probe();
    }
  }

  @Test
  void oneTokenServesUntilTheRegistryRefusesIt() {
    RegistryClient client = oauth("bearer.auth.scope=read a&b");
    registry.requireToken("opaque-1");
    client.probe();
    client.probe();
    assertThat(provider.forms).containsExactly("grant_type=client_credentials&scope=read%20a%26b");

    registry.requireToken("opaque-2");
    client.probe();
    registry.requireToken("none of them");
    assertFails(client, true, "HTTP 401", "credentials in schema.registry.bearer.auth.*");
    assertThat(provider.forms).hasSize(2);
  }

  @Test
  void aWrongSecretIsARefusal() {
    provider.idAndSecret = "job:another";
    assertFails(oauth(), true, "token endpoint", "401 (invalid_client)", "auth.client.secret");
    assertThat(registry.requests).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"job:a+b/c", "job:a%2Bb%2Fc"})
  void aProviderMayWantTheSecretPlainOrEncoded(String expected) {
    provider.idAndSecret = expected;
    oauth("bearer.auth.client.secret=a+b/c").probe();
    assertThat(registry.latestHeaders.getFirst("Authorization")).isEqualTo("Bearer opaque-1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          503 | hunter2                           | false | down or overloaded
          429 | slow down                         | false | down or overloaded
          307 | moved                             | false | redirect
          404 | no such realm                     | false | check the path of schema.registry.bearer
          200 | <h1>Sign in</h1>                  | false | no usable token
          200 | {"access_token":"hunter2\\nmore"} | false | no usable token
          200 | {"access_token":{}}               | false | no usable token
          200 | {"access_token":"HUGE"}           | false | no usable token
          400 | {"error":"invalid_scope"}         | true  | HTTP 400 (invalid_scope)
          400 | {"error":"hunter2"}               | true  | HTTP 400; check
          """)
  void anAnswerWithoutATokenIsExplainedButNotQuoted(
      int status, String body, boolean isRefusal, String words) {
    RegistryClient client = oauth(ENDPOINT + provider.url() + "?key=hunter2");
    provider.fault = new Reply(status, body.replace("HUGE", "a".repeat(TokenEndpoint.MAX_BYTES)));
    assertFails(client, isRefusal, "token endpoint at " + provider.url(), words);
    assertThat(provider.forms).hasSize(1);
    provider.fault = null;
    client.probe();
  }

  @ParameterizedTest
  @CsvSource({
    "60, 60",
    "\"60\", 60",
    "null, 300",
    "-1, 300",
    "\"soon\", 300",
    "9000000000000, 86400"
  })
  void aLifetimeIsANumberOrATextAndIsBounded(String expiresIn, long seconds) {
    provider.fault = new Reply(200, "{\"access_token\":\"a\",\"expires_in\":" + expiresIn + "}");
    var settings =
        RegistrySettings.from(
            new Settings(
                Map.of(
                    Settings.REGISTRY_URL.key(),
                    registry.url(),
                    Settings.REGISTRY_TOKEN_URL.key(),
                    provider.url(),
                    Settings.REGISTRY_CLIENT_ID.key(),
                    "job",
                    Settings.REGISTRY_CLIENT_SECRET.key(),
                    "hunter2")));
    var endpoint = new TokenEndpoint((RegistryLogin.OAuth) settings.login(), settings);
    assertThat(endpoint.fetch().lifetime()).isEqualTo(Duration.ofSeconds(seconds));
  }

  @Test
  void aSilentEndpointAndAClosedPortAreOutages() throws IOException {
    RegistryClient client;
    try (var silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      client = oauth(ENDPOINT + "http://127.0.0.1:" + silent.getLocalPort(), "timeout.ms=300");
      assertFails(client, false, "token endpoint", "within 300 ms");
    }
    assertFails(client, false, "cannot connect", "bearer.auth.issuer.endpoint.url");
  }

  @ParameterizedTest
  @CsvSource({
    "bearer.auth.token=hunter2, Bearer hunter2, Bearer (hidden)",
    "basic.auth.user.info=a:hunter2, YTpodW50ZXIy is a:hunter2, (hidden) is a:(hidden)"
  })
  void credentialsInTheRegistrysMessageAreHidden(String login, String message, String shown) {
    String[] setting = login.split("=", 2);
    var given =
        Map.of("schema.registry.url", registry.url(), "schema.registry." + setting[0], setting[1]);
    registry.reply("GET /echo", 422, Map.of("message", message));
    var http = new RegistryHttp(RegistrySettings.from(new Settings(given)));
    assertThat(http.get("/echo").body().path("message").asString()).isEqualTo(shown);
  }

  @Test
  void anAnswerThatIsNotHttpIsNotQuoted() throws IOException {
    try (var server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String url = "url=http://127.0.0.1:" + server.getLocalPort();
      RegistryClient client = registry.client(url, "bearer.auth.token=hunter2");
      var checked = CompletableFuture.runAsync(() -> assertFails(client, false, "not speak HTTP"));
      try (Socket connection = server.accept()) {
        connection.getOutputStream().write("Bearer hunter2 is unknown\r\n\r\n".getBytes(UTF_8));
        checked.join();
      }
    }
  }

  private RegistryClient oauth(String... more) {
    var usual =
        Stream.of(
            "bearer.auth.credentials.source=OAUTHBEARER",
            ENDPOINT + provider.url(),
            "bearer.auth.client.id=job",
            "bearer.auth.client.secret=hunter2");
    return registry.client(Stream.concat(usual, Stream.of(more)).toArray(String[]::new));
  }

  private static void assertFails(RegistryClient client, boolean isRefusal, String... words) {
    assertThatThrownBy(client::probe)
        .isInstanceOfSatisfying(
            RegistryUnavailableException.class,
            failure -> assertThat(failure.isRefusal).as(failure.getMessage()).isEqualTo(isRefusal))
        .hasMessageContainingAll(words)
        .hasMessageNotContainingAny("hunter2", "opaque-");
  }
}
