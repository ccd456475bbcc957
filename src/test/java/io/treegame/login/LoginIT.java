package io.treegame.login;

import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.demo.LocalBroker;
import io.treegame.e2e.Job;
import io.treegame.e2e.Pipeline;
import io.treegame.e2e.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Logging in with Kafka's own OAuth client, and with a vendor's plug-in. */
@Tag("slow")
class LoginIT {
  private static final String[] VENDOR_LOGIN = {
    "--until-end",
    "--set=kafka.security.protocol=SASL_PLAINTEXT",
    "--set=kafka.sasl.mechanism=PLAIN",
    "--set=kafka.sasl.jaas.config=" + VendorLoginModule.class.getName() + " required key=\"horse\";"
  };

  private static SaslCluster cluster;
  @TempDir Path folder;
  private Pipeline pipeline;

  @BeforeAll
  static void startCluster() throws Exception {
    cluster = new SaslCluster();
  }

  @AfterAll
  static void stopCluster() throws Exception {
    cluster.close();
  }

  @BeforeEach
  void open() throws Exception {
    pipeline = new Pipeline(cluster.broker.address());
    pipeline.create(1);
    pipeline.send("good", Pipeline.GOOD);
  }

  @AfterEach
  void close() {
    cluster.tokens.unavailable = false;
    pipeline.close();
  }

  @Test
  void waitsForTheTokenEndpointAndThenLogsInWithOAuth() throws Exception {
    cluster.tokens.unavailable = true;
    Job job = oauth(TokenEndpoint.SECRET, "--set=kafka.sasl.login.retry.backoff.max.ms=200");
    job.awaitLog("cannot get an OAuth token.*503");
    cluster.tokens.unavailable = false;

    assertAnswers(job);
  }

  @Test
  void waitsForATokenEndpointThatRefusesConnections() throws Exception {
    Job job =
        oauth(
            TokenEndpoint.SECRET,
            "--set=kafka.sasl.login.retry.backoff.max.ms=200",
            "--set=kafka.sasl.oauthbearer.token.endpoint.url=http://127.0.0.1:"
                + LocalBroker.freePort());

    job.awaitLog("WARN.*cannot get an OAuth token.*Connection refused");
    assertThat(job.get("/readyz").statusCode()).isEqualTo(503);
  }

  @Test
  void anAssertionFileWithARelativePathIsAllowed() throws Exception {
    Path file = Files.writeString(folder.resolve("assertion"), cluster.tokens.assertion);

    assertAnswers(
        oauth(
            "unused",
            "--set=kafka.sasl.oauthbearer.jwt.retriever.class="
                + SaslCluster.OAUTH
                + "JwtBearerJwtRetriever",
            "--set=kafka.sasl.oauthbearer.assertion.file="
                + Path.of("").toAbsolutePath().relativize(file)));
  }

  @Test
  void aWrongClientSecretEndsTheJobAndIsNotPrinted() throws Exception {
    Job job = oauth("wrong-horse", "--set=log.kafka.level=debug");

    assertThat(job.assertExit(3).err())
        .containsPattern("cannot get an OAuth token.*401.*invalid_client.*check the credentials")
        .doesNotContain("horse");
  }

  @Test
  void theBrokerRefusesATokenThatAnotherProviderSigned() throws Exception {
    try (TokenEndpoint other = new TokenEndpoint()) {
      Job job =
          oauth(
              TokenEndpoint.SECRET,
              "--set=kafka.sasl.oauthbearer.token.endpoint.url=" + other.url("/token"));

      assertThat(job.assertExit(3).err()).contains("invalid_token", "check the credentials");
    }
  }

  @Test
  void theUsersOwnListOfAllowedUrlsStays() throws Exception {
    var environment = Map.of("JAVA_OPTS", SaslCluster.ALLOWED_URLS + cluster.tokens.url("/other"));

    Job job = pipeline.start(environment, cluster.address, cluster.oauth(TokenEndpoint.SECRET));

    assertThat(job.assertExit(3).err()).contains("oauthbearer.allowed.urls");
  }

  @Test
  void loadsALoginModuleFromThePluginsFolder() throws Exception {
    String install = "cp -R '%1$s/bin' '%1$s/plugins' . && ln -s '%1$s/lib' lib";
    Program.shell(folder, install.formatted(Program.HOME)).assertExit(0);
    writeVendorJar(folder.resolve("plugins/vendor.jar"));

    assertAnswers(
        pipeline.start(List.of(folder + "/bin/treegame"), Map.of(), cluster.address, VENDOR_LOGIN));
  }

  @Test
  void aCheckoutLoadsALoginModuleFromTheClassPathVariable() throws Exception {
    Path jars = Files.createDirectory(folder.resolve("my jars"));
    writeVendorJar(jars.resolve("vendor.jar"));
    var environment = Map.of("TREEGAME_CLASSPATH", folder + "/none.jar:" + jars + "/*");

    Job job = pipeline.start(List.of("./treegame"), environment, cluster.address, VENDOR_LOGIN);

    assertAnswers(job);
    assertThat(job.err()).doesNotContain("TREEGAME_CLASSPATH");
  }

  @ParameterizedTest
  @CsvSource({
    "kafka.sasl.jaas.config=com.example.Absent required password=\"horse\";, 3",
    "kafka.sasl.client.callback.handler.class=com.example.Absent, 2",
    "kafka.producer.interceptor.classes=com.example.Absent, 3"
  })
  void aMissingClassIsNamedWithThePlacesForItsJar(String setting, int exitCode) throws Exception {
    Job job = oauth(TokenEndpoint.SECRET, "--set=" + setting);

    assertThat(job.assertExit(exitCode).err())
        .contains("the class com.example.Absent was not found", "plugins/", "TREEGAME_CLASSPATH")
        .doesNotContain("horse");
  }

  private Job oauth(String secret, String... more) throws Exception {
    return pipeline.startAt(cluster.address, cluster.oauth(secret, more));
  }

  private void assertAnswers(Job job) throws Exception {
    assertThat(job.assertExit(0).err()).doesNotContain("horse");
    assertThat(pipeline.awaitRecords(pipeline.output, 1))
        .allMatch(result -> result.value().endsWith(Pipeline.ANSWER));
  }

  /** The jar also has an empty KafkaProducer, which would stop the job if it came before ours. */
  private static void writeVendorJar(Path file) throws IOException {
    String module = VendorLoginModule.class.getName().replace('.', '/') + ".class";
    try (var jar = new JarOutputStream(Files.newOutputStream(file));
        var bytes = VendorLoginModule.class.getResourceAsStream("/" + module)) {
      jar.putNextEntry(new JarEntry(module));
      bytes.transferTo(jar);
      jar.putNextEntry(new JarEntry("org/apache/kafka/clients/producer/KafkaProducer.class"));
    }
  }
}
