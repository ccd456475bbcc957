package io.treegame.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.output.Slice;
import io.treegame.output.UserText;
import io.treegame.query.ErrorCode;
import io.treegame.query.Outcome;
import io.treegame.query.QuerySettings;
import io.treegame.query.Rejection;
import java.util.HexFormat;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class WrappersTest {
  private static final String QUERY = "{\"id\":7,\"root\":[1,2,3],\"x\":2}";
  private static final String ANSWER = Answers.json(QUERY);

  static Stream<Arguments> wrapped() {
    return Stream.of(
        Arguments.of("/after", "{\"before\":null,\"after\":Q,\"op\":\"c\"}"),
        Arguments.of("/after", "{\"schema\":{},\"payload\":{\"before\":null,\"after\":Q}}"),
        Arguments.of("/after", "{\"payload\" : { \"after\":S } ,\"schema\":null}"),
        Arguments.of("/after", "{\"schema\":{},\"payload\":{\"after\":{}},\"after\":Q}"),
        Arguments.of(
            "/after", "{\"schema\":{},\"payload\":" + quoted("{\"after\":" + QUERY + "}") + "}"),
        Arguments.of("/payload/after", "{\"schema\":{},\"payload\":{\"after\":Q}}"),
        Arguments.of("/data/after", "{\"data\":{\"schema\":{},\"payload\":{\"after\":Q}}}"),
        Arguments.of("/before", "{\"before\":Q,\"after\":null,\"op\":\"d\"}"),
        Arguments.of("/data", "{\"id\":\"évent\",\n\"root\":[1],\"data\" : Q }"),
        Arguments.of("/payload", "{\"topic\":\"t\",\"payload\":S}"),
        Arguments.of("/input", "{\"input\":\"id = 7, root = [1,2,3], x = 2\"}"),
        Arguments.of("/a~1b/1/~0", "{\"a/b\":[{},{\"~\":Q},3]}"),
        Arguments.of("/payload/after", "{\"payload\":" + quoted("{\"after\":" + QUERY + "}") + "}"),
        Arguments.of("/data", quoted("{\"data\":" + QUERY + "}")),
        Arguments.of("/data", "{\"data\":{\"schema\":{},\"payload\":Q}}"),
        Arguments.of("/data", "\0\0\0\0\1{\"data\":Q}\0"),
        Arguments.of("", "S"),
        Arguments.of("", quoted(quoted(QUERY))),
        Arguments.of("", "Q\n\0\0\n"),
        Arguments.of("", "id = 7, root = [1,2,3], x = 2\0"));
  }

  @ParameterizedTest
  @MethodSource("wrapped")
  void aWrappedQueryGetsTheAnswerOfTheBareOne(String path, String record) {
    assertThat(Answers.json(solve(path, record))).isEqualTo(ANSWER);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
                 | {"input":Q}                          | MISSING_FIELD | query.path (--query-path) to /input
                 | {"before":Q,"after":Q}               | MISSING_FIELD | to /before or /after
                 | {"payload":S}                        | MISSING_FIELD | to /payload
                 | {"a":[{"b":"[1,2,3] 3 2"}]}          | MISSING_FIELD | at /a/0/b; for a batch, send the array
                 | {"schema":{},"payload":{"after":Q}}  | MISSING_FIELD | to /payload/after
                 | {"meta":{"root":"/home"},"x":1}      | MISSING_FIELD | give the tree
          /after | {"before":Q,"after":null}            | MISSING_FIELD | leads to null
          /after | {"after":null,"op":"d"}              | MISSING_FIELD | Debezium delete
          /row   | {"schema":{},"payload":{"after":Q}}  | MISSING_FIELD | to /payload/after
          /after | {"schema":1,"payload":{},"payload":{}} | INVALID_FIELD | comes twice
          /after | {"data":Q}                           | MISSING_FIELD | no query at /after
          /after | {"after":"[{},{}]"}                  | MALFORMED     | send the array itself
          /after | {"payload":{"after":Q}}              | MISSING_FIELD | to /payload/after
          /after | Q                                    | MISSING_FIELD | needs no query.path
          /after | {"after":[Q]}                        | INVALID_FIELD | leads to a list
          /after | {"after":Q,"after":Q}                | INVALID_FIELD | comes twice
          /after | {"after":Q,                          | MALFORMED     | cut off
          /after | [1,2,3] 3 2                          | MALFORMED     | not a JSON object
          /data  | {"data":"eyJyb290IjpbMV0sIngiOjF9"}  | MALFORMED     | base64
          """)
  void aWrongPathIsRejectedWithTheRightOne(
      String path, String record, ErrorCode code, String message) {
    Rejection rejection = (Rejection) solve(path == null ? "" : path, record);
    assertThat(rejection.code()).isEqualTo(code);
    assertThat(rejection.message()).contains(message);
  }

  @ParameterizedTest
  @CsvSource({
    "1f8b0800000000000003, gzip",
    "0000000007020602040600, Avro or Protobuf with schema id 7",
    "00 0000000000000007 020602040600, 8-byte id",
    "0300 00112233445566778899aabbccddeeff 0602, AWS Glue",
    "0000000007000a0301020310 02, Protobuf",
    "0a0301020310 02, input.format=protobuf",
    "0602040600 04, Avro without a schema id",
    "4f626a0104, Avro container",
    "c3011122334455667788, single-object",
    "7b00220072006f00, UTF-16",
    "65794a7962323930496a7062, base64",
    "7b2278223a317d0a7b2278223a317d, several JSON lines"
  })
  void aForeignFormatIsNamed(String hex, String format) {
    byte[] value = HexFormat.of().parseHex(hex.replace(" ", ""));
    var rejection =
        (Rejection)
            Answers.engine(QuerySettings.DEFAULT).answer(Slice.of(value), PlainDecoder.INSTANCE);
    assertThat(rejection.code()).isEqualTo(ErrorCode.MALFORMED);
    assertThat(rejection.message()).contains(format);
  }

  @Test
  void nestingInsideAStringHasTheSameLimit() {
    String deep = "{\"a\":" + "[".repeat(20_000);
    assertThat(Stream.of(solve("/p/q", "{\"p\":" + quoted(deep) + "}"), solve("", quoted(deep))))
        .allMatch(outcome -> ((Rejection) outcome).code() == ErrorCode.TOO_LARGE);
  }

  @Test
  void extractingGivesTheBareQueryEvenIfItsGameIsIllegal() {
    byte[] record = "{\"data\":{\"id\":1,\"root\":[5,5]}}".getBytes(UTF_8);
    ExtractedQuery query =
        Answers.engine(QuerySettings.DEFAULT.withPath("/data")).extract(Slice.of(record));
    assertThat(query.bytes()).asString(UTF_8).isEqualTo("{\"id\":1,\"root\":[5,5]}");
    assertThat(query.id().text()).isEqualTo("1");
  }

  private static Outcome solve(String path, String record) {
    return Answers.outcome(
        QuerySettings.DEFAULT.withPath(path),
        record.replace("Q", QUERY).replace("S", quoted(QUERY)));
  }

  private static String quoted(String text) {
    return '"' + UserText.jsonEscaped(text) + '"';
  }
}
