package io.treegame.registry;

import static io.treegame.registry.Identity.PASSWORD;
import static io.treegame.registry.Identity.pem;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.treegame.config.InvalidSettingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.security.KeyStore;
import java.util.Arrays;
import java.util.stream.Stream;
import javax.crypto.Cipher;
import javax.crypto.EncryptedPrivateKeyInfo;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** In a setting, @ stands for the folder of the files. */
class RegistryTlsTest {
  private static final String TRUST = "ssl.ca.location=@server.p12.crt ";

  @TempDir static Path folder;
  private static Identity server;
  private static Identity job;
  @AutoClose private static MockRegistry registry;

  @BeforeAll
  static void startARegistryThatAdmitsOnlyTheJob() throws Exception {
    server = Identity.create(folder, "server");
    job = Identity.create(folder, "job");
    registry = new MockRegistry(server.server(job));
    Files.write(folder.resolve("ca.der"), server.certificate().getEncoded());
    server.certificateFile();
    write("tls.crt", job.certificatePem());
    write("pkcs8.key", job.keyPem());
    write("both.pem", job.keyPem() + job.certificatePem());
    byte[] key = job.pkcs8Key();
    // PKCS#8 puts 26 bytes before an RSA key of this size.
    write("pkcs1.key", pem("RSA PRIVATE KEY", Arrays.copyOfRange(key, 26, key.length)));
    write("sec1.key", pem("EC PRIVATE KEY", key));
    write("encrypted.key", pem("ENCRYPTED PRIVATE KEY", encrypt(key)));

    KeyStore open = KeyStore.getInstance("PKCS12");
    open.load(null, null);
    var protection = new KeyStore.PasswordProtection(PASSWORD.toCharArray());
    KeyStore.Entry entry = job.keys().getEntry("mykey", protection);
    open.setEntry("job", entry, new KeyStore.PasswordProtection(new char[0]));
    try (var out = Files.newOutputStream(folder.resolve("open.p12"))) {
      open.store(out, new char[0]);
    }
    KeyStore jks = KeyStore.getInstance("JKS");
    jks.load(null, null);
    jks.setCertificateEntry("ca", server.certificate());
    jks.setEntry("job", entry, protection);
    try (var out = Files.newOutputStream(folder.resolve("all.jks"))) {
      jks.store(out, "outer".toCharArray());
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        TRUST + "ssl.certificate.location=@tls.crt ssl.key.location=@pkcs8.key",
        TRUST + "ssl.certificate.location=@tls.crt ssl.key.location=@pkcs1.key",
        TRUST
            + "ssl.certificate.location=@tls.crt ssl.key.location=@encrypted.key ssl.key.password="
            + PASSWORD,
        TRUST + "ssl.keystore.location=@both.pem ssl.keystore.type=PEM",
        TRUST + "ssl.keystore.location=@job.p12 ssl.keystore.password=" + PASSWORD,
        TRUST + "ssl.keystore.location=@open.p12",
        "ssl.ca.location=@ca.der ssl.certificate.location=@both.pem",
        "ssl.certificate.location=@both.pem ssl.truststore.location=@server.p12"
            + " ssl.truststore.password="
            + PASSWORD,
        "ssl.truststore.location=@all.jks ssl.keystore.location=@all.jks"
            + " ssl.keystore.password=outer ssl.key.password="
            + PASSWORD
      })
  void eachKindOfFileLogsIn(String settings) {
    int before = registry.requests.size();
    client(settings).probe();
    assertThat(registry.requests).hasSize(before + 1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ssl.ca.location=@pkcs8.key                                         | ssl.ca.location: there are none
          ssl.truststore.location=@server.p12                                | needs its password
          ssl.keystore.location=hunter2                                      | no such file
          ssl.keystore.location=@job.p12 ssl.keystore.password=hunter2       | password was incorrect
          ssl.keystore.location=@all.jks ssl.keystore.password=outer         | check schema.registry.ssl.key.password
          ssl.certificate.location=@tls.crt                                  | private key from schema.registry.ssl.certificate.location
          ssl.certificate.location=@tls.crt ssl.key.location=@encrypted.key  | check schema.registry.ssl.key.password
          ssl.certificate.location=@tls.crt ssl.key.location=@sec1.key       | openssl pkcs8 -topk8
          """)
  void aFileThatCannotBeUsedIsRefusedAtTheStart(String settings, String words) {
    assertThatThrownBy(() -> client(settings))
        .isInstanceOf(InvalidSettingException.class)
        .hasMessageContaining(words)
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void aFailedHandshakeSaysWhoseCertificateIsAtFault() {
    assertOutage(client("ssl.certificate.location=@both.pem"), "TLS", "ssl.ca.location");
    assertOutage(client(TRUST), "needs a client certificate", "ssl.certificate.location");
    assertOutage(
        client(TRUST + "ssl.keystore.location=@server.p12 ssl.keystore.password=" + PASSWORD),
        "refuses the client certificate in schema.registry.ssl.keystore.location");
  }

  @Test
  void aProxysObjectionAfterTheHandshakeNamesTheCertificateToo() {
    RegistryClient client = client(TRUST + "ssl.certificate.location=@both.pem");
    registry.failOnceWith(400, "The SSL certificate error");
    assertOutage(client, "HTTP 400", "refuses the client certificate");
  }

  @Test
  void aRenewedCertificateIsUsedWithoutARestart() throws Exception {
    Path file = write("renewed.pem", server.keyPem() + server.certificatePem());
    RegistryClient client = client(TRUST + "ssl.certificate.location=@renewed.pem");
    assertOutage(client, "refuses the client certificate");
    Files.setLastModifiedTime(Files.writeString(file, job.keyPem()), FileTime.fromMillis(1000));
    assertOutage(client, "a file has changed");
    Files.writeString(file, job.keyPem() + job.certificatePem());
    client.probe();
  }

  @Test
  void theTokenEndpointMayHaveTheRegistrysCaButNoUnknownOne() throws Exception {
    String login =
        TRUST
            + "ssl.certificate.location=@both.pem bearer.auth.client.id=job"
            + " bearer.auth.client.secret=hunter2 bearer.auth.issuer.endpoint.url=";
    try (var known = new MockIdentityProvider(server.server());
        var unknown = new MockIdentityProvider(job.server())) {
      client(login + known.url()).probe();
      assertOutage(client(login + unknown.url()), "token endpoint", "TLS", "ssl.ca.location");
      assertThat(unknown.forms).isEmpty();
    }
  }

  private static RegistryClient client(String settings) {
    return registry.client(
        Stream.of(settings.split(" +"))
            .map(it -> it.replace("@", folder + "/"))
            .toArray(String[]::new));
  }

  private static void assertOutage(RegistryClient client, String... words) {
    assertThatThrownBy(client::probe)
        .isInstanceOfSatisfying(
            RegistryUnavailableException.class, failure -> assertThat(failure.isRefusal).isFalse())
        .hasMessageContainingAll(words);
  }

  private static Path write(String name, String text) throws Exception {
    return Files.writeString(folder.resolve(name), text);
  }

  private static byte[] encrypt(byte[] key) throws Exception {
    String algorithm = "PBEWithSHA1AndDESede";
    var password = new PBEKeySpec(PASSWORD.toCharArray());
    Cipher cipher = Cipher.getInstance(algorithm);
    cipher.init(
        Cipher.ENCRYPT_MODE, SecretKeyFactory.getInstance(algorithm).generateSecret(password));
    return new EncryptedPrivateKeyInfo(cipher.getParameters(), cipher.doFinal(key)).getEncoded();
  }
}
