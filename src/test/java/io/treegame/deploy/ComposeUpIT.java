package io.treegame.deploy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.treegame.e2e.Program;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.testcontainers.DockerClientFactory;
import tools.jackson.databind.json.JsonMapper;

/** Builds the image and starts the Compose file's containers, except Grafana. */
@Tag("deploy")
class ComposeUpIT {
  private final String project = "treegame-test-" + UUID.randomUUID().toString().substring(0, 8);

  @BeforeAll
  static void needsAnEngine() {
    assumeTrue(DockerClientFactory.instance().isDockerAvailable(), "needs Docker");
  }

  @AfterEach
  void removeTheProject() throws Exception {
    compose("down --volumes --timeout 1");
    // Compose's own --rmi removes images in parallel, which fails now and then if they share
    // layers.
    String images = "docker image ls --format '{{.Repository}}:{{.Tag}}' | sed -n '/%s/p'";
    Program.shell(Path.of("."), images.formatted(project) + " | xargs -r -n 1 docker rmi")
        .assertExit(0);
  }

  @Test
  @Timeout(value = 20, unit = TimeUnit.MINUTES) // The first run pulls images and Maven's jars.
  void twoReplicasAnswerQueriesAndPrometheusSeesBoth() throws Exception {
    // The generator's image is the same, so it then comes from the build cache.
    compose("build treegame");
    compose("up --detach --scale treegame=2 treegame serve generator prometheus");

    List<String> replicas = List.of(url("treegame", 1, 9464), url("treegame", 2, 9464));
    assertThat(replicas).doesNotHaveDuplicates();
    for (String replica : replicas) {
      assertThat(get(replica + "/")).contains("<title>treegame");
    }
    String prometheus = url("prometheus", 1, 9090);
    awaitTwoSeries(prometheus, "up{job='treegame'} == 1");
    awaitTwoSeries(
        prometheus, "sum by (instance) (treegame_queries_total{outcome=~'red.*|blue.*'}) > 0");
    assertThat(get(url("serve", 1, 8080) + "/")).contains("<title>treegame: play");
  }

  @Test
  @Timeout(value = 20, unit = TimeUnit.MINUTES)
  void theImageAndItsTagAndLabelsNameTheBuild() throws Exception {
    String script =
        "image=$(./build-image %s) && echo $image && docker run --rm $image --version && docker"
            + " image inspect --format '{{json .Config.Labels}}' $image";
    try (Program build = new Program(Map.of(), List.of("sh", "-c", script.formatted(project)))) {
      build.process.waitFor();
      assertThat(build.assertExit(0).out())
          .startsWith(project + ":" + Program.VERSION + "\n")
          .contains("treegame %s (commit %s)".formatted(Program.VERSION, Program.commit()))
          .contains("image.version\":\"" + Program.VERSION + '"')
          .contains("image.revision\":\"" + Program.commit() + '"');
    }
  }

  private static void awaitTwoSeries(String prometheus, String query) {
    String url = prometheus + "/api/v1/query?query=" + URLEncoder.encode(query, UTF_8);
    Program.await()
        .ignoreExceptionsInstanceOf(IOException.class)
        .untilAsserted(
            () ->
                assertThat(new JsonMapper().readTree(get(url)).at("/data/result"))
                    .as(query)
                    .hasSize(2));
  }

  private String url(String service, int replica, int port) throws Exception {
    String address = compose("port --index %d %s %d".formatted(replica, service, port)).strip();
    assertThat(address).matches("127\\.0\\.0\\.1:[1-9]\\d*");
    return "http://" + address;
  }

  private static String get(String url) throws IOException {
    try (InputStream body = URI.create(url).toURL().openStream()) {
      return new String(body.readAllBytes(), UTF_8);
    }
  }

  private String compose(String arguments) throws Exception {
    List<String> command = new ArrayList<>(List.of("docker-compose", "--project-name", project));
    command.addAll(
        List.of("-f", "docker-compose.yml", "-f", "src/test/deploy/compose-free-ports.yml"));
    command.addAll(List.of(arguments.split(" ")));
    try (Program compose = new Program(Map.of(), command)) {
      compose.process.waitFor();
      return compose.assertExit(0).out();
    }
  }
}
