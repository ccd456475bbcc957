package io.treegame.e2e;

import static io.treegame.e2e.Pipeline.ANSWER;
import static io.treegame.e2e.Pipeline.GOOD;
import static io.treegame.e2e.Program.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SolveIT {
  @TempDir Path folder;

  @Test
  void answersFilesAndStandardInputInOrderWithRejectionsInPlace() throws Exception {
    Files.writeString(folder.resolve("zoë.txt"), GOOD + "\r\n\r\n{\"root\":[1,\r\n" + GOOD);
    Program run =
        shell("echo '[1] 1 2' | LC_ALL=C treegame solve --format plain zo*.txt -").assertExit(1);
    assertThat(run.out().lines())
        .satisfiesExactly(
            line -> assertThat(line).isEqualTo("true"),
            line -> assertThat(line).startsWith("error: ").contains("zoë.txt:3"),
            line -> assertThat(line).isEqualTo("true"),
            line -> assertThat(line).contains("x is 2", "stdin:1"));
  }

  @Test
  void strictTakesNoValue() throws Exception {
    Files.writeString(folder.resolve("in"), "{\"root\":[1],\"x\":1,\"a\":1}");
    assertThat(shell("treegame solve --strict in").assertExit(1).out())
        .contains("in:1", "query.strict");
  }

  @Test
  void writesCsvThatASpreadsheetWillNotRun() throws Exception {
    Files.writeString(
        folder.resolve("in"),
        """
        {"id":"=1+1,\\"a\\"","root":[1,2,3],"x":2,"scores":true}
        {"id":-7,"root":[1],"x":1}
        [1] 1
        """);
    assertThat(shell("treegame solve --format csv in").assertExit(1).out().lines())
        .containsExactly(
            "id,n,x,y,red,blue,blueWins,scores,error,message",
            "\"'=1+1,\"\"a\"\"\",3,2,1,1,2,true,\"[2,null,1]\",,",
            "-7,1,1,,1,0,false,,,",
            ",,,,,,,,missing_field,\"'1' after the tree could be n or x; give both, or write x ="
                + " before it (at in:3)\"");
  }

  @Test
  void keepsColumnsAndIsStrictAboutTheOthers() throws Exception {
    Files.writeString(
        folder.resolve("in"), "User,root,x,scroes\n=Zoë,\"[1,2,3]\",2,\n-5,[1],1,true\n");
    assertThat(
            shell("treegame solve --format csv --strict --keep user,x in")
                .assertExit(1)
                .out()
                .lines())
        .satisfiesExactly(
            line -> assertThat(line).endsWith(",message,user,kept.x"),
            line -> assertThat(line).isEqualTo(",3,2,1,1,2,true,,,,'=Zoë,2"),
            line -> assertThat(line).contains("did you mean scores?").endsWith(",-5,1"));
  }

  @Test
  void theNameOfTheOutputChoosesItsFormat() throws Exception {
    shell("for name in a.CSV b.parquet; do echo '[1] 1 1' | treegame solve -o $name; done")
        .assertExit(0);
    assertThat(folder.resolve("a.CSV")).content().startsWith("id,n,x,");
    assertThat(Files.readAllBytes(folder.resolve("b.parquet"))).startsWith('P', 'A', 'R', '1');
  }

  @Test
  void saysSoWhenAFileHoldsNoQuery() throws Exception {
    assertThat(shell("echo '# later' > in; treegame solve in").assertExit(0).err())
        .contains("found no query in in");
  }

  @Test
  void resultsCanBeJoinedToRowsWithoutAnId() throws Exception {
    Files.writeString(folder.resolve("in"), "root,x\n[1],1\n,\n\n[1],2\n");
    Program run = shell("treegame solve in --with-source --format csv").assertExit(1);
    assertThat(run.out().lines().map(line -> line.replaceAll(".*,", "")))
        .containsExactly("source", "in:2", "in:5");
    assertThat(run.err()).contains("2 empty rows skipped");
    assertThat(shell("treegame solve in --with-source").out())
        .startsWith("{\"source\":\"in:2\",\"n\":1");
  }

  @Test
  void nothingInAnIdOrAFileNameSteersTheTerminal() throws Exception {
    Files.writeString(
        folder.resolve("a\033[2J"), "{\"id\":\"\\u001b[2J\\u202e\\r\",\"root\":[1],\"x\":1}\nx");
    Files.writeString(folder.resolve("a\nb"), "");
    Program run = shell("treegame solve --format csv --with-source --keep id a*").assertExit(1);
    assertThat(run.out() + run.err())
        .contains("\\u001b[2J\\u202e", "a\\u000ab")
        .doesNotContain("\033", "\u202e", "\r");
  }

  @Test
  void keepsTheOldOutputIfNothingIsReadable() throws Exception {
    Path results = Files.writeString(folder.resolve("results.csv"), "old");
    Program run =
        shell("head -c 999 /dev/zero > in; treegame solve in --format json -o results.csv")
            .assertExit(1);
    assertThat(run.err()).contains("unchanged", "in:1: this is binary data", "use --format csv");
    assertThat(results).hasContent("old");
  }

  /** The signal is kept from the JVM, as if it were slow to act on it. */
  @Test
  void keepsTheOldOutputIfCtrlCEndsThePipeFirst() throws Exception {
    Path results = Files.writeString(folder.resolve("results"), "old");
    try (Program solve = Program.treegame("solve", "-o", results.toString()).type(GOOD + "\n")) {
      awaitPartialOutput();
      solve.process.children().forEach(ProcessHandle::destroy);
      assertThat(solve.assertExit(3).err()).contains("interrupted");
    }
    assertThat(results).hasContent("old");
  }

  @Test
  void keepsTheOrderOnManyThreads() throws Exception {
    shell("treegame generate --count 200000 | treegame solve --threads 7 | cut -d'\"' -f4 > ids")
        .assertExit(0);
    shell("seq -f 'q%.0f' 200000 | cmp - ids").assertExit(0);
  }

  @Test
  void answersEachQueryAsItArrives() throws Exception {
    try (Program solve = Program.treegame("solve")) {
      for (String query :
          new String[] {GOOD, "hello", "[1] 1 1", "root =\n[1]\nx =\n1\n", "[" + GOOD}) {
        long answered = solve.out().lines().count();
        solve.type(query + "\n");
        await().until(() -> solve.out().lines().count() == answered + 1);
      }
      solve.type("]").assertExit(1);
    }
  }

  @Test
  void aGigabyteOfSmallQueriesFitsIn64Megabytes() throws Exception {
    String gigabyte =
        "treegame generate --count 100000 > part; for i in $(seq 105); do cat part; done";
    Program run = shell(gigabyte + " | JAVA_OPTS=-Xmx64m treegame solve --threads 32 | wc -l");
    assertThat(run.assertExit(0).out()).isEqualToIgnoringWhitespace("10500000");
  }

  @Test
  void pathsOfAMillionNodesFitIn256Megabytes() throws Exception {
    String paths = "treegame generate --count 8 --nodes 1000001 --shape path";
    Program run = shell(paths + " | JAVA_OPTS=-Xmx256m treegame solve --threads 16").assertExit(0);
    assertThat(run.out().lines()).hasSize(8).allMatch(line -> line.contains("\"n\":1000001"));
  }

  @Test
  void replacesTheOutputOnlyWhenComplete() throws Exception {
    Path results = Files.writeString(folder.resolve("results"), "old");
    try (Program solve = Program.treegame("solve", "-o", results.toString()).type(GOOD + "\n")) {
      awaitPartialOutput();
      solve.signal("TERM");
      solve.process.waitFor();
    }
    assertThat(folder.toFile().list()).containsExactly("results");
    assertThat(results).hasContent("old");

    Program run = shell("echo '[1,2,3] 3 2' | treegame solve -o results").assertExit(0);
    assertThat(results).hasContent("{" + ANSWER);
    assertThat(run.err()).contains("1 query, 0 rejected");
  }

  @ParameterizedTest
  @ValueSource(strings = {"in -o in", "in -o link", "-o in < in", "in >> in"})
  void neverDestroysAnInput(String arguments) throws Exception {
    Path input = Files.writeString(folder.resolve("in"), GOOD);
    Files.createSymbolicLink(folder.resolve("link"), input);
    assertThat(shell("treegame solve " + arguments).assertExit(2).err())
        .contains("is also an input");
    assertThat(input).hasContent(GOOD);
  }

  @Test
  void doesNothingIfAFileIsMissing() throws Exception {
    Files.writeString(folder.resolve("in"), GOOD);
    Program run = shell("treegame solve in absent").assertExit(2);
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).contains("cannot open absent: no such file");
  }

  @Test
  void endsQuietlyWhenThePipeCloses() throws Exception {
    Program run =
        shell("treegame generate --count 1000000000 | treegame solve | head -1").assertExit(0);
    assertThat(run.out()).startsWith("{\"id\":\"q1\"");
    assertThat(run.err()).isEmpty();
  }

  @Test
  void aFullDiskIsExit3() throws Exception {
    assumeTrue(Files.exists(Path.of("/dev/full")));
    assertThat(shell("echo '[1] 1 1' | treegame solve > /dev/full").assertExit(3).err())
        .contains("cannot write standard output");
  }

  @Test
  void loadsNoLibraryThatItDoesNotNeed() throws Exception {
    shell("echo '[1] 1 1' | JAVA_OPTS=-Xlog:class+load:file=classes treegame solve").assertExit(0);
    assertThat(Files.readString(folder.resolve("classes")))
        .contains("io.treegame.game.Tree")
        .doesNotContain("org.apache.kafka", "org.eclipse.jetty", "parquet.", "org.apache.avro");
  }

  @Test
  void aSeedGivesTheSameQueries() throws Exception {
    String generate = "treegame generate --count 1 --nodes 7 --shape complete --seed ";
    var lines =
        shell(generate + "1;" + generate + "1;" + generate + "2")
            .assertExit(0)
            .out()
            .lines()
            .toList();
    assertThat(lines.get(0))
        .isEqualTo(lines.get(1))
        .isNotEqualTo(lines.get(2))
        .doesNotContain("null");
  }

  private Program shell(String script) throws Exception {
    return Program.shell(folder, script);
  }

  private void awaitPartialOutput() {
    await()
        .until(
            () -> Arrays.stream(folder.toFile().listFiles()).anyMatch(file -> file.length() > 10));
  }
}
