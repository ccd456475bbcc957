package io.treegame.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.output.Slice;
import io.treegame.query.Answer;
import io.treegame.query.ErrorCode;
import io.treegame.query.QuerySettings;
import io.treegame.query.Rejection;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The work for a value is bounded by its size, and its memory by the limit. */
class CostTest {
  /** What four workers in the chart's heap of 256 MB have for a large record. */
  private static final long CHART_BUDGET = 30 << 20;

  private static final String GOOD = "{\"root\":[1,2,3],\"x\":2}";

  /** At this size, quadratic work would take hours, so the test would never end. */
  static Stream<String> hostileValues() {
    int many = 200_000;
    String key = "k".repeat(10 * many);
    return Stream.of(
        "{\"" + key + "\":[" + "\"{\\\"a\\\":[1]}\",".repeat(many) + "1]}",
        "{\"" + key + "\":{" + "\"a\":{\"root\":[1]},".repeat(many) + "\"b\":1}}",
        "{\"a\":".repeat(9_000) + "[" + "\"[1] 1 1\",".repeat(many) + "1]" + "}".repeat(9_000),
        "{" + "\"x\":1,".repeat(many) + "\"y\":1}",
        "{\"root\":[1],\"x\":1,\"" + key + "\":1,\"id\":" + "9".repeat(10 * many) + "}",
        "{\"root\":[1],\"x\":1" + "0".repeat(10 * many) + "}",
        "[1] " + "rules = ".repeat(many),
        "[1] 1 1 id = " + "`".repeat(10 * many),
        "[1] 1 1 id = a" + "`".repeat(10 * many) + "b.",
        "[" + "\"'\",".repeat(many) + "] x",
        "[" + "{\"a\":[".repeat(many));
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("hostileValues")
  void aRejectionTakesLinearTime(String value) {
    for (boolean strict : List.of(false, true)) {
      Engine engine = Answers.engine(Answers.settings("", strict));
      assertThat(Answers.result(engine, Slice.of(value), PlainDecoder.INSTANCE))
          .contains("\"error\"")
          .hasSizeLessThan(600);
    }
  }

  @ParameterizedTest
  @CsvSource({"%d, 170000", "'\"%s\"', 160000"})
  void theChartsHeapHoldsAnOpenQueryOfOneMegabyte(String format, int nodes) {
    String labels =
        IntStream.range(0, nodes)
            .mapToObj(i -> format.equals("%d") ? "" + i : format.formatted(Integer.toString(i, 36)))
            .collect(Collectors.joining(","));
    String query = "{\"rules\":\"open\",\"x\":\"best\",\"scores\":true,\"root\":[" + labels + "]}";
    assertThat(query.length()).isGreaterThan(1 << 20);
    assertThat(
            Answers.engine(QuerySettings.DEFAULT, CHART_BUDGET)
                .answer(Slice.of(query), PlainDecoder.INSTANCE))
        .isInstanceOf(Answer.class);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'root':[ONES1],'x':1",
        "'root':'[ONES1]','x':1",
        "'root':[1],'moves':[ONES1]",
        "'root':[1],'x':1,'move':[ONES1]",
        "'root':[1],'x':1,'user':[ONES1]",
        "'root':[1],'x':'ONES'"
      })
  void whateverOutgrowsTheLimitCostsOnlyItsOwnPlace(String fields) {
    String large =
        ("{'id':7," + fields + "}").replace("ONES", "1,".repeat(100_000)).replace('\'', '"');
    Engine engine = Answers.engine(Answers.settings("", false, "user"), 1 << 20);
    assertThat(Answers.result(engine, Slice.of(large), PlainDecoder.INSTANCE))
        .contains("\"id\":7", "too_large");
    assertOnlyTheMiddleIsTooLarge(engine, large);
  }

  @Test
  void aQueryThatIsTooDeepCostsOnlyItsOwnPlace() {
    String deep = "{\"a\":" + "[".repeat(20_000) + "]".repeat(20_000) + "}";
    assertOnlyTheMiddleIsTooLarge(Answers.engine(QuerySettings.DEFAULT), deep);
  }

  private static void assertOnlyTheMiddleIsTooLarge(Engine engine, String middle) {
    SolvedBatch batch =
        Answers.batch(
            engine, Slice.of(List.of(GOOD, middle, GOOD).toString()), PlainDecoder.INSTANCE);
    assertThat(batch.outcomes())
        .map(outcome -> outcome instanceof Rejection rejection ? rejection.code() : null)
        .containsExactly(null, ErrorCode.TOO_LARGE, null);
    assertThat(batch.rejected()).asString(UTF_8).isEqualTo("[" + middle + "]");
  }
}
