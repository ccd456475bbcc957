package io.treegame.schemas;

import static io.treegame.schemas.Schemas.ASYNC_API;
import static io.treegame.schemas.Schemas.QUERY;
import static io.treegame.schemas.Schemas.RESULT;
import static io.treegame.schemas.Schemas.violations;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.config.Settings;
import io.treegame.format.Answers;
import io.treegame.format.avro.AvroDecoder;
import io.treegame.format.json.JsonEncoder;
import io.treegame.generate.QueryGenerator;
import io.treegame.generate.TreeShape;
import io.treegame.kafka.AddedHeaders;
import io.treegame.output.ByteBuilder;
import io.treegame.output.Slice;
import io.treegame.query.Answer;
import io.treegame.query.ErrorCode;
import io.treegame.query.Field;
import io.treegame.query.Layout;
import io.treegame.query.Outcome;
import io.treegame.query.QuerySettings;
import io.treegame.query.Rejection;
import io.treegame.query.ResultField;
import io.treegame.query.Rules;
import io.treegame.query.Source;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.EncoderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The published schemas describe what the code reads and writes, and all of it. */
class SchemasTest {
  private static final JsonMapper JSON = new JsonMapper();
  private static final Source SOURCE = Source.partition("queries", 0);
  private static final Collection<String> RESULT_FIELDS =
      RESULT.at("/definitions/Result/properties").propertyNames();

  private final QuerySettings settings =
      new QuerySettings(1000, Layout.LEVEL, Rules.CLASSIC, "", false, List.of("user", "tags"));
  private final JsonEncoder encoder = JsonEncoder.PLAIN;

  static Stream<String> queries() {
    Stream<String> written =
        """
        {"root":[1],"x":1}
        {"id":"q1","root":[1,2,3],"n":3,"x":2,"y":3,"scores":false}
        {"id":123456789012345678901234567890,"root":[1,null,2,3],"x":"best","y":"best"}
        {"id":-7,"root":[1,2,null,3],"x":1,"layout":"heap","scores":true}
        {"rules":"open","root":["a",null,"b"],"x":"b"}
        {"rules":"open","root":[0,-1],"moves":[0,-1]}
        {"rules":"classic","root":[1,2,3],"moves":[]}
        {"root":[1,2,3],"x":2,"layout":"level","user":"ada","tags":[1,{"a":null}]}
        """
            .lines();
    Stream<String> generated =
        Arrays.stream(TreeShape.values())
            .map(shape -> new String(new QueryGenerator(21, shape, 1).next(), UTF_8));
    return Stream.concat(written, generated);
  }

  @ParameterizedTest
  @MethodSource("queries")
  void aValidQueryGetsAValidAnswer(String query) {
    assertThat(violations(QUERY, JSON.readTree(query))).isEmpty();
    Outcome outcome = solve(query);
    assertThat(outcome).isInstanceOf(Answer.class);
    assertValidResult(outcome);
  }

