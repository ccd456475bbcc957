package io.treegame.format;

import static io.treegame.format.Answers.json;
import static io.treegame.format.Answers.outcome;
import static io.treegame.format.Answers.rejection;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.output.Slice;
import io.treegame.query.Answer;
import io.treegame.query.ErrorCode;
import io.treegame.query.MemoryLimit;
import io.treegame.query.Outcome;
import io.treegame.query.QuerySettings;
import io.treegame.query.Rejection;
import java.util.ArrayList;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.json.JsonMapper;

class EngineTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          [1,2,3,4,5,6,7,8,9,10,11] 11 3        | {"n":11,"x":3,"y":1,"red":3,"blue":8,"blueWins":true}
          {"root":[1,2,3],"x":2,"scores":true}  | {"n":3,"x":2,"y":1,"red":1,"blue":2,"blueWins":true,"scores":[2,null,1]}
          {"root":[1],"x":1}                    | {"n":1,"x":1,"y":null,"red":1,"blue":0,"blueWins":false}
          {"x":"best","root":[2,3,1],"id":"a"}  | {"id":"a","n":3,"x":2,"y":1,"red":2,"blue":1,"blueWins":false}
          {"root":[1,2,3],"x":2,"y":3,"n":null} | {"n":3,"x":2,"y":3,"red":2,"blue":1,"blueWins":false}
          {"root":[1,2,3],"x":2,"m":{"x":9}}    | {"n":3,"x":2,"y":1,"red":1,"blue":2,"blueWins":true}
          """)
  void answers(String query, String answer) {
    assertThat(json(query)).isEqualTo(answer);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ``                                     | MALFORMED          | empty
          {"root":[1,2,                          | MALFORMED          | cut off at column 14
          {"root":[1,,3],"x":1}                  | MALFORMED          | at column 12
          {"root":[1],"x":1} 5                   | MALFORMED          | left over
          {"x":2.5,"root":[1,2,3]                | MALFORMED          | cut off
          {root:[1],x:1}                         | MALFORMED          | double-quote
          [1,2,3] 3 1 2                          | MALFORMED          | found '2'
          {"root":[1,2,3],"x":2.5}               | INVALID_FIELD      | x is '2.5'
          {"root":[1,[2],3],"x":1}               | INVALID_FIELD      | root[1] is a list
          {"root":[1],"tree":[1],"x":1}          | INVALID_FIELD      | root comes twice
          {"root":[1],"x":1,"id":1.5}            | INVALID_FIELD      | string or an integer
          {"root":[1],"x":1,"scores":1}          | INVALID_FIELD      | true or false
          {"layout":"dfs"}                       | INVALID_FIELD      | "level" or "heap"
          {"root":{"val":1,"children":[]},"x":1} | INVALID_FIELD      | only left and right
          {"root":null,"x":1}                    | MISSING_FIELD      | root is missing
          {"root":[]}                            | MISSING_FIELD      | x is missing
          [1,2,3] 3                              | MISSING_FIELD      | could be n or x
          {"root":[null],"x":1,"n":5}            | EMPTY_TREE         | no nodes
          {"root":[null,1],"x":1}                | ORPHAN_NODE        | root[1] has no parent
          {"root":[1,null,2,null,null,3],"x":1}  | ORPHAN_NODE        | "layout":"heap"
          {"root":[1,null,2,3],"x":1,"layout":"heap"} | ORPHAN_NODE   | "layout":"level"
          {"root":[1,2],"x":1,"n":3}             | N_MISMATCH         | n is 3, but root has 2 nodes
          {"root":[1],"x":1,"n":-1e400}          | N_MISMATCH         | 18 digits or more
          {"root":[1,9],"x":1}                   | EVEN_N             | odd number
          {"root":[1,1,0],"x":1}                 | VALUE_OUT_OF_RANGE | missing child as null
          {"root":[1,4294967298,3],"x":1}        | VALUE_OUT_OF_RANGE | root[1] is 4294967298
          {"root":[2,1,2],"x":9}                 | DUPLICATE_VALUE    | root[0] and root[2]
          {"root":[1,2,3],"x":-1,"y":9}          | X_NOT_IN_TREE      | x is -1, but the nodes are 1 to 3
          {"root":[1],"x":1,"y":0}               | Y_NOT_IN_TREE      | y is 0
          {"root":[1,2,3],"x":"best","y":1}      | Y_EQUALS_X         | both 1
          """)
  void rejectsWithTheFirstCodeThatApplies(String query, ErrorCode code, String cause) {
    Rejection result = rejection(query);
    assertThat(result.code()).isEqualTo(code);
    assertThat(result.message()).contains(cause);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"\"7\"", "7", "-7", "123456789012345678901234567890", "\"é\\\"\\\\\\n😀\\ud800\""})
  void echoesTheIdWithItsType(String id) {
    JsonMapper mapper = new JsonMapper();
    for (int x : new int[] {1, 2}) {
      String result = json("{\"id\":" + id + ",\"root\":[1],\"x\":" + x + "}");
      assertThat(mapper.readTree(result).get("id")).isEqualTo(mapper.readTree(id));
    }
  }

  @Test
  void limitsTheIdTo256Characters() {
    String query = "{\"id\":\"%s\",\"root\":[1],\"x\":1}";
    assertThat(outcome(query.formatted("😀".repeat(256)))).isInstanceOf(Answer.class);
    assertThat(rejection(query.formatted("a".repeat(257))).code())
        .isEqualTo(ErrorCode.INVALID_FIELD);
  }

  @Test
  void aTruncatedQueryKeepsItsIdOnlyIfTheIdIsComplete() {
    assertThat(json("{\"id\":12,\"root\":[1,"))
        .startsWith("{\"id\":12,\"source\":\"test:1\",\"error\"");
    assertThat(json("{\"id\":12")).startsWith("{\"source\"");
  }

  @Test
  void namesTheLimitThatAQueryIsOver() {
    byte[] query = "{\"id\":\"big\",\"root\":[1,2,3],\"x\":1}".getBytes(UTF_8);
    Engine exact = Answers.engine(QuerySettings.withLimit(query.length));
    Engine tight = Answers.engine(QuerySettings.withLimit(query.length - 1));
    assertThat(exact.answer(Slice.of(query), PlainDecoder.INSTANCE)).isInstanceOf(Answer.class);
    assertThat(json(tight.answer(Slice.of(query), PlainDecoder.INSTANCE)))
        .contains("\"id\":\"big\"", "too_large", "32 bytes");

    String nested = "{\"root\":[1],\"x\":1,\"m\":%s}";
    assertThat(outcome(nested.formatted("[".repeat(9_999) + "]".repeat(9_999))))
        .isInstanceOf(Answer.class);
    assertThat(json(nested.formatted("[".repeat(10_000)))).contains("too_large", "10,000");
  }

  @Test
  void aMessageStaysOneShortLineWhateverTheInput() {
    String noise = "\033[31m\u2028" + "9".repeat(100_000);
    for (String query :
        new String[] {noise, "{\"x\":a" + noise.substring(6), "{\"x\":\"" + noise}) {
      assertThat(rejection(query).message()).hasSizeLessThan(200).doesNotContain("\033", "\u2028");
    }
  }

  @Test
  void readsSchemaRegistryPrefixesAndConnectEnvelopes() {
    String query = "{\"root\":[1,2,3],\"x\":2}";
    assertThat(json("\0\0\0\1{" + query)).isEqualTo(json(query));
    assertThat(json("{\"payload\":" + query + ",\"schema\":null}")).isEqualTo(json(query));
    assertThat(json("{\"schema\":{},\"payload\":\"[1,2,3] 3 2\"}")).isEqualTo(json(query));
    assertThat(json("{\"schema\":{},\"payload\":{\"x\":1}," + query.substring(1)))
        .isEqualTo(json(query));
  }

  @Test
  void anOutcomeIsNotChangedByLaterQueries() {
    Engine engine = Answers.engine(QuerySettings.DEFAULT);
    String text = "{\"id\":\"a\",\"root\":[1,2,3],\"x\":2,\"scores\":true}";
    byte[] first = text.getBytes(UTF_8);
    byte[] second = "{\"id\":\"b\",\"root\":[3,1,2],\"x\":3,\"scores\":true}".getBytes(UTF_8);

    Outcome outcome = engine.answer(Slice.of(first), PlainDecoder.INSTANCE);
    engine.answer(Slice.of(second), PlainDecoder.INSTANCE);
    Arrays.fill(first, (byte) 0);

    assertThat(json(outcome)).isEqualTo(json(text));
  }

  @Test
  void binaryDataIsMalformed() {
    byte[] bytes = {'{', '"', (byte) 0xFF, '"', ':', '1', '}'};
    Outcome result =
        Answers.engine(QuerySettings.DEFAULT).answer(Slice.of(bytes), PlainDecoder.INSTANCE);
    assertThat(json(result)).contains("malformed", "byte 3 is not UTF-8");
  }

  @Test
  void aBugRejectsOnlyTheQueryThatHitIt() {
    var bugs = new ArrayList<Throwable>();
    Engine engine = new Engine(QuerySettings.DEFAULT, MemoryLimit.NONE, bugs::add);
    byte[] query = "[1] 1 1".getBytes(UTF_8);
    assertThat(
            ((Rejection) engine.answer(new Slice(query, -1, query.length), PlainDecoder.INSTANCE))
                .code())
        .isEqualTo(ErrorCode.INTERNAL_ERROR);
    assertThat(bugs).hasSize(1);
    assertThat(engine.answer(Slice.of(query), PlainDecoder.INSTANCE)).isInstanceOf(Answer.class);
  }
}
