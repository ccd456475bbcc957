package io.treegame.send;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.format.Answers;
import io.treegame.format.ExtractedQuery;
import io.treegame.query.Answer;
import io.treegame.query.Field;
import io.treegame.query.Layout;
import io.treegame.query.QuerySettings;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class QueryPreparerTest {
  private static final String BARE = "{\"id\":7,\"root\":[1,2],\"x\":1}";
  private static final byte[] WRAPPED = ("{\"after\":" + BARE + "}").getBytes(UTF_8);

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void findsTheIdInAWrapperAndDoesNotJudgeTheTree(boolean keepsWrapper) {
    QuerySettings settings = QuerySettings.DEFAULT.withPath("/after");
    ExtractedQuery query =
        new QueryPreparer(settings, keepsWrapper, Map.of(), bug -> {}).prepare(WRAPPED);
    assertThat(query.id().text()).isEqualTo("7");
    assertThat(query.bytes()).isEqualTo(keepsWrapper ? WRAPPED : BARE.getBytes(UTF_8));
  }

  @Test
  void aKeptWrapperLosesWhatWouldBreakABatch() {
    byte[] padded = Arrays.copyOf(WRAPPED, WRAPPED.length + 3);
    QuerySettings settings = QuerySettings.DEFAULT.withPath("/after");
    assertThat(new QueryPreparer(settings, true, Map.of(), bug -> {}).prepare(padded).bytes())
        .isEqualTo(WRAPPED);
  }

  /** Each tree is legal only in the layout that it should get. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"root\":[1,null,2,null,null,null,3],\"x\":1} ",
        "{\"root\":[1,null,2,null,null,null,3],\"x\":1,\"layout\":null}",
        "{\"meta\":{\"layout\":\"level\"},\"root\":[1,null,2,null,null,null,3],\"x\":1}",
        "[1,null,2,null,null,null,3] 3 1",
        "root = [1,null,2,null,null,null,3], x = 1,",
        "{\"root\":[1,null,2,null,3],\"x\":1,\"Layout\":\"level\"}",
        "[1,null,2,null,3] 3 1 layout=level"
      })
  void aQueryThatNamesNoLayoutGetsTheGivenOne(String query) {
    byte[] sent =
        new QueryPreparer(
                QuerySettings.DEFAULT, false, Map.of(Field.LAYOUT, Layout.HEAP), bug -> {})
            .prepare(query.getBytes(UTF_8))
            .bytes();
    assertThat(Answers.outcome(new String(sent, UTF_8))).isInstanceOf(Answer.class);
  }
}