  @ParameterizedTest
  @EnumSource
  void everyRejectionIsValid(ErrorCode code) {
    Outcome outcome =
        code == ErrorCode.INTERNAL_ERROR
            ? new Rejection(null, code, "a bug")
            : solve(queryRejectedWith(code));
    JsonNode error = assertValidResult(outcome).get("error");
    assertThat(error.get("code").asString()).isEqualTo(code.label());
    assertThat(RESULT.at("/definitions/ResultError/properties").propertyNames())
        .containsExactlyElementsOf(error.propertyNames());
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 6})
  void aBatchAndItsResultsAreValid(int size) {
    List<String> queries =
        Stream.concat(Stream.of(queryRejectedWith(ErrorCode.EVEN_N)), queries())
            .limit(size)
            .toList();
    ByteBuilder results = new ByteBuilder();
    encoder.startBatch(results);
    for (int i = 0; i < size; i++) {
      encoder.writeItem(solve(queries.get(i)), SOURCE.batchAt(7), i, results);
    }
    encoder.endBatch(results);
    assertThat(violations(QUERY, JSON.readTree(queries.toString()))).isEmpty();
    assertThat(violations(RESULT, JSON.readTree(results.toArray()))).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"root\":[1,2,3]}",
        "{\"root\":[],\"x\":1}",
        "{\"root\":[1,0,3],\"x\":1}",
        "{\"root\":[1,2,3],\"x\":\"first\"}",
        "{\"root\":[1,2,3],\"x\":1,\"layout\":\"tall\"}"
      })
  void theSchemaAndTheSolverBothRefuse(String query) {
    assertThat(solve(query)).isInstanceOf(Rejection.class);
    assertThat(violations(QUERY, JSON.readTree(query))).isNotEmpty();
    assertThat(violations(QUERY, JSON.readTree("[" + query + "]"))).isNotEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"{\"id\":1}", "[{\"n\":3}]", "{\"error\":{\"code\":\"even_n\"}}", "\"text\""})
  void aResultIsAWholeAnswerOrAWholeRejection(String result) {
    assertThat(violations(RESULT, JSON.readTree(result))).isNotEmpty();
  }

  @Test
  void aResultMayHaveTheFieldsAndCodesOfLaterReleases() {
    String later = "{\"error\":{\"code\":\"new_code\",\"message\":\"\",\"hint\":1},\"newField\":1}";
    assertThat(violations(RESULT, JSON.readTree(later))).isEmpty();
  }

  @Test
  void bothQuerySchemasHaveEveryFieldAndLayout() throws Exception {
    List<String> fields = Arrays.stream(Field.values()).map(Field::label).toList();
    List<String> layouts =
        Arrays.stream(Layout.values()).map(one -> one.name().toLowerCase(Locale.ROOT)).toList();
    JsonNode json = QUERY.at("/definitions/Query/properties");
    Schema avro = avro("query.avsc");

    assertThat(json.propertyNames()).hasSameElementsAs(fields);
    assertThat(names(avro)).hasSameElementsAs(fields);
    assertThat(strings(json.at("/layout/enum"))).hasSameElementsAs(layouts);
    assertThat(nonNull(avro, "layout").getEnumSymbols()).hasSameElementsAs(layouts);
  }

  @Test
  void anAvroQueryWithEveryFieldGetsTheAnswerOfItsJsonTwin() throws Exception {
    Schema schema = avro("query.avsc");
    GenericData.Record query = new GenericData.Record(schema);
    query.put("id", 7L);
    query.put("root", Arrays.asList(1L, null, 2L, null, null, 3L));
    query.put("rules", new GenericData.EnumSymbol(nonNull(schema, "rules"), "open"));
    query.put("n", 3);
    query.put("x", "best");
    query.put("y", 3L);
    query.put("layout", new GenericData.EnumSymbol(nonNull(schema, "layout"), "heap"));
    query.put("scores", true);
    ByteArrayOutputStream framed = new ByteArrayOutputStream();
    framed.write(new byte[] {0, 0, 0, 0, 1});
    new GenericDatumWriter<>(schema)
        .write(query, EncoderFactory.get().directBinaryEncoder(framed, null));

    Outcome outcome =
        Answers.engine(settings)
            .answer(
                Slice.of(framed.toByteArray()),
                new AvroDecoder(schema.toString(), List.of(), settings));

    assertThat(violations(QUERY, JSON.readTree(query.toString()).asObject().removeNulls()))
        .isEmpty();
    JsonNode result = assertValidResult(outcome);
    assertThat(result).isEqualTo(assertValidResult(solve(query.toString())));
    assertThat(result.get("scores")).hasSize(3);
  }

  @Test
  void bothResultSchemasHaveEveryField() throws Exception {
    Schema avro = avro("result.avsc");
    List<String> inOrder = Stream.of(ResultField.values()).map(ResultField::label).toList();
    String everyField = "{\"id\":1,\"root\":[1],\"moves\":[],\"scores\":true,\"user\":1}";
    assertThat(RESULT_FIELDS)
        .filteredOn(name -> !name.matches("source|error"))
        .containsExactlyElementsOf(assertValidResult(solve(everyField)).propertyNames());
    assertThat(names(avro))
        .containsExactlyElementsOf(Stream.concat(inOrder.stream(), Stream.of("results")).toList());
    assertThat(names(nonNull(avro, "results").getElementType()))
        .containsExactlyElementsOf(inOrder)
        .hasSameElementsAs(RESULT_FIELDS);
  }

  @Test
  void theResultSchemaListsEveryCode() {
    assertThat(strings(RESULT.at("/definitions/ResultError/properties/code/examples")))
        .isEqualTo(Arrays.stream(ErrorCode.values()).map(ErrorCode::label).toList());
  }

  @Test
  void asyncApiHasEveryHeader() throws Exception {
    List<String> headers = new ArrayList<>();
    for (var constant : AddedHeaders.class.getFields()) {
      headers.add((String) constant.get(null));
    }
    assertThat(Schemas.headers("DeadLetterHeaders").get("properties").propertyNames())
        .hasSameElementsAs(headers);
  }

  @Test
  void asyncApiHasTheDefaultTopics() {
    assertThat(ASYNC_API.get("channels").findValuesAsString("address"))
        .containsExactly(
            Settings.INPUT_TOPIC.defaultValue(),
            Settings.OUTPUT_TOPIC.defaultValue(),
            Settings.DLQ_TOPIC.defaultValue());
  }

  @Test
  void everyReferenceOfAsyncApiHasATarget() {
    assertThat(ASYNC_API.findValuesAsString("$ref"))
        .contains("./query.schema.json", "./result.schema.json", "./query.avsc", "./result.avsc")
        .filteredOn(reference -> reference.startsWith("#"))
        .allMatch(reference -> ASYNC_API.at(reference.substring(1)).isObject());
  }

  private static String queryRejectedWith(ErrorCode code) {
    return switch (code) {
      case TOO_LARGE -> "{\"id\":1,\"root\":[" + "1,".repeat(1000) + "1],\"x\":1}";
      case MALFORMED -> "{\"root\":[1,";
      case INVALID_FIELD -> "{\"root\":[1],\"x\":true}";
      case MISSING_FIELD -> "{\"id\":\"a\",\"root\":[1],\"user\":null}";
      case EMPTY_TREE -> "{\"root\":[],\"x\":1}";
      case ORPHAN_NODE -> "{\"root\":[1,null,null,2,3],\"x\":1}";
      case N_MISMATCH -> "{\"root\":[1],\"n\":3,\"x\":1}";
      case EVEN_N -> "{\"root\":[1,2],\"x\":1}";
      case VALUE_OUT_OF_RANGE -> "{\"root\":[1,2,9],\"x\":1}";
      case DUPLICATE_VALUE -> "{\"root\":[1,2,2],\"x\":1}";
      case X_NOT_IN_TREE -> "{\"root\":[1,2,3],\"x\":9}";
      case Y_NOT_IN_TREE -> "{\"root\":[1,2,3],\"x\":1,\"y\":9}";
      case Y_EQUALS_X -> "{\"root\":[1,2,3],\"x\":1,\"y\":1}";
      case ILLEGAL_MOVE -> "{\"root\":[1,2,3],\"moves\":[1,1]}";
      case INTERNAL_ERROR -> throw new IllegalArgumentException("no query is known to hit a bug");
    };
  }

  private Outcome solve(String query) {
    return Answers.outcome(settings, query);
  }

  private JsonNode assertValidResult(Outcome outcome) {
    ByteBuilder bytes = new ByteBuilder();
    encoder.write(outcome, SOURCE, 7, bytes);
    JsonNode result = JSON.readTree(bytes.toArray());
    assertThat(violations(RESULT, result)).isEmpty();
    // The schema admits unknown fields, so validation alone would miss a new one.
    assertThat(RESULT_FIELDS).containsAll(result.propertyNames());
    return result;
  }

  private static Schema avro(String file) throws Exception {
    return new Schema.Parser().parse(Schemas.FOLDER.resolve(file).toFile());
  }

  /** Returns the type of a field that is a union of null and that type. */
  private static Schema nonNull(Schema record, String field) {
    return record.getField(field).schema().getTypes().get(1);
  }

  private static List<String> names(Schema record) {
    return record.getFields().stream().map(Schema.Field::name).toList();
  }

  private static List<String> strings(JsonNode array) {
    return array.valueStream().map(JsonNode::asString).toList();
  }
}
