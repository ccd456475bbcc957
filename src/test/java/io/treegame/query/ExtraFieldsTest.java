package io.treegame.query;

import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.format.Answers;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExtraFieldsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {"root":[1],"x":1,"scroes":true}       | did you mean scores?
          {"root":[1],"x":1,"layuot":null}       | did you mean layout?
          {"root":[1],"x":1,"yy":1}              | did you mean y?
          {"root":[1],"x":1,"timestamp":1}       | the fields are root, n, x
          {"root":{"val":1,"colour":2},"x":1}    | only val, left and right
          """)
  void onlyAStrictSolverRejectsAnUnknownField(String query, String message) {
    assertThat(Answers.outcome(query)).isInstanceOf(Answer.class);
    Rejection rejection = (Rejection) Answers.outcome(settings(true), query);
    assertThat(rejection.code()).isEqualTo(ErrorCode.INVALID_FIELD);
    assertThat(rejection.message()).contains(message);
  }

  @Test
  void strictAllowsAliasesKeptFieldsAndEnvelopes() {
    String query = "{\"schema\":{},\"payload\":{\"Tree\":[1],\"X\":1,\"User\":2}}";
    assertThat(Answers.json(Answers.outcome(settings(true, "user"), query)))
        .endsWith("\"kept\":{\"user\":2}}");
  }

  @Test
  void keptFieldsAreUnchangedButOnOneLine() {
    String query =
        """
        {"at": 1.000000000000000000010, "root": [1], "x": 1,
         "meta": {"a": [1, {}, "é\\n\u202e", NaN],
                  "b": null}, "other": 1}
        """;
    assertThat(Answers.json(Answers.outcome(settings(false, "meta", "x", "at", "absent"), query)))
        .endsWith(
            """
            false,"kept":{"at":1.000000000000000000010,"x":1,"meta":{"a":[1,{},"é\\u000a\\u202e",null],"b":null}}}\
            """);
  }

  @Test
  void aRejectionKeepsFieldsToo() {
    assertThat(
            Answers.json(
                Answers.outcome(settings(false, "row"), "{\"row\":3,\"root\":[1],\"x\":9}")))
        .contains("x_not_in_tree")
        .endsWith("\"kept\":{\"row\":3}}");
  }

  private static QuerySettings settings(boolean strict, String... keep) {
    return new QuerySettings(1000, Layout.LEVEL, Rules.CLASSIC, "", strict, List.of(keep));
  }
}
