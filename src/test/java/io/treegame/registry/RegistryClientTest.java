package io.treegame.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.treegame.format.spi.SchemaId;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RegistryClientTest {
  @AutoClose private final MockRegistry server = new MockRegistry();

  RegistryClientTest() throws IOException {}

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          500 | {"error_code":50001} | down or overloaded
          429 | slow down            | down or overloaded
          404 | <h1>Not Found</h1>   | check the path
          404 | {"error_code":404}   | check the path
          200 | <h1>Sign in</h1>     | check the path
          307 | moved                | redirect
          """)
  void aReplyThatIsNotTheRegistrysOwnIsAnOutage(int status, String body, String words) {
    server.failWith(status, body);
    assertUnavailable(server.client("basic.auth.user.info=user:secret"), "HTTP " + status, words);
    assertThat(server.requests).hasSize(1);
  }

  @Test
  void aSilentRegistryAndAClosedPortAreOutages() throws IOException {
    RegistryClient client;
    try (var silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String url = "http://127.0.0.1:" + silent.getLocalPort();
      client = server.client("url=" + url, "timeout.ms=500");
      assertUnavailable(client, "does not answer within 500 ms", "schema.registry.timeout.ms");
    }
    assertUnavailable(client, "cannot connect");
  }

  @Test
  void wrongCredentialsAreNamedButNotQuoted() {
    server.requireLogin("user:right");
    server.client("basic.auth.user.info=user:right").probe();
    assertThatThrownBy(server.client("basic.auth.user.info=user:hunter2")::probe)
        .isInstanceOf(RegistryUnavailableException.class)
        .hasMessageContainingAll("401", "schema.registry.basic.auth.user.info")
        .hasMessageNotContainingAny("hunter2", "Basic ");
  }

  private static void assertUnavailable(RegistryClient client, String... words) {
    assertThatThrownBy(() -> client.fetch(SchemaId.of(1), "in-value"))
        .isInstanceOf(RegistryUnavailableException.class)
        .hasMessageContainingAll(words);
  }
}
