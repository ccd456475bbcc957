package io.treegame.batch;

import static io.treegame.batch.Runs.QUERY;
import static io.treegame.e2e.Program.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.e2e.Program;
import java.io.File;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FoldersIT {
  @TempDir Path home;

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "in --output-dir out -o file # either --output-dir or -o",
        "--output-dir out < in/a     # stdin is a stream",
        "in --output-dir ''          # needs the name of a folder",
        "''                          # cannot open ''",
        "in > in/results             # standard output is also an input"
      },
      quoteCharacter = '"')
  void refuses(String arguments, String reason) throws Exception {
    new Runs(home).write("in/a", QUERY);
    assertThat(shell("treegame solve " + arguments).assertExit(2).err()).contains(reason);
    assertThat(home.toFile().list()).containsExactly("in");
  }

  @Test
  void aRerunHasTheSameWarningsAndExitCodeAndNeedsTheLock() throws Exception {
    new Runs(home).write("in/a", QUERY + "[1] 1 2");
    String solve = "treegame solve in --output-dir out --keep custmer";
    for (int run = 0; run < 2; run++) {
      assertThat(shell(solve).assertExit(1).err().lines())
          .satisfiesExactly(
              line -> assertThat(line).contains("no query has the field 'custmer'"),
              line -> assertThat(line).contains("2 queries, 1 rejected"));
    }
    Path lock = home.resolve("out/.treegame-lock");
    try (FileChannel other = FileChannel.open(lock, StandardOpenOption.WRITE)) {
      other.lock();
      assertThat(shell(solve).assertExit(2).err()).contains("another run is writing to it");
    }
  }

  @Test
  void refusesToShowParquetOnATerminal() throws Exception {
    String script =
        "\"$JAVA_HOME/bin/java\" -Dtreegame.terminals=1 -cp '%s/lib/*' io.treegame.cli.Main solve"
            + " --format parquet";
    assertThat(shell(script.formatted(Program.HOME)).assertExit(2).err()).contains("add -o FILE");
  }

  @Test
  void aLargerHeapAnswersWhatWasTooLarge() throws Exception {
    shell("treegame generate --count 1 --nodes 400001 --shape path > big").assertExit(0);
    shell("JAVA_OPTS=-Xmx24m treegame solve big --output-dir out").assertExit(1);
    shell("JAVA_OPTS=-Xmx200m treegame solve big --output-dir out").assertExit(0);
  }

  @Test
  void aRerunRemovesThePartFileOfAKilledRunButNotOfALiveOne() throws Exception {
    String results = home.resolve("results").toString();
    String rerun = "echo '[1] 1 1' | treegame solve -o results";
    try (Program solve = Program.treegame("solve", "-o", results).type(QUERY)) {
      await().until(() -> Arrays.stream(home.toFile().listFiles()).anyMatch(f -> f.length() > 0));
      shell(rerun).assertExit(0);
      solve.process.destroyForcibly().waitFor();
    }
    assertThat(home.toFile().list()).hasSize(2);
    shell(rerun).assertExit(0);
    assertThat(home.toFile().list()).containsExactly("results");
  }

  @Test
  @Tag("slow")
  void manyFilesNeedLittleMemoryAndFewDescriptors() throws Exception {
    shell("mkdir in; treegame generate --count 5000 | split -l 1 -a 4 - in/").assertExit(0);
    String limited = "ulimit -n $(($(ls %s/lib | wc -l) + 30)); ".formatted(Program.HOME);
    for (String output : new String[] {"-o all", "--output-dir out", "--output-dir out"}) {
      Program run = shell(limited + "JAVA_OPTS=-Xmx64m treegame solve in " + output);
      assertThat(run.assertExit(0).err()).contains("5,000 queries, 0 rejected");
    }
    shell("cat out/*.jsonl | cmp - all").assertExit(0);
  }

  /** Each run starts from the results of other inputs in another format, which have to go. */
  @ParameterizedTest
  @CsvSource({"json, 1", "parquet, 2"})
  @Tag("slow")
  void killedRunsEndWithTheSameFilesAsOneThatWasNot(String format, long seed) throws Exception {
    Runs runs = new Runs(home);
    Random random = new Random(seed);
    for (int i = 0; i < 120; i++) {
      String queries = (QUERY + "[1] 1 2\n").repeat(i % 100 == 7 ? 20_000 : random.nextInt(50));
      runs.write("in/day=" + i % 7 + "/part-" + i + ".json", queries);
      runs.write("old/day=" + i % 9 + "/part-" + i + ".json", QUERY);
    }
    shell("treegame solve old --format plain --output-dir start; cp -a start whole").assertExit(0);
    Map<String, String> start = Runs.contentOf(home.resolve("start"));
    long duration;
    try (Program run = solve(format, "whole")) {
      awaitChange(run, "whole");
      long changedAt = System.nanoTime();
      run.assertExit(1);
      duration = System.nanoTime() - changedAt;
    }
    Map<String, String> whole = Runs.contentOf(home.resolve("whole"));
    int unfinished = 0;
    for (int round = 0; round < 5; round++) {
      String out = "out" + round;
      shell("cp -a start " + out).assertExit(0);
      for (int kills = 1 + random.nextInt(3); kills > 0; kills--) {
        try (Program run = solve(format, out)) {
          awaitChange(run, out);
          run.process.waitFor((long) (random.nextDouble() * duration), TimeUnit.NANOSECONDS);
        }
        Map<String, String> left = Runs.contentOf(home.resolve(out));
        if (left.containsKey("_SUCCESS")) {
          assertThat(left).isIn(start, whole);
        } else {
          unfinished++;
          left.keySet().removeIf(name -> name.startsWith("."));
          left.forEach((name, bytes) -> assertThat(bytes).isIn(start.get(name), whole.get(name)));
        }
      }
      solve(format, out).assertExit(1);
      assertThat(Runs.contentOf(home.resolve(out))).isEqualTo(whole);
    }
    assertThat(unfinished).isPositive();
  }

  private void awaitChange(Program run, String out) {
    File success = home.resolve(out).resolve("_SUCCESS").toFile();
    await()
        .pollInterval(Duration.ofMillis(1))
        .until(() -> !success.exists() || !run.process.isAlive());
  }

  private Program solve(String format, String out) throws Exception {
    return Program.treegame(
        "solve",
        home.resolve("in").toString(),
        "--format=" + format,
        "--output-dir=" + home.resolve(out));
  }

  private Program shell(String script) throws Exception {
    return Program.shell(home, script);
  }
}
