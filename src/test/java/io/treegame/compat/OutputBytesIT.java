package io.treegame.compat;

import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.e2e.Program;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code solve} and {@code generate} write the release's bytes, but for a message's wording. */
class OutputBytesIT {
  @Test
  void jsonResults() throws Exception {
    assertThat(Released.withoutMessages(solve("json")))
        .isEqualTo(Released.withoutMessages(Released.text("results.json")));
  }

  @Test
  void plainResults() throws Exception {
    assertThat(withoutPlainMessages(solve("plain")))
        .isEqualTo(withoutPlainMessages(Released.text("results.plain")));
  }

  @Test
  void csvResults() throws Exception {
    assertThat(withoutCsvMessages(solve("csv")))
        .isEqualTo(withoutCsvMessages(Released.text("results.csv")));
  }

  @ParameterizedTest
  @CsvSource({
    "defaults, ''",
    "random,   --count 3 --nodes 15 --seed 42 --shape random",
    "complete, --count 3 --nodes 15 --seed 42 --shape complete",
    "path,     --count 3 --nodes 15 --seed 42 --shape path",
  })
  void generatedQueries(String name, String flags) throws Exception {
    assertThat(Program.shell(Released.FOLDER, "treegame generate " + flags).assertExit(0).out())
        .isEqualTo(Released.text("generate-" + name + ".jsonl"));
  }

  private static String solve(String format) throws Exception {
    String command = "treegame solve --query-max-bytes 200 --format " + format + " queries.txt";
    return Program.shell(Released.FOLDER, command).assertExit(1).out();
  }

  /** Keeps the code and the source of {@code error: MESSAGE (CODE at SOURCE)}. */
  private static String withoutPlainMessages(String results) {
    return results.replaceAll("(?m)^error: .+ (\\(\\w+ at \\S+\\))$", "error: ... $1");
  }

  /** Keeps the source in the last cell. Whether that cell has quotes depends on the wording. */
  private static String withoutCsvMessages(String results) {
    return results.replaceAll("(?m)(,{8}\\w+,)(\"?).+ (\\(at \\S+\\))\\2$", "$1... $3");
  }
}
