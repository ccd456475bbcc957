package io.treegame.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.demo.LocalBroker;
import io.treegame.e2e.Job;
import io.treegame.e2e.OnSharedBroker;
import io.treegame.e2e.Program;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

@Tag("deploy")
class ComposeIT extends OnSharedBroker {
  private static JsonNode services;

  @BeforeAll
  static void parse() throws Exception {
    String config =
        Program.shell(Path.of("."), "docker-compose config --format json").assertExit(0).out();
    services = new JsonMapper().readTree(config).get("services");
  }

  @Test
  void imagesArePinnedPortsAreOnLoopbackAndMountsExist() throws Exception {
    assertThat(services.findValuesAsString("image"))
        .hasSize(3)
        .allMatch(image -> image.matches(".*:v?\\d+\\.\\d+\\.\\d+"));
    assertThat(services.findValues("ports").stream().flatMap(JsonNode::valueStream))
        .hasSize(5)
        .allMatch(port -> port.path("host_ip").asString().equals("127.0.0.1"));
    assertThat(services.findValuesAsString("source"))
        .isNotEmpty()
        .allSatisfy(source -> assertThat(Path.of(source)).isRegularFile());
    assertThat(services.get("treegame").has("container_name"))
        .as("would prevent --scale")
        .isFalse();
    Program.shell(Path.of("compose"), "promtool check config --syntax-only prometheus.yml")
        .assertExit(0);
  }

  @Test
  void kafkaAcceptsItsSettings() throws Exception {
    String classPath = LocalBroker.classPathIn(Program.HOME) + ":target/test-classes";
    String java = System.getProperty("java.home") + "/bin/java";
    List<String> command =
        new ArrayList<>(List.of(java, "-cp", classPath, BrokerSettingsCheck.class.getName()));
    services
        .at("/kafka/environment")
        .forEachEntry(
            (name, value) -> {
              command.add(
                  name.substring("KAFKA_".length()).toLowerCase(Locale.ROOT).replace('_', '.'));
              command.add(value.asString());
            });
    try (Program check = new Program(Map.of(), command)) {
      assertThat(check.assertExit(0).out().lines()).contains("unknown: []", "node: 1");
    }
  }

  @Test
  void theJobItsHealthCheckAndTheGeneratorRunAsWritten() throws Exception {
    try (Job job = start("treegame").awaitReady();
        Job generator = start("generator")) {
      List<String> healthCheck =
          strings(
              services.at("/treegame/healthcheck/test"),
              "9464",
              "" + URI.create(job.url()).getPort());
      new Program(Map.of(), healthCheck.subList(1, healthCheck.size())).assertExit(0);
      Program.await().until(() -> job.sum("treegame_queries_total") > 1000);
      assertThat(job.err() + generator.err()).doesNotContain("WARN");
    }
  }

  private Job start(String service) throws Exception {
    Map<String, String> environment = new HashMap<>(Map.of("TREEGAME_HTTP_PORT", "0"));
    services
        .get(service)
        .path("environment")
        .properties()
        .forEach(
            variable ->
                environment.put(
                    variable.getKey(),
                    variable.getValue().asString().replace("kafka:19092", pipeline.broker)));
    List<String> command = new ArrayList<>(List.of(Program.LAUNCHER));
    command.addAll(strings(services.get(service).get("command"), "kafka:19092", pipeline.broker));
    return new Job(environment, command);
  }

  private static List<String> strings(JsonNode list, String there, String here) {
    return list.valueStream().map(item -> item.asString().replace(there, here)).toList();
  }
}
