package io.treegame.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HelpIT {
  @Test
  void helpAndCompletionCoverEveryCommand() throws Exception {
    String overview = run("treegame help", 0).out();
    List<String> commands =
        Pattern.compile("(?m)^  ([a-z]+)  ")
            .matcher(overview)
            .results()
            .map(it -> it.group(1))
            .toList();

    assertThat(commands).contains("stream", "solve", "completion", "help");
    assertThat(complete("''")).containsAll(commands);
    assertThat(complete("help ''")).containsAll(commands);
    assertThat(run("treegame help stream", 0).out())
        .isEqualTo(run("treegame stream --help", 0).out());
    assertThat(complete("stream --boot")).containsExactly("--bootstrap-server");
  }

  @ParameterizedTest
  @ValueSource(strings = {"solve", "serve", "stream", "check", "send", "dlq replay"})
  void aCommandHasTheQueryFlagsThatRejectionsAdvise(String command) throws Exception {
    assertThat(run("treegame " + command + " --help", 0).out())
        .contains("--query-path", "--layout", "--rules", "--strict", "--keep", "--query-max-bytes");
  }

  @ParameterizedTest
  @CsvSource({"solve --fromat=csv, --format", "sovle, solve", "help straem, stream"})
  void aCloseNameIsSuggested(String arguments, String meant) throws Exception {
    assertThat(run("treegame " + arguments, 2).err()).contains("Did you mean " + meant + "?");
  }

  @ParameterizedTest
  @ValueSource(strings = {"solve --force-all", "start"})
  void aFarOneIsNot(String arguments) throws Exception {
    assertThat(run("treegame " + arguments, 2).err().lines())
        .hasSize(2)
        .last()
        .asString()
        .startsWith("See ");
  }

  /** Returns what bash offers when Tab is pressed after these words. */
  private static List<String> complete(String words) throws Exception {
    String script =
        """
        source <(treegame completion bash)
        COMP_WORDS=(treegame %s)
        COMP_LINE="${COMP_WORDS[*]}"
        COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        _complete_treegame
        printf '%%s\\n' "${COMPREPLY[@]}"
        """
            .formatted(words);
    return run(script, 0).out().lines().map(String::strip).toList();
  }

  private static Program run(String script, int exitCode) throws Exception {
    return Program.shell(Path.of("."), script).assertExit(exitCode);
  }
}
