package io.treegame.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Runs the README's commands as they are written. */
class QuickStartIT {
  private static final Path CHECKOUT = Path.of("").toAbsolutePath();

  @Test
  void theDemoShowsAnAnswerARejectionThroughputAndItsCheck() throws Exception {
    String command = find("(?m)^(\\./treegame demo.*)").get(0).group(1);
    Program demo = Program.shell(CHECKOUT, command).assertExit(0);
    assertThat(demo.out())
        .contains(
            "{\"id\":\"classic\",\"n\":11,\"x\":3,\"y\":1,\"red\":3,\"blue\":8,\"blueWins\":true}")
        .contains("x_not_in_tree");
    assertThat(demo.err()).contains("queries/s", "exactly one each", "removed its files");
  }

  @Test
  void eachPromptPrintsWhatStandsBelowIt() throws Exception {
    var examples = find("(?m)^\\$ (.*)\n((?:[^$`].*\n|\n)*)");
    assertThat(examples).isNotEmpty();
    for (var example : examples) {
      assertThat(Program.shell(CHECKOUT, example.group(1)).out()).isEqualTo(example.group(2));
    }
  }

  private static List<MatchResult> find(String regex) throws Exception {
    return Pattern.compile(regex)
        .matcher(Files.readString(Path.of("README.md")))
        .results()
        .toList();
  }
}
