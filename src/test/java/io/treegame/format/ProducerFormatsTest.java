package io.treegame.format;

import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.query.QuerySettings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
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
    assertThat(Answers.json(Answers.outcome(QuerySettings.DEFAULT.withPath(path), example)))
        .isEqualTo("{\"n\":3,\"x\":2,\"y\":1,\"red\":1,\"blue\":2,\"blueWins\":true}");
  }
}
