package io.treegame.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.demo.LocalBroker;
import io.treegame.e2e.Brokers;
import io.treegame.e2e.Job;
import io.treegame.e2e.Pipeline;
import io.treegame.e2e.Program;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

@Tag("deploy")
class ChartIT {
  private static final Path CHECKOUT = Path.of(".");
  private static final String RENDER = "helm template treegame helm/treegame ";
  private static final String MINIMAL = "--set kafka.bootstrapServers=kafka:9092 ";
  private static final String FULL = "-f src/test/deploy/full-values.yaml ";

  @TempDir Path folder;

  @Test
  void aRealApiServerAcceptsItStrictlyAtTheRestrictedLevel() throws Exception {
    String apply = " | kubectl apply --dry-run=server --validate=strict --warnings-as-errors -f -";
    Path script =
        Files.write(
            folder.resolve("script"),
            List.of(
                RENDER + MINIMAL + apply,
                RENDER + FULL + "--set serve.enabled=true" + apply,
                RENDER + "-f src/test/deploy/platform-values.yaml" + apply,
                RENDER + "-f src/test/deploy/oauth-values.yaml" + apply,
                RENDER + "-f src/test/deploy/strimzi-values.yaml" + apply,
                RENDER + "-f src/test/deploy/registry-values.yaml" + apply,
                RENDER + "-f src/test/deploy/registry-oauth-values.yaml" + apply,
                "src/test/deploy/upgrade-chart.sh " + folder,
                "if "
                    + RENDER
                    + MINIMAL
                    + "| sed s/runAsNonRoot:.true/runAsNonRoot:\\ false/"
                    + apply
                    + "; then exit 9; fi",
                "if " + RENDER + FULL + "| sed s/jobLabel/joblabel/" + apply + "; then exit 9; fi",
                "helm install games helm/treegame " + FULL));

    Program run =
        Program.shell(
                CHECKOUT,
                "unshare -rn src/test/deploy/with-api-server.sh bash -eo pipefail " + script)
            .assertExit(0);

    assertThat(run.out())
        .contains(
            "scaledobject.keda.sh/treegame created",
            "job.batch/treegame-backfill-1 created",
            "deployment.apps/treegame-serve created",
            "horizontalpodautoscaler.autoscaling/treegame-solver created",
            "Release \"old\" has been upgraded",
            "Send a first query");
    assertThat(run.err()).contains("violate PodSecurity", "unknown field \"spec.joblabel\"");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          kafka.bootstrapServers=                     | set kafka.bootstrapServers
          replica=3                                   | replica
          kafka.tls.enable=true                       | enable
          resources.limits.memroy=1Gi                 | memroy
          settings.query\\.layuot=heap                | layuot
          settings.kafka\\.ssl\\.key\\.password=a     | take it from a Secret
          kafka.sasl.mechanism=PLAIN                  | needs kafka.sasl.existingSecret
          """)
  void refusesWrongValues(String value, String message) throws Exception {
    assertThat(
            Program.shell(CHECKOUT, RENDER + MINIMAL + "--set '" + value + "'").assertExit(1).err())
        .contains(message);
  }

  @Test
  void podsRestartWhenSettingsChangeAndKedaOwnsTheirNumber() throws Exception {
    JsonNode job = render("statefulset", MINIMAL);
    assertThat(job.at("/spec/template"))
        .isNotEqualTo(render("statefulset", MINIMAL + "--set workers=2").at("/spec/template"));
    assertThat(job.at("/spec/replicas").asInt()).isEqualTo(2);
    assertThat(render("statefulset", FULL).get("spec").has("replicas")).isFalse();
    assertThat(job.at("/spec/template/spec/containers/0/image").asString())
        .isEqualTo("treegame:" + Program.VERSION);
  }

  @Test
  void theRealJobRunsOnTheRenderedSettingsWithMutualTlsAndSasl() throws Exception {
    String certificate =
        "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext"
            + " subjectAltName=IP:127.0.0.1";
    Program.shell(
            folder,
            certificate
                + " -keyout tls.key -out tls.crt && cp tls.crt ca.crt && cat tls.* > both.pem")
        .assertExit(0);
    Files.writeString(folder.resolve("username"), "job");
    Files.writeString(folder.resolve("password"), "a $ecret; really");
    String address = "127.0.0.1:" + LocalBroker.freePort();
    try (LocalBroker broker = Brokers.local();
        Pipeline pipeline = new Pipeline(broker.address())) {
      Brokers.addListener(broker, "SECURE", "SASL_SSL", address, address)
          .set("ssl.keystore.type", "PEM")
          .set("ssl.keystore.location", folder + "/both.pem")
          .set("ssl.truststore.type", "PEM")
          .set("ssl.truststore.location", folder + "/ca.crt")
          .set("listener.name.secure.ssl.client.auth", "required")
          .set("sasl.enabled.mechanisms", "PLAIN")
          .set(
              "listener.name.secure.plain.sasl.jaas.config",
              "org.apache.kafka.common.security.plain.PlainLoginModule required user_job=\"a"
                  + " $ecret; really\";")
          .start();
      String values =
          FULL
              + "--set kafka.sasl.mechanism=PLAIN,kafka.bootstrapServers="
              + address
              + ",topics.input="
              + pipeline.input;
      for (var file : render("configmap", values).get("data").properties()) {
        Files.writeString(folder.resolve(file.getKey()), file.getValue().asString());
      }

      try (Job job = startContainer(render("statefulset", values)).awaitReady()) {
        pipeline.send("key", Pipeline.GOOD);
        assertThat(pipeline.awaitRecords("treegame-results", 1).get(0).value())
            .endsWith(Pipeline.ANSWER);
        assertThat(pipeline.admin.listTransactions().all().get())
            .extracting(listing -> listing.transactionalId())
            .containsExactlyInAnyOrder("treegame-games.pod-0", "treegame-games.pod-1");
        assertThat(job.err()).doesNotContain("ignoring", "unknown", "ecret");
      }
      try (Job backfill = startContainer(render("backfill", values))) {
        assertThat(backfill.assertExit(0).err()).contains("reached the end of archive");
      }
    }
  }

  @Test
  void serveRunsOnTheRenderedSettingsWithoutTheJobsCredentials() throws Exception {
    String values = FULL + "--set 'serve.enabled=true,settings.query\\.rules=open'";
    Files.writeString(
        folder.resolve("stream.properties"),
        render("configmap", values).at("/data/stream.properties").asString());
    JsonNode deployment = render("serve", values);
    assertThat(deployment.findValues("secretKeyRef")).isEmpty();
    try (Job server = startContainer(deployment).awaitReady()) {
      var query =
          HttpRequest.newBuilder(URI.create(server.url() + "/v1/solve"))
              .POST(HttpRequest.BodyPublishers.ofString("[5,6] 2 5"));
      assertThat(
              HttpClient.newHttpClient()
                  .send(query.build(), HttpResponse.BodyHandlers.ofString())
                  .body())
          .contains("draw");
    }
  }

  /** Does what a kubelet would, with the folder as both the Secret and the ConfigMap. */
  private Job startContainer(JsonNode workload) throws Exception {
    JsonNode pod = workload.at("/spec/template");
    pod.withObject("/metadata").put("namespace", "games").put("name", "pod");
    Map<String, String> environment = Kubelet.environment(pod, folder);
    environment.put("TREEGAME_HTTP_PORT", "0");
    List<String> command = new ArrayList<>(List.of(Program.LAUNCHER));
    pod.at("/spec/containers/0/args")
        .forEach(
            argument ->
                command.add(argument.asString().replace("/etc/treegame", folder.toString())));
    return new Job(environment, command);
  }

  /** Returns the template's last resource. Helm puts a workload after its Service. */
  private static JsonNode render(String template, String values) throws Exception {
    String command = RENDER + values + " --show-only templates/" + template + ".yaml";
    String documents = Program.shell(CHECKOUT, command).assertExit(0).out();
    List<JsonNode> resources =
        new YAMLMapper().readerFor(JsonNode.class).<JsonNode>readValues(documents).readAll();
    return resources.get(resources.size() - 1);
  }
}
