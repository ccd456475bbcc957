package io.treegame.compat;

import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.e2e.Program;
import java.nio.file.Path;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Scripts that were written for the release find its commands, flags and exit codes. */
class CommandLineIT {
  /** A flag where the help defines it, and not where a description or an example mentions it. */
  private static final Pattern FLAG =
      Pattern.compile("(?m)(?<=^  )-\\w(?=, --)|(?<=^  -\\w, |^ {6})--[\\w-]+");

  @ParameterizedTest
  @CsvSource({
    "'',       ''",
    "demo,     --keep",
    "stream,   --bootstrap-server --input-topic --output-topic --dlq-topic --group --workers"
        + " --http-port --create-topics --until-end --config --set",
    "solve,    -o --output --format --threads --layout --query-max-bytes",
    "generate, --count --nodes --shape --seed --rate --bootstrap-server --topic --config --set",
    "explain,  -o --output --layout --query-max-bytes",
  })
  void aCommandHasItsFlags(String command, String flags) throws Exception {
    String help =
        Program.shell(Path.of("."), "treegame " + command + " --help").assertExit(0).out();
    assertThat(FLAG.matcher(help).results().map(MatchResult::group))
        .contains(("-h --help -V --version " + flags).split(" ", 0));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          0; echo '[1,null,2,null,null,3] 3 1' | treegame solve --layout heap --threads 1 -o out -
          0; treegame generate --count 1000000 | head -n 1
          1; echo '[1,null,2,null,null,3] 3 1' | treegame solve
          1; treegame explain '[1,2,3] 3 4'
          2; treegame solve --no-such-flag
          2; treegame solve no-such-file
          2; treegame generate --nodes 4
          3; printf '[1,2,3] 3 %s\\n' 1 2 3 | gzip | head -c -4 | treegame solve
          """)
  void exitCodes(int code, String script, @TempDir Path folder) throws Exception {
    Program.shell(folder, script).assertExit(code);
  }
}
