package io.treegame.batch;

import static io.treegame.batch.Runs.QUERY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.treegame.batch.read.InputFormat;
import io.treegame.query.Layout;
import io.treegame.query.QuerySettings;
import io.treegame.query.Rules;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OutputFolderTest {
  private static final byte[] CUT_OFF_GZIP = {0x1f, (byte) 0x8b, 8, 0, 0, 0, 0, 0, 0, 3, 0x2b};

  @TempDir Path home;
  private Runs runs;

  @BeforeEach
  void start() throws IOException {
    runs = new Runs(home);
    runs.write("in/a.json", QUERY);
    runs.write("in/day=1/b.txt", QUERY);
  }

  @ParameterizedTest
  @CsvSource({
    "a.jsonl, a.jsonl",
    "a.CSV.GZ, a.jsonl",
    "date=2026-01-01/part-00000-1f.c000.snappy.parquet, date=2026-01-01/part-00000-1f.c000.jsonl",
    "part-00001-1f-c000.json.zst, part-00001-1f-c000.jsonl",
    "games.2026.01, games.2026.01.jsonl",
    "games.br.csv, games.br.jsonl",
    "old.csv/000, old.csv/000.jsonl",
    ".csv, .csv.jsonl"
  })
  void aResultIsNamedAfterItsInput(String input, String result) {
    assertThat(ResultNames.of(new InputFile(input, input, 0), Format.JSON)).isEqualTo(result);
  }

  @Test
  void aRerunSkipsEveryFileAndReportsTheSame() throws IOException {
    runs.write("in/empty", "");
    runs.write("in/table.csv", "root,moves,first name\n[1],[1],Zoë\n,,\n[1],[2],\n");
    runs.format = Format.CSV;
    runs.settings = keeping("first name", "custmer");
    Map<String, String> first = null;
    for (String unchanged : List.of("in ", "4 of 4 files unchanged, ")) {
      BatchSummary summary = runs.toFolder("out", "in");
      assertThat(summary.line())
          .startsWith("4 queries, 1 rejected, 1 empty row skipped, " + unchanged);
      assertThat(summary.neverKept()).containsExactly("custmer");
      assertThat(summary.hasMoves()).isTrue();
      assertThat(runs.warnings).containsExactly("found no query in " + home.resolve("in/empty"));
      first = first == null ? content() : first;
      assertThat(content()).isEqualTo(first);
    }
    assertThat(visible())
        .containsExactly("_SUCCESS", "a.csv", "day=1/", "day=1/b.csv", "empty.csv", "table.csv");
    assertThat(first.get("empty.csv")).startsWith("id,n,").hasLineCount(1);
  }

  @Test
  void eachParquetResultIsAWholeFile() throws IOException {
    runs.write("in/empty", "");
    runs.format = Format.PARQUET;
    runs.settings = keeping("x");
    runs.toFolder("out", "in");
    for (String name : List.of("a.parquet", "day=1/b.parquet", "empty.parquet")) {
      assertThat(content().get(name)).startsWith("PAR1").endsWith("PAR1");
    }
    assertThat(runs.toFile("again", "out").line()).startsWith("2 queries");
  }

  @Test
  void anInputWithoutFilesRemovesNoResults() throws IOException {
    runs.write("unmounted/_empty", "");
    runs.toFolder("new", "unmounted");
    runs.toFolder("out", "in");
    Map<String, String> before = content();
    assertThatThrownBy(() -> runs.toFolder("out", "unmounted"))
        .isInstanceOf(UnusableFileException.class)
        .hasMessageContaining("all earlier results would be removed");
    assertThat(content()).isEqualTo(before);
  }

  @Test
  void anInputCountsByItsContent() throws IOException {
    Path input = home.resolve("in/a.json");
    FileTime time = Files.getLastModifiedTime(input);
    runs.toFolder("out", "in");
    Files.setLastModifiedTime(runs.write("in/a.json", QUERY.replace(":2", ":1")), time);
    Files.delete(home.resolve("in/day=1/b.txt"));
    runs.write("in/day=1/b.txt", QUERY);
    assertThat(runs.toFolder("out", "in").line()).contains("1 of 2 files unchanged");
    assertThat(content().get("a.jsonl")).contains("\"x\":1");
  }

  @Test
  void everySettingButTheThreadsCounts() throws IOException {
    runs.toFolder("out", "in");
    for (Runnable change :
        List.<Runnable>of(
            () -> runs.withSource = true,
            () -> runs.withTurn = true,
            () -> runs.version = "2",
            () -> runs.inputFormat = InputFormat.LINES,
            () -> runs.settings = keeping("a", "b"),
            () -> runs.settings = keeping("b", "a"),
            () -> runs.settings = runs.settings.withPath("/after"),
            () -> runs.settings = runs.settings.withMaxBytes(99))) {
      change.run();
      assertThat(runs.toFolder("out", "in").line()).doesNotContain("unchanged");
    }
    runs.threads = 1;
    assertThat(runs.toFolder("out", "in").line()).contains("2 of 2 files unchanged");
    assertThat(runs.toFolder("out", "./in").line()).doesNotContain("unchanged");
  }

  @Test
  void aMissingOrDamagedResultIsMadeAgain() throws IOException {
    runs.toFolder("out", "in");
    Map<String, String> whole = content();
    runs.write("out/a.jsonl", whole.get("a.jsonl").replace('2', '3'));
    Files.delete(home.resolve("out/day=1/b.jsonl"));
    runs.toFolder("out", "in");
    assertThat(content()).isEqualTo(whole);
  }

  @Test
  void aManifestThatIsCutOffAnywhereCostsOnlyTime() throws IOException {
    runs.toFolder("out", "in");
    Map<String, String> whole = content();
    String manifest = whole.get(".treegame-manifest");
    for (int length = 0; length < manifest.length(); length += 13) {
      runs.write("out/.treegame-manifest", manifest.substring(0, length));
      assertThat(runs.toFolder("out", "in").line()).startsWith("2 queries, 0 rejected");
      assertThat(content()).isEqualTo(whole);
    }
  }

  @Test
  void onlyOurOwnStaleResultsAreRemoved() throws IOException {
    runs.write("in/edited", QUERY);
    runs.toFolder("out", "in");
    runs.write("out/mine.jsonl", "mine");
    runs.write("out/edited.jsonl", "mine too");
    Files.delete(home.resolve("in/day=1/b.txt"));
    runs.format = Format.PLAIN;
    runs.toFolder("out", "in");
    assertThat(visible())
        .containsExactly("_SUCCESS", "a.txt", "edited.jsonl", "edited.txt", "mine.jsonl");
    assertThat(runs.warnings).hasSize(2).last().asString().startsWith("dropped ");
    assertThat(runs.warnings.get(0)).contains("edited.jsonl", "stays");
  }

  @Test
  void aDamagedInputLosesItsResultAndTheOthersAreDone() throws IOException {
    runs.toFolder("out", "in");
    Files.write(home.resolve("in/a.json"), CUT_OFF_GZIP);
    runs.write("in/z", QUERY);
    assertThatThrownBy(() -> runs.toFolder("out", "in"))
        .isExactlyInstanceOf(IOException.class)
        .hasMessageStartingWith("1 of 3 files could not be read");
    assertThat(runs.warnings).singleElement().asString().contains("a.json: the gzip data is");
    assertThat(visible()).containsExactly("day=1/", "day=1/b.jsonl", "z.jsonl");
    runs.write("in/a.json", QUERY);
    assertThat(runs.toFolder("out", "in").line()).contains("2 of 3 files unchanged");
    assertThat(visible()).contains("_SUCCESS", "a.jsonl");
  }

  @Test
  void anInputThatChangesWhileItIsReadIsNotDone() throws IOException {
    runs.toFolder("out", "in");
    Path input = runs.write("in/a.json", QUERY + QUERY);
    Inputs inputs = runs.inputs("in");
    try (OutputFolder output = runs.open("out", inputs)) {
      Output.Part part = output.partFor(inputs.files().get(0));
      assertThat(part.reuseOrBegin()).isNull();
      assertThat(visible()).doesNotContain("_SUCCESS");
      Files.writeString(input, QUERY, StandardOpenOption.APPEND);
      assertThatThrownBy(() -> part.end(new Tally(), null))
          .isInstanceOf(UnreadableInputException.class)
          .hasMessageEndingWith("it changed while it was read");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "in, in, inside an input",
    "in/_new/deeper, in, inside an input",
    "new/../in/out, in, inside an input",
    "link/../out, in, inside an input",
    "link/out, in, inside an input",
    "., in, inside the output folder",
    "in, in/a.json, inside the output folder",
    "in, link, inside the output folder",
    "in, linked.txt, inside the output folder",
    "trap, in, inside an input",
    "out, in other/a.csv, both need the name",
    "out, in in, both need the name",
    "out, in nested, both need the name",
    "out, /dev/null, is a stream",
    "other/a.csv, in, is in the way"
  })
  void refusesBeforeItChangesAnything(String folder, String inputs, String reason)
      throws IOException {
    runs.link("link", "in/day=1");
    runs.link("linked.txt", "in/a.json");
    runs.link("trap/day=1", "in/day=1");
    runs.write("other/a.csv", QUERY);
    runs.write("nested/a.jsonl/c", QUERY);
    Map<String, String> before = Runs.contentOf(home);
    assertThatThrownBy(() -> runs.toFolder(folder, inputs.split(" ")))
        .isInstanceOf(UnusableFileException.class)
        .hasMessageContaining(reason);
    assertThat(Runs.contentOf(home)).isEqualTo(before);
  }

  private static QuerySettings keeping(String... names) {
    return new QuerySettings(1000, Layout.LEVEL, Rules.CLASSIC, "", false, List.of(names));
  }

  private Map<String, String> content() throws IOException {
    return Runs.contentOf(home.resolve("out"));
  }

  private List<String> visible() throws IOException {
    return content().keySet().stream().filter(name -> !name.startsWith(".")).toList();
  }
}
