package io.treegame.faults;

import static io.treegame.e2e.Program.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.demo.LocalBroker;
import io.treegame.e2e.Brokers;
import io.treegame.e2e.Job;
import io.treegame.e2e.Pipeline;
import io.treegame.e2e.Program;
import java.nio.file.Path;
import java.util.List;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A broker with TLS, SASL and ACLs. */
@Tag("slow")
class SecurityIT {
  private static final String PASSWORD = "correct-horse";
  private static final String PLAIN =
      "org.apache.kafka.common.security.plain.PlainLoginModule required";
  private static final String SCRAM =
      "org.apache.kafka.common.security.scram.ScramLoginModule required";

  @TempDir static Path folder;
  private static LocalBroker broker;
  private static String secureAddress;
  private Pipeline pipeline;

  @BeforeAll
  static void startBroker() throws Exception {
    String keytool =
        "\"$JAVA_HOME/bin/keytool\" -keystore keys.p12 -storepass changeit -alias broker";
    String generate = " -genkeypair -keyalg EC -dname CN=broker -ext san=ip:127.0.0.1 && ";
    Program.shell(folder, keytool + generate + keytool + " -exportcert -rfc -file ca.pem")
        .assertExit(0);
    secureAddress = "127.0.0.1:" + LocalBroker.freePort();
    broker = Brokers.local();
    Brokers.addListener(broker, "SECURE", "SASL_SSL", secureAddress, secureAddress)
        .set("ssl.keystore.location", folder + "/keys.p12")
        .set("ssl.keystore.password", "changeit")
        .set("sasl.enabled.mechanisms", "PLAIN,SCRAM-SHA-512")
        .set(
            "listener.name.secure.plain.sasl.jaas.config",
            PLAIN + " user_job=\"" + PASSWORD + "\";")
        .set("listener.name.secure.scram-sha-512.sasl.jaas.config", SCRAM + ";")
        .set("authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer")
        .set("super.users", "User:ANONYMOUS")
        .start();
  }

  @AfterAll
  static void stopBroker() throws Exception {
    broker.close();
  }

  @BeforeEach
  void open() throws Exception {
    pipeline = new Pipeline(broker.address());
    var scram = new ScramCredentialInfo(ScramMechanism.SCRAM_SHA_512, 4096);
    pipeline
        .admin
        .alterUserScramCredentials(
            List.of(new UserScramCredentialUpsertion("job", scram, PASSWORD)))
        .all()
        .get();
    pipeline.create(1);
  }

  @AfterEach
  void close() {
    pipeline.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"PLAIN", "SCRAM-SHA-512"})
  void worksOverTlsWithOnlyTheDocumentedAcls(String mechanism) throws Exception {
    allow(AclOperation.READ, ResourceType.TOPIC, pipeline.input, PatternType.LITERAL);
    allow(AclOperation.WRITE, ResourceType.TOPIC, pipeline.output, PatternType.LITERAL);
    allow(AclOperation.WRITE, ResourceType.TOPIC, pipeline.dlq, PatternType.LITERAL);
    allow(AclOperation.READ, ResourceType.GROUP, pipeline.group, PatternType.LITERAL);
    allow(
        AclOperation.WRITE,
        ResourceType.TRANSACTIONAL_ID,
        pipeline.group + "-",
        PatternType.PREFIXED);
    pipeline.send("good", Pipeline.GOOD);
    pipeline.send("bad", "?");

    assertThat(start(mechanism, PASSWORD, "debug").assertExit(0).err()).doesNotContain("horse");
    assertThat(pipeline.awaitRecords(pipeline.output, 2)).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"PLAIN", "SCRAM-SHA-512"})
  void aWrongPasswordEndsTheJobAndIsNotPrinted(String mechanism) throws Exception {
    assertThat(start(mechanism, "wrong-horse", "off").assertExit(3).err())
        .contains("Authentication failed", "check the credentials")
        .doesNotContain("horse");
  }

  @Test
  void aMissingAclEndsTheJob() throws Exception {
    assertThat(start("PLAIN", PASSWORD, "off").assertExit(3).err())
        .contains(pipeline.input, "grant the ACLs");
  }

  private Job start(String mechanism, String password, String kafkaLogLevel) throws Exception {
    String module = mechanism.equals("PLAIN") ? PLAIN : SCRAM;
    return pipeline.startAt(
        secureAddress,
        "--until-end",
        "--set=log.kafka.level=" + kafkaLogLevel,
        "--set=kafka.security.protocol=SASL_SSL",
        "--set=kafka.ssl.truststore.type=PEM",
        "--set=kafka.ssl.truststore.location=" + folder + "/ca.pem",
        "--set=kafka.sasl.mechanism=" + mechanism,
        "--set=kafka.sasl.jaas.config="
            + module
            + " username=\"job\" password=\""
            + password
            + "\";");
  }

  private void allow(AclOperation operation, ResourceType type, String name, PatternType pattern)
      throws Exception {
    var acl =
        new AclBinding(
            new ResourcePattern(type, name, pattern),
            new AccessControlEntry("User:job", "*", operation, AclPermissionType.ALLOW));
    pipeline.admin.createAcls(List.of(acl)).all().get();
    await().until(() -> !pipeline.admin.describeAcls(acl.toFilter()).values().get().isEmpty());
  }
}
