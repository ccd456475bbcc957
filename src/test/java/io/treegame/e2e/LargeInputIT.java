package io.treegame.e2e;

import static io.treegame.e2e.Pipeline.ANSWER;
import static io.treegame.e2e.Pipeline.GOOD;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LargeInputIT {
  private static final String SOLVE = " | JAVA_OPTS=-Xmx256m treegame solve";
  private static final String REPEAT =
      "repeat() { (yes \"$1\" || :) | head -n \"$2\" | tr -d '\\n'; }; ";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "printf '{\"root\":['; repeat 1234,1234,1234,1234, 15000000",
        "printf 'root = ['; repeat 1234,1234,1234,1234, 15000000",
        "repeat [ 500000",
        "printf '{\"x\":1,\"root\":'; repeat '{\"val\":1,\"left\":' 500000; printf null; repeat }"
            + " 500001"
      })
  void whatIsTooLargeCostsOnlyItself(String script) throws Exception {
    Program run =
        Program.shell(folder, REPEAT + "(" + script + "; echo; echo '" + GOOD + "')" + SOLVE);
    assertThat(run.assertExit(1).out().lines())
        .satisfiesExactly(
            first -> assertThat(first).contains("too_large"),
            second -> assertThat(second).endsWith(ANSWER));
  }

  /** Each query fits in the heap as bytes, but not once it is read. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "printf '{\"x\":1,\"root\":['; repeat 1,1,1,1,1, 500000; printf '1]}'",
        "printf '{\"x\":1,\"root\":[1],\"user\":\"'; repeat €€€ 500000; printf '\"}'",
        "printf 'rules = open, x = 1, root = ['; repeat '\"a\",' 1000000; printf '\"a\"]'"
      })
  void whatIsTooLargeForTheHeapCostsOnlyItself(String script) throws Exception {
    String queries = "(for i in 1 2 3; do " + script + "; echo; done; echo '" + GOOD + "')";
    Program run =
        Program.shell(
            folder, REPEAT + queries + SOLVE.replace("256m", "64m") + " --keep user --threads 4");
    assertThat(run.assertExit(1).out().lines())
        .map(line -> line.contains("too_large") ? "too_large" : line)
        .containsExactly("too_large", "too_large", "too_large", "{" + ANSWER);
  }

  @ParameterizedTest
  @ValueSource(strings = {"[1],1,\"€\\r\\n", "[1],\"€\"\"\\r", "\"array([€"})
  void aHugeCellCostsOnlyItsRow(String start) throws Exception {
    String table =
        "(printf 'root,x,user\\n" + start + "'; repeat '1 1 1 ' 1000000; printf '])\"\\n[1],1\\n')";
    Program run =
        Program.shell(folder, REPEAT + table + SOLVE.replace("256m", "64m") + " --keep user");
    assertThat(run.assertExit(1).out().lines())
        .satisfiesExactly(
            first -> assertThat(first).containsAnyOf("too_large", "invalid_field"),
            second -> assertThat(second).contains("\"n\":1,"));
  }

  @Test
  void aSmallHeapHoldsMegabytesOfScoresOrOfKeptText() throws Exception {
    String queries =
        "(printf '{\"x\":1,\"scores\":true,\"root\":['; seq -s, 450001 | tr -d '\\n"
            + "'; echo ']}'; printf '%s' '{\"x\":1,\"root\":[1],\"user\":\"\\n"
            + "'; repeat aaa 800000; echo '\"}')";
    Program run =
        Program.shell(folder, REPEAT + queries + SOLVE.replace("256m", "64m") + " --keep user");
    assertThat(run.assertExit(0).out().lines()).hasSize(2);
  }

  @Test
  void aLegalQueryJustUnderTheLimitIsRejectedInASmallHeapAndAnsweredInOneGigabyte()
      throws Exception {
    Program.shell(folder, "treegame generate --count 1 --nodes 5200001 --shape path > query")
        .assertExit(0);
    assertThat(folder.resolve("query").toFile().length()).isBetween(62L << 20, 64L << 20);
    assertThat(
            Program.shell(folder, "cat query" + SOLVE.replace("256m", "128m")).assertExit(1).out())
        .contains("\"id\":\"q1\"", "too_large", "JAVA_OPTS=-Xmx");
    assertThat(Program.shell(folder, "JAVA_OPTS=-Xmx1g treegame solve query").assertExit(0).out())
        .contains("\"n\":5200001");
  }

  @Test
  @Tag("slow")
  void aGigabyteArrayOnOneLineStreamsOutOfGzip() throws Exception {
    String part = "treegame generate --count 10000 --nodes 99 | tr '\\n' , | gzip -1 > part; ";
    String array = "(printf [ | gzip; for i in $(seq 125); do cat part; done; printf ] | gzip)";
    assertThat(Program.shell(folder, part + array + SOLVE + " | wc -l").assertExit(0).out())
        .isEqualToIgnoringWhitespace("1250000");
  }

  @Test
  void aCutOffGzipFileIsExit3() throws Exception {
    String cut = "treegame generate --count 50000 | gzip > whole; head -c 500000 whole > cut; ";
    assertThat(Program.shell(folder, cut + "treegame solve cut -o results").assertExit(3).err())
        .contains("cannot read cut: the gzip data is");
    assertThat(folder.resolve("results")).doesNotExist();
  }
}
