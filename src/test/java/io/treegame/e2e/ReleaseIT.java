package io.treegame.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The archive, unpacked to a path with spaces and run through a symbolic link. */
class ReleaseIT {
  @TempDir static Path folder;
  private static Path home;

  @BeforeAll
  static void unpack() throws Exception {
    Path archive = Path.of("target/treegame-" + Program.VERSION + ".tar.gz").toAbsolutePath();
    String script =
        "mkdir 'my apps' && tar -xzf '%s' -C 'my apps' && ln -s my*/*/bin/treegame link";
    Program.shell(folder, script.formatted(archive)).assertExit(0);
    home = folder.resolve("my apps/treegame-" + Program.VERSION);
  }

  @Test
  void solvesAndKnowsItsVersionAndCommit() throws Exception {
    Program run =
        Program.shell(
            folder,
            "./link --version; echo '[1,2,3] 3 2' | ./link solve --format plain; ls my*/*/config");
    assertThat(run.assertExit(0).out().lines())
        .containsExactly(
            "treegame %s (commit %s)".formatted(Program.VERSION, Program.commit()),
            "true",
            "treegame.properties");
  }

  @Test
  void solveLoadsItsClassesFromAnArchiveAlsoAfterAMove(@TempDir Path own) throws Exception {
    String solve = "echo '[1] 1 1' | JAVA_OPTS=-Xlog:class+load:file=classes %s/bin/treegame solve";
    for (String script :
        List.of(
            "cp -R '%s'/my*/* copy && ".formatted(folder) + solve.formatted("copy"),
            "mv copy moved && " + solve.formatted("moved"))) {
      Program run = Program.shell(own, script).assertExit(0);
      assertThat(run.out()).startsWith("{\"n\":1,");
      assertThat(run.err()).isEmpty();
      assertThat(own.resolve("classes"))
          .content()
          .contains("io.treegame.game.Tree source: shared objects file")
          .doesNotContain("picocli.CommandLine source");
    }
    String[] archives = own.resolve("moved/cache").toFile().list();
    Program.shell(own, "export TIME_STYLE=long-iso; " + solve.formatted("moved")).assertExit(0);
    assertThat(own.resolve("moved/cache").toFile().list())
        .containsExactlyInAnyOrder(archives)
        .allMatch(name -> name.endsWith(".jsa"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "rm -rf copy/cache; touch copy/cache",
        "./solve; chmod u+w copy/cache/*; truncate -s 100000 copy/cache/*",
        "export JAVA_OPTS=-XX:+UseZGC",
        "export JAVA_OPTS=-Xshare:off"
      })
  void solveStartsQuietlyWithoutAUsableArchive(String obstacle, @TempDir Path own)
      throws Exception {
    String script =
        """
        mkdir copy && cp -R '%s'/my*/*/bin '%1$s'/my*/*/lib '%1$s'/my*/*/libexec copy
        echo "echo '[1,2,3] 3 2' | copy/bin/treegame solve --format plain" >solve && chmod +x solve
        { %s; } >/dev/null
        ./solve
        """;
    Program run = Program.shell(own, script.formatted(folder, obstacle)).assertExit(0);
    assertThat(run.out()).isEqualTo("true\n");
    assertThat(run.err()).isEmpty();
  }

  @Test
  void theChartAndTheChangelogHaveTheVersionOfThePom() {
    assertThat(home.resolve("helm/treegame/Chart.yaml"))
        .content()
        .contains(
            "\nversion: " + Program.VERSION + "\n", "\nappVersion: " + Program.VERSION + "\n");
    assertThat(home.resolve("CHANGELOG.md")).content().contains("\n## " + Program.VERSION + "\n");
  }

  @Test
  void theBillOfMaterialsHasTheHashOfEveryLibrary() throws Exception {
    assumeFalse(
        "offline=true".equals(System.getProperty("maven.mode")),
        "Maven makes none when it is offline");
    JsonNode bom = JsonMapper.shared().readTree(home.resolve("bom.cdx.json"));
    assertThat(bom.get("bomFormat").asString()).isEqualTo("CycloneDX");
    assertThat(bom.at("/metadata/component/version").asString()).isEqualTo(Program.VERSION);
    assertThat(bom.get("components").findValuesAsString("scope")).containsOnly("required");
    Set<String> hashes = Set.copyOf(bom.get("components").findValuesAsString("content"));

    List<String> unlisted = new ArrayList<>();
    for (String jars : List.of("lib", "broker")) {
      for (File jar : home.resolve(jars).toFile().listFiles()) {
        byte[] hash = MessageDigest.getInstance("SHA-256").digest(Files.readAllBytes(jar.toPath()));
        if (!hashes.contains(HexFormat.of().formatHex(hash))) {
          unlisted.add(jars + "/" + jar.getName().replaceFirst("-\\d.*", ""));
        }
      }
    }
    // Maven resolves only one kafka-clients, so it does not know the demo broker's own.
    assertThat(unlisted).containsExactly("lib/treegame", "broker/kafka-clients");
  }

  /** A tracked file that the image's build did not get would make its commit end in -dirty. */
  @Test
  void theImagesBuildGetsEveryTrackedFile() throws Exception {
    assumeFalse(Program.commit().equals("unknown"), "this needs git");
    assertThat(Files.readAllLines(Path.of(".dockerignore")))
        .containsAll(
            Program.shell(Path.of("."), "git ls-tree --name-only HEAD | sed 's/^/!/'")
                .assertExit(0)
                .out()
                .lines()
                .toList());
  }

  @Test
  void holdsTheSchemas() throws Exception {
    assertThat(Program.shell(folder, "ls my*/*/schemas").assertExit(0).out().lines())
        .containsExactlyInAnyOrder(
            "asyncapi.yaml",
            "query.avsc",
            "query.schema.json",
            "result.avsc",
            "treegame.proto",
            "result.schema.json");
  }

  @Test
  void theDocsHaveNoDeadLinks() throws Exception {
    assertThat(home.resolve("README.md")).content().contains("](docs/");
    assertThat(MarkdownLinks.deadIn(home)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "demo", "stream", "check", "solve", "generate", "explain"})
  void helpShowsAnExample(String command) throws Exception {
    assertThat(Program.shell(folder, "./link " + command + " --help").assertExit(0).out())
        .containsPattern("Example:\n.*treegame " + command);
  }

  @Test
  @Tag("slow")
  void theKeptDemoAnswersAQueryOfOursAndLeavesNothingBehind(@TempDir Path temporary)
      throws Exception {
    Map<String, String> environment = Map.of("JAVA_OPTS", "-Djava.io.tmpdir=" + temporary);
    try (Program demo = new Program(environment, List.of(folder + "/link", "demo", "--keep"))) {
      try (Pipeline pipeline = new Pipeline(demo.awaitLog("Kafka +(127\\S+)\n +Status"));
          var results = pipeline.consumer("treegame-results")) {
        pipeline
            .producer(Map.of())
            .send(new ProducerRecord<>("treegame-queries", "mine", Pipeline.GOOD))
            .get();
        Program.await()
            .untilAsserted(
                () ->
                    assertThat(results.poll(Duration.ofMillis(50)))
                        .anyMatch(
                            result ->
                                result.key().equals("mine")
                                    && result.value().endsWith(Pipeline.ANSWER)));
      }
      List<ProcessHandle> children = demo.process.descendants().toList();
      assertThat(children).isNotEmpty();

      demo.signal("TERM");

      demo.assertExit(0);
      assertThat(children).noneMatch(ProcessHandle::isAlive);
      try (var left = Files.list(temporary)) {
        assertThat(left).isEmpty();
      }
    }
  }
}
