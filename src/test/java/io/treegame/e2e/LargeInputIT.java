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

  @Test
  void aLegalQueryJustUnderTheLimitIsAnsweredInTheHeapThatTheMessageNames() throws Exception {
    Program.shell(folder, "treegame generate --count 1 --nodes 5200001 --shape path > query")
        .assertExit(0);
    assertThat(folder.resolve("query").toFile().length()).isBetween(62L << 20, 64L << 20);
    Program tight = Program.shell(folder, "cat query" + SOLVE.replace("256m", "128m"));
    String options = tight.awaitLog("JAVA_OPTS=(\\S+)");
    assertThat(tight.process.exitValue()).isEqualTo(3);
    assertThat(
            Program.shell(folder, "JAVA_OPTS=" + options + " treegame solve query")
                .assertExit(0)
                .out())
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
