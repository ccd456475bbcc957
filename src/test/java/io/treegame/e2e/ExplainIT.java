package io.treegame.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExplainIT {
  private static final String CLASSIC = "treegame explain '[1,2,3,4,5,6,7,8,9,10,11] 11 3'";

  @TempDir Path folder;

  @Test
  void comparesAGivenReplyWithTheBestOne() throws Exception {
    assertThat(
            shell("printf 'Input: root = [1,2,3], x = 2, y = 3\\nOutput: 1' | treegame explain")
                .assertExit(0)
                .out())
        .contains(
            "Red wins, 2 to 1.", "Blue replies at 3", "The best reply is 1", "by opening at 1")
        .doesNotContain("\033");
    assertThat(shell("treegame explain '[1]' 1 1").assertExit(0).out())
        .contains("blue has no move");
  }

  @Test
  void aMillionNodesGiveASmallWellFormedPicture() throws Exception {
    shell("treegame generate --count 1 --nodes 1000001 --shape path | treegame explain -o game.svg")
        .assertExit(0);
    Path file = folder.resolve("game.svg");
    var svg = DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(file.toFile());
    assertThat(svg.getDocumentElement().getTextContent()).contains("of 1,000,001");
    assertThat(Files.size(file)).isLessThan(30_000);
  }

  @Test
  void theReadmesPictureIsTodays() throws Exception {
    shell(CLASSIC + " -o game.svg").assertExit(0);
    assertThat(folder.resolve("game.svg")).hasSameBinaryContentAs(Path.of("docs/classic.svg"));
  }

  @Test
  void aRejectionWritesNoFile() throws Exception {
    assertThat(shell("treegame explain '[1,2,3] 3 9' -o game.svg").assertExit(1).err())
        .contains("x is 9");
    assertThat(shell("printf '[1] 1 1\\n[1] 1 1' | treegame explain").assertExit(1).err())
        .contains("just one");
    assertThat(shell(CLASSIC + " -o game.png").assertExit(2).err()).contains(".svg or .dot");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  @Tag("deploy")
  void graphvizReadsTheDotFile() throws Exception {
    Program run = shell(CLASSIC + " -o game.dot && dot -Tplain game.dot").assertExit(0);
    assertThat(run.out().lines().filter(line -> line.startsWith("node "))).hasSize(11);
    assertThat(run.err()).isEmpty();
  }

  @Test
  @Tag("deploy")
  void usesColourOnlyOnATerminalWithoutNoColor() throws Exception {
    String onTerminal = " TERM=xterm script -qec \"" + CLASSIC + "\" /dev/null";
    assertThat(shell("NO_COLOR=" + onTerminal).assertExit(0).out()).contains("\033[");
    assertThat(shell("NO_COLOR=1" + onTerminal).assertExit(0).out())
        .contains("Blue wins")
        .doesNotContain("\033[");
  }

  private Program shell(String script) throws Exception {
    return Program.shell(folder, script);
  }
}
