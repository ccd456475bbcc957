package io.treegame.query;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.query.outcome.Answer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each single query in the table of formats for producers is answered, with its row's setting. */
class ProducerFormatsTest {
  private static final Pattern ROW =
      Pattern.compile("\\| `([^\\[][^`]*)` \\| (?:`query\\.path=(.*)` )?\\|\n");

  static Stream<Arguments> rows() throws Exception {
    return ROW.matcher(Files.readString(Path.of("docs/producers.md")))
        .results()
        .map(row -> Arguments.of(row.group(1), Objects.requireNonNullElse(row.group(2), "")));
  }

  @ParameterizedTest
  @MethodSource("rows")
  void isAnswered(String example, String path) {
    byte[] bytes = example.getBytes(UTF_8);
    QuerySolver solver = new QuerySolver(QuerySettings.DEFAULT.withPath(path), Assertions::fail);
    assertThat(solver.solve(bytes, 0, bytes.length))
        .isEqualTo(Answer.classic(null, 3, 2, 1, 2, null, List.of()));
  }
}
