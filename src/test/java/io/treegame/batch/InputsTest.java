package io.treegame.batch;

import static io.treegame.batch.Runs.QUERY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.treegame.batch.read.Chunk;
import io.treegame.e2e.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InputsTest {
  @TempDir Path home;
  private Runs runs;

  @BeforeEach
  void start() {
    runs = new Runs(home);
  }

  @Test
  void aFolderIsItsVisibleFilesInTheOrderOfTheirPaths() throws IOException {
    for (String name :
        "b a/z a.txt B 10 9 _SUCCESS .crc _tmp/a a/.git/b ../other/c".split(" ", -1)) {
      runs.write("_in/" + name, QUERY);
    }
    runs.link("_in/linked", "other");
    runs.link("_in/.broken", "nowhere");
    runs.link("_in/_loop", "_in");
    assertThat(runs.inputs("_in").files())
        .extracting(InputFile::relativeName)
        .containsExactly("10", "9", "B", "a.txt", "a/z", "b", "linked/c");
  }

  @ParameterizedTest
  @CsvSource({"in, a link to a folder that holds it", "nowhere, no such file"})
  void aLinkThatLeadsToNoFileIsNamed(String target, String reason) throws IOException {
    runs.link("in/deep/link", target);
    assertThatThrownBy(() -> runs.inputs("in"))
        .isInstanceOf(UnusableFileException.class)
        .hasMessageContainingAll("in/deep/link: ", reason);
  }

  @ParameterizedTest
  @CsvSource({"layout=heap, --layout heap", "Rules=OPEN, --rules OPEN"})
  void aPartitionThatChangesTheQuestionIsRefused(String partition, String cure) throws IOException {
    runs.write("in/layout=level/rules=mine/a", QUERY);
    assertThat(runs.inputs("in").files()).hasSize(1);
    runs.write("in/" + partition + "/day=1/a", QUERY);
    assertThatThrownBy(() -> runs.inputs("in"))
        .isInstanceOf(UnusableFileException.class)
        .hasMessageEndingWith(cure);
    assertThatThrownBy(() -> runs.inputs("in/" + partition + "/day=1/a"))
        .hasMessageEndingWith(cure);
  }

  @Test
  void aTableWhoseLogMayRemoveFilesGetsAWarning() throws IOException {
    runs.write("in/_delta_log/0.json", "{}");
    runs.write("in/a", QUERY);
    assertThat(runs.inputs("in").files()).hasSize(1);
    assertThat(runs.warnings).singleElement().asString().contains("Delta");
  }

  @Test
  void anEmptyFolderGetsAWarningAndIsNotStandardInput() throws IOException {
    runs.write("in/_SUCCESS", "");
    assertThat(runs.inputs("in").files()).isEmpty();
    assertThat(runs.warnings).singleElement().asString().contains("found no file in");
  }

  @Test
  void anOutputFileMayNotBecomeAnInputOfTheNextRun() throws IOException {
    runs.write("in/deep/a", QUERY);
    runs.link("link", "in/deep");
    for (String output : List.of("in/new", "link/new", "link/../new")) {
      assertThatThrownBy(() -> runs.toFile(output, "in"))
          .isInstanceOf(UnusableFileException.class)
          .hasMessageContaining("the next run would read it");
    }
    runs.toFile("in/_results", "in");
    assertThat(runs.toFile("in/_results", "in").line()).startsWith("1 query,");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 9})
  void filesOfAnySizeKeepTheirOrder(int threads) throws IOException {
    Random random = new Random(threads);
    List<String> ids = new ArrayList<>();
    for (int file = 100; file < 160; file++) {
      StringBuilder text = new StringBuilder();
      for (int left = random.nextInt(10) == 0 ? 20_000 : random.nextInt(4); left > 0; left--) {
        ids.add("{\"id\":" + ids.size());
        text.append(ids.get(ids.size() - 1)).append(",\"root\":[1],\"x\":1}\n");
      }
      runs.write("in/" + file, text.toString());
    }
    runs.threads = threads;
    runs.toFile("all", "in");
    assertThat(runs.warnings).isNotEmpty().isSorted();
    List<String> results = Files.readAllLines(home.resolve("all"));
    assertThat(results.stream().map(line -> line.substring(0, line.indexOf(','))).toList())
        .isEqualTo(ids);
    runs.toFolder("out", "in");
    var files = Runs.contentOf(home.resolve("out"));
    files.keySet().removeIf(name -> !name.endsWith(".jsonl"));
    assertThat(String.join("", files.values()).lines().toList()).isEqualTo(results);
  }

  @Test
  void theLogShowsTheProgressAgainAndAgain() throws IOException {
    runs.write("in/a", QUERY.repeat(2));
    runs.write("in/b", QUERY.repeat(6));
    Inputs inputs = runs.inputs("in");
    List<String> log = new CopyOnWriteArrayList<>();
    ProgressDisplay display = new ProgressDisplay("solving", log::add);
    display.startLog(inputs.progress(), Duration.ofMillis(5));
    try {
      awaitLine(log, "solving: 0 of 2 files, 0 queries, 0% of 0.0 MB, 0 queries/s");
      Inputs.Reading reading = inputs.open(inputs.files().get(0));
      Chunk chunk = new Chunk(runs.settings);
      while (reading.fill(chunk)) {
        assertThat(chunk.count()).isPositive();
      }
      awaitLine(log, "solving: 1 of 2 files, 2 queries, 25% of 0.0 MB, ");
    } finally {
      display.end();
    }
  }

  private static void awaitLine(List<String> log, String start) {
    Program.await().until(() -> log.stream().anyMatch(line -> line.startsWith(start)));
  }
}
