package io.treegame.registry;

import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.e2e.Job;
import io.treegame.e2e.OnSharedBroker;
import io.treegame.e2e.Pipeline;
import io.treegame.e2e.Program;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The job with OAuth and mutual TLS. The registry's CA is private, and the provider's is Java's.
 */
@Tag("slow")
class RegistryLoginIT extends OnSharedBroker {
  private static final String SCHEMA =
      """
      {"type": "record", "name": "Query", "fields": [
        {"name": "root", "type": {"type": "array", "items": "int"}}, {"name": "x", "type": "int"}]}
      """;

  /** Schema id 1, root [1,2,3] and x 2. */
  private static final String AVRO_QUERY = "\0\0\0\0\1" + "\6\2\4\6\0" + "\4";

  @Test
  void anOutageOfTheProviderHoldsOnlyWhatNeedsTheRegistry(@TempDir Path folder) throws Exception {
    Identity inHouse = Identity.create(folder, "private");
    Identity wellKnown = Identity.create(folder, "public");
    try (var registry = new MockRegistry(inHouse.server(inHouse));
        var provider = new MockIdentityProvider(wellKnown.server())) {
      String settings =
          """
          schema.registry.url=%s
          schema.registry.bearer.auth.issuer.endpoint.url=%s
          schema.registry.bearer.auth.client.id=job
          schema.registry.bearer.auth.client.secret=hunter2
          schema.registry.ssl.ca.location=%s
          schema.registry.ssl.keystore.location=%s
          schema.registry.ssl.keystore.password=%s
          log.level=debug
          """
              .formatted(
                  registry.url(),
                  provider.url(),
                  inHouse.certificateFile(),
                  inHouse.file(),
                  Identity.PASSWORD);
      String config = "--config=" + Files.writeString(folder.resolve("settings"), settings);
      String javasRoots =
          "-XX:TieredStopAtLevel=1 -Djavax.net.ssl.trustStore=%s -Djavax.net.ssl.trustStorePassword=%s"
              .formatted(wellKnown.file(), Identity.PASSWORD);
      registry.add(1, "AVRO", SCHEMA);
      registry.requireToken("opaque-1");
      Job job =
          pipeline
              .create(2)
              .start(Map.of("JAVA_OPTS", javasRoots), pipeline.broker, config)
              .awaitReady();

      registry.requireToken("opaque-2");
      provider.fault = new MockIdentityProvider.Reply(503, "job:hunter2");
      var producer = pipeline.producer(Map.of());
      producer.send(new ProducerRecord<>(pipeline.input, 0, "avro", AVRO_QUERY)).get();
      job.awaitUnready(Duration.ofSeconds(30), "token endpoint at " + provider.url(), "503");
      producer.send(new ProducerRecord<>(pipeline.input, 1, "json", Pipeline.GOOD)).get();
      assertThat(pipeline.awaitRecords(pipeline.output, 1).get(0).key()).isEqualTo("json");
      String status = job.get("/status.json").body();

      provider.fault = null;
      assertThat(pipeline.awaitRecords(pipeline.output, 2))
          .allMatch(result -> result.value().endsWith(Pipeline.ANSWER));
      // This process has Java's real roots, which do not know the provider.
      Program check = pipeline.check(pipeline.broker, config).assertExit(3);
      assertThat(check.out())
          .contains("keystore.location=" + inHouse.file(), "client.secret=(hidden)")
          .containsPattern("FAIL  schema registry: .*token endpoint.*TLS handshake");
      assertThat(job.err() + status + check.out() + check.err())
          .doesNotContain("hunter2", "opaque-");
    }
  }
}
