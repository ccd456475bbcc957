package io.treegame.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.treegame.config.InvalidSettingException;
import io.treegame.config.RegistrySettings;
import io.treegame.format.spi.SchemaId;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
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
    assertUnavailable(client(server.url(), "user:secret", ""), "HTTP " + status, words);
    assertThat(server.requests).hasSize(1);
  }

  @Test
  void aSilentRegistryAndAClosedPortAreOutages() throws IOException {
    RegistryClient client;
    try (var silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String url = "http://127.0.0.1:" + silent.getLocalPort();
      client = new RegistryClient(new RegistrySettings(url, "", "", Duration.ofMillis(500)));
      assertUnavailable(client, "does not answer within 500 ms", "schema.registry.timeout.ms");
    }
    assertUnavailable(client, "cannot connect");
  }

  @Test
  void wrongCredentialsAreNamedButNotQuoted() {
    server.requireLogin("user:right");
    client(server.url(), "user:right", "").probe();
    assertThatThrownBy(client(server.url(), "user:hunter2", "")::probe)
        .isInstanceOf(RegistryUnavailableException.class)
        .hasMessageContainingAll("401", "schema.registry.basic.auth.user.info")
        .hasMessageNotContainingAny("hunter2", "Basic ");
  }

  @Test
  void aPrivateCaIsTrustedOnlyWhenItIsSet(@TempDir Path folder) throws Exception {
    Path store = folder.resolve("keys.p12");
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    List<String> command = new ArrayList<>(List.of(keytool, "-keystore", store.toString()));
    command.addAll(
        List.of(
            "-genkeypair -storepass changeit -keyalg EC -dname CN=r -ext san=ip:127.0.0.1"
                .split(" ")));
    assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
    KeyStore keys = KeyStore.getInstance(store.toFile(), "changeit".toCharArray());
    String encoded =
        Base64.getMimeEncoder().encodeToString(keys.getCertificate("mykey").getEncoded());
    Path pem = folder.resolve("ca.pem");
    Files.writeString(
        pem, "-----BEGIN CERTIFICATE-----\n" + encoded + "\n-----END CERTIFICATE-----\n");
    var managers = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    managers.init(keys, "changeit".toCharArray());
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(managers.getKeyManagers(), null, null);
    HttpsServer https = HttpsServer.create();
    https.setHttpsConfigurator(new HttpsConfigurator(tls));

    try (var secure = new MockRegistry(https)) {
      secure.add(1, "AVRO", "text");
      String url = secure.url().replace("http:", "https:");
      assertThat(client(url, "", pem.toString()).fetch(SchemaId.of(1), "in-value").text())
          .isEqualTo("text");
      assertUnavailable(client(url, "", ""), "TLS", "schema.registry.ssl.ca.location");
      assertThatThrownBy(() -> client(url, "", store.toString()))
          .isInstanceOf(InvalidSettingException.class);
    }
  }

  private static void assertUnavailable(RegistryClient client, String... words) {
    assertThatThrownBy(() -> client.fetch(SchemaId.of(1), "in-value"))
        .isInstanceOf(RegistryUnavailableException.class)
        .hasMessageContainingAll(words);
  }

  private static RegistryClient client(String url, String userInfo, String caFile) {
    return new RegistryClient(new RegistrySettings(url, userInfo, caFile, Duration.ofSeconds(30)));
  }
}
