package io.treegame.deploy;

import static io.treegame.e2e.Program.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.e2e.Job;
import io.treegame.e2e.OnSharedBroker;
import io.treegame.e2e.Pipeline;
import io.treegame.e2e.Program;
import io.treegame.schemas.Schemas;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The job between a producer and a consumer in Python, with a real schema registry. */
@Tag("deploy")
class RealRegistryIT extends OnSharedBroker {
  private static final JsonMapper JSON = new JsonMapper();

  /** Debian's own Python, which has the modules of Debian's packages. */
  private static final String PYTHON = "/usr/bin/python3";

  private static final String CLIENT = "src/test/deploy/registry_client.py";
  private static final String PROTOBUF_CLIENT = "src/test/deploy/protobuf_client.py";
  private static final Path EVENT = Path.of("src/test/deploy/protos/event.proto");
  private static final Path COMMON = EVENT.resolveSibling("acme/common.proto");
  private static final Path OUR_PROTO = Path.of("schemas/treegame.proto");
  private static final String OWN_SCHEMA =
      """
      {"type": "record", "name": "Move", "namespace": "example.games", "fields": [
        {"name": "tags", "type": ["null", {"type": "map", "values": "double"}]},
        {"name": "x", "type": ["null", "long", "string"]},
        {"name": "user", "type": ["null", "string"]},
        {"name": "root", "type": {"type": "array", "items": ["long", "null"]}},
        {"name": "id", "type": ["string", "int"]}]}
      """;
  private static final String BATCH_SCHEMA =
      """
      {"type": "record", "name": "Round", "fields": [
        {"name": "table", "type": "string"},
        {"name": "games", "type": {"type": "array", "items": %s}}]}
      """
          .formatted(OWN_SCHEMA);

  private static Apicurio registry;

  /** How many queries the test of an outage has sent. Each one's id is its number. */
  private int sent;

  @BeforeAll
  static void startRegistry() throws Exception {
    registry = new Apicurio();
    registry.awaitReady();
  }

  @AfterAll
  static void stopRegistry() {
    if (registry != null) {
      registry.close();
    }
  }

  @Test
  void aWritersOwnSchemaAndABatchGetAvroResults() throws Exception {
    start("--set=output.format=avro", "--set=query.keep=user");
    send(
        OWN_SCHEMA,
        """
        {"id":"a","root":[1,null,2,3],"x":"best","user":"ada","tags":{"skill":0.5}}
        """);
    send(
        BATCH_SCHEMA,
        """
        {"table":"t","games":[{"id":1,"root":[1,2,3],"x":2},{"id":2,"root":[1,2,3],"x":9},\
        {"id":3,"root":[1,2,3],"x":1}]}
        """);

    List<JsonNode> results = read(pipeline.output, 2);
    assertThat(results).extracting(result -> result.get("type").asString()).containsOnly("AVRO");
    assertThat(results.get(0).get("value"))
        .isEqualTo(
            JSON.readTree(
                """
                {"id":"a","source":null,"n":3,"x":2,"y":1,"red":2,"blue":1,"blueWins":false,
                 "winner":null,"turn":null,"next":null,
                 "scores":null,"error":null,"kept":{"user":"ada"},"results":null}
                """));
    JsonNode batch = results.get(1).at("/value/results");
    assertThat(batch.findValuesAsString("id")).containsExactly("1", "2", "3");
    assertThat(batch.findValues("blueWins"))
        .map(JsonNode::toString)
        .containsExactly("true", "null", "false");
    assertThat(batch.at("/1/error/code").asString()).isEqualTo("x_not_in_tree");
    assertThat(batch.at("/1/source").asString()).isEqualTo(pipeline.input + "-0@1#1");
    JsonNode headers = results.get(1).get("headers");
    assertThat(headers.propertyNames())
        .containsExactlyInAnyOrder("treegame.rejected", "treegame.source", "treegame.input.id");
    assertThat(headers.get("treegame.rejected").asString()).isEqualTo("1");
    assertThat(headers.get("treegame.source").asString()).isEqualTo(pipeline.input + "-0@1");
    assertDocumented("ResultHeaders", headers);

    JsonNode letter = read(pipeline.dlq, 1).get(0);
    assertThat(letter.at("/value/games").findValuesAsString("id")).containsExactly("2");
    assertThat(letter.at("/headers/treegame.error.code").asString()).isEqualTo("x_not_in_tree");
    assertDocumented("DeadLetterHeaders", letter.get("headers"));

    Program find = pipeline.run("find", "2", "--set=schema.registry.url=" + registry.url);
    JsonNode found = JSON.readTree(find.assertExit(0).out());
    assertThat(found.get("source").asString()).isEqualTo(pipeline.input + "-0@1#1");
    assertThat(found.get("status").asString()).isEqualTo("rejected");
    assertThat(found.at("/result/error/code").asString()).isEqualTo("x_not_in_tree");
  }

  @Test
  void aWritersOwnProtobufSchemaGetsProtobufResults() throws Exception {
    registry.register(
        "common", Map.of("schemaType", "PROTOBUF", "schema", Files.readString(COMMON)));
    var imports = List.of(Map.of("name", "acme/common.proto", "subject", "common", "version", 1));
    int id =
        registry.register(
            pipeline.input + "-value",
            Map.of(
                "schemaType",
                "PROTOBUF",
                "schema",
                Files.readString(EVENT),
                "references",
                imports));
    start("--set=output.format=protobuf", "--query-path=/game", "--keep=player,tags,level");
    sendProtobuf(
        """
        {"at":"2026-01-31T12:00:00Z","game":{"id":"a","root":[1,0,2,3],"x_word":"best",\
        "player":{"name":"ada"},"tags":{"skill":0}}}
        {"game":{"id":"b","root":[1,2,3,0,4,0,0,0,0,5],"layout":"TREE_LAYOUT_HEAP","x_node":4,"y":5}}
        {"game":{"id":"c","root":[1,2,3],"x_node":2,"n":0}}
        """,
        EVENT,
        "Event",
        "00%08x0202".formatted(id));

    List<JsonNode> results = readProtobuf(3);
    assertThat(results.get(0))
        .isEqualTo(
            JSON.readTree(
                """
                {"idText":"a","n":3,"xNumber":"2","yNumber":"1","red":2,"blue":1,
                 "blueWins":false,
                 "kept":{"player":"{\\"name\\":\\"ada\\"}","tags":"{\\"skill\\":0}","level":"0"}}
                """));
    assertThat(results.get(1).get("red").asInt()).isEqualTo(4);
    assertThat(results.get(2).at("/error/code").asString()).isEqualTo("n_mismatch");
    Program find =
        pipeline.run(
            "find", "b", "--query-path=/game", "--set=schema.registry.url=" + registry.url);
    assertThat(find.assertExit(0).out())
        .contains("{\"id\":\"b\",\"n\":5,\"x\":4,\"y\":5,\"red\":4,");
  }

  @Test
  void apicuriosHeadersNameASchemaWithReferences() throws Exception {
    registry.create("shared", "common", "PROTOBUF", Files.readString(COMMON));
    var common =
        Map.of(
            "groupId",
            "shared",
            "artifactId",
            "common",
            "version",
            "1",
            "name",
            "acme/common.proto");
    // The second copy of a text has a new global id, but the content id of the first.
    registry.create("games", "draft", "PROTOBUF", Files.readString(EVENT), common);
    JsonNode event = registry.create("games", "event", "PROTOBUF", Files.readString(EVENT), common);
    assertThat(event.get("globalId")).isNotEqualTo(event.get("contentId"));
    String avro =
        "{'type':'record','name':'E','fields':[{'name':'game','type':'string'}]}"
            .replace('\'', '"');
    long avroId = registry.create("games", "avro", "AVRO", avro).get("globalId").asLong();
    start("--query-path=/game");

    for (String kind : List.of("globalId", "contentId")) {
      sendProtobuf(
          "{\"game\":{\"root\":[1,2,3],\"x_node\":2}}\n",
          EVENT,
          "Event",
          "",
          "apicurio.value.%s=%016x".formatted(kind, event.get(kind).asLong()),
          "apicurio.protobuf.type=" + HexFormat.of().formatHex("Event".getBytes(UTF_8)));
    }
    String header = "apicurio.value.globalId";
    pipeline.send("avro", "\26[1,2,3] 3 2", header, "\0".repeat(7) + (char) avroId);
    pipeline.send("unknown", "\2", header, "\0\0\0\0\0\0\7\7");
    pipeline.send("guid", "\2", "__value_schema_id", "\1".repeat(17));

    var results = pipeline.awaitRecords(pipeline.output, 5);
    assertThat(results.subList(0, 3)).allMatch(result -> result.value().endsWith(Pipeline.ANSWER));
    assertThat(results.get(0).headers()).noneMatch(one -> one.key().startsWith("apicurio"));
    assertThat(results.get(3).value())
        .contains("global id 1799, which the schema registry does not");
    assertThat(results.get(4).value()).contains("schema GUID 01010101-");
  }

  @Test
  void ourOwnProtobufNeedsNoRegistry() throws Exception {
    pipeline
        .create(1)
        .start("--set=input.format=protobuf", "--set=output.format=protobuf")
        .awaitReady();
    sendProtobuf(
        """
        {"rules":"RULES_OPEN","queries":[{"idNumber":0,"xText":"den",\
        "tree":[{"text":"hall"},{},{"text":"den"}]},{"idText":"bad"}]}
        """,
        OUR_PROTO,
        "Batch",
        "");
    JsonNode batch = readProtobuf(1).get(0).get("results");
    assertThat(batch.at("/0/idNumber").asString()).isEqualTo("0");
    assertThat(batch.at("/0/winner").asString()).isEqualTo("draw");
    assertThat(batch.at("/1/error/code").asString()).isEqualTo("missing_field");
    assertThat(pipeline.run("find", "bad", "--set=input.format=protobuf").assertExit(0).out())
        .contains("\"status\":\"rejected\"", "\"code\":\"missing_field\"");
  }

  @Test
  void theExampleForProtobufWorks(@TempDir Path folder) throws Exception {
    pipeline
        .create(1)
        .start("--set=input.format=protobuf", "--set=output.format=protobuf")
        .awaitReady();
    var protoc = List.of("protoc", "-Ischemas", "--python_out=" + folder, "treegame.proto");
    try (Program compiler = new Program(Map.of(), protoc)) {
      compiler.assertExit(0);
    }
    var command = List.of(PYTHON, "-c", example("protobuf"));
    try (Program example = new Program(Map.of("PYTHONPATH", folder.toString()), command)) {
      assertThat(example.assertExit(0).out()).isEqualTo("blue wins: True\n");
    }
  }

  @Test
  void jsonSchemaResultsMatchTheSchemaInTheRegistry() throws Exception {
    start("--set=output.format=json-schema");
    pipeline.send(
        "event",
        Pipeline.GOOD,
        "ce_specversion",
        "1.0",
        "ce_id",
        "7",
        "ce_source",
        "/game",
        "ce_type",
        "move");
    pipeline.send("batch", "[" + Pipeline.GOOD + ",{}]");
    pipeline.send("bad", "?");

    List<JsonNode> results = read(pipeline.output, 3);
    String latest = "%s/subjects/%s-value/versions/latest".formatted(registry.url, pipeline.output);
    JsonNode schema =
        JSON.readTree(JSON.readTree(Job.fetch(latest).body()).get("schema").asString());
    JsonNode closed = Schemas.RESULT.deepCopy();
    closed.withObject("/definitions/Result").put("additionalProperties", false);
    closed.withObject("/definitions/ResultError").put("additionalProperties", false);
    assertThat(schema).isEqualTo(closed);
    for (JsonNode result : results) {
      assertThat(result.get("type").asString()).isEqualTo("JSON");
      assertThat(Schemas.violations(schema, result.get("value"))).isEmpty();
      assertDocumented("ResultHeaders", result.get("headers"));
    }
    assertThat(results.get(0).get("value").toString()).endsWith(Pipeline.ANSWER);
    assertThat(results.get(0).at("/headers/ce_source").asString()).isEqualTo("/game/treegame");
    assertThat(results.get(1).at("/value/1/error/code").asString()).isEqualTo("missing_field");
    assertThat(results.get(2).at("/value/error/code").asString()).isEqualTo("malformed");
  }

  @Test
  void waitsForAStoppedRegistryAndRejectsNothing() throws Exception {
    Job job = start("--set=output.format=avro", "--set=schema.registry.timeout.ms=5000");
    try (Program load = producer(OWN_SCHEMA);
        Program newcomer = producer(OWN_SCHEMA.replace("Move", "NewMove"))) {
      sendUntil(load, () -> job.sum("treegame_queries_total") > 0);
      registry.signal("STOP");
      try {
        // The job has not seen this producer's schema, so it must ask the registry.
        newcomer.type(nextQuery()).assertExit(0);
        sendUntil(load, () -> job.err().contains("waiting: the schema registry at"));
      } finally {
        registry.signal("CONT");
      }
      sendUntil(load, () -> job.err().contains("the schema registry answers now"));
      load.assertExit(0);
    }

    List<JsonNode> results = read(pipeline.output, sent);
    assertThat(results)
        .allMatch(result -> result.at("/value/error").isNull())
        .extracting(result -> result.at("/value/id").asInt())
        .containsExactlyInAnyOrderElementsOf(IntStream.range(0, sent).boxed().toList());
    assertThat(pipeline.read(pipeline.dlq)).isEmpty();
  }

  @Test
  void theExamplesForProducersWork() throws Exception {
    start();

    try (Program json = python("-c", example("json"))) {
      assertThat(json.assertExit(0).out()).isEqualTo("blue wins: True\n");
    }
    try (Program avro = python("-c", example("avro"))) {
      avro.assertExit(0);
    }
    assertThat(pipeline.awaitRecords(pipeline.output, 2).get(1).value())
        .isEqualTo("{\"id\":\"q1\"," + Pipeline.ANSWER);
  }

  private String example(String format) throws Exception {
    return Files.readString(Path.of("docs/examples/send_" + format + ".py"))
        .replace("localhost:9092", pipeline.broker)
        .replace("http://localhost:8081", registry.url)
        .replace("treegame-queries", pipeline.input)
        .replace("treegame-results", pipeline.output);
  }

  private void sendProtobuf(String lines, Path file, String... messageFrameAndHeaders)
      throws Exception {
    List<String> arguments =
        new ArrayList<>(
            List.of(PROTOBUF_CLIENT, "send", pipeline.broker, pipeline.input, file.toString()));
    arguments.addAll(List.of(messageFrameAndHeaders));
    try (Program producer = python(arguments.toArray(String[]::new))) {
      producer.type(lines).assertExit(0);
    }
  }

  private List<JsonNode> readProtobuf(int count) throws Exception {
    return read(
        pipeline.output,
        count,
        PROTOBUF_CLIENT,
        "read",
        pipeline.broker,
        pipeline.output,
        OUR_PROTO.toString());
  }

  /** The headers fit their schema in asyncapi.yaml, which names all that are the job's own. */
  private static void assertDocumented(String name, JsonNode headers) {
    JsonNode schema = Schemas.headers(name);
    assertThat(Schemas.violations(schema, headers)).isEmpty();
    assertThat(headers.propertyNames())
        .filteredOn(header -> header.startsWith("treegame."))
        .isSubsetOf(schema.get("properties").propertyNames());
  }

  private Job start(String... flags) throws Exception {
    List<String> arguments = new ArrayList<>(List.of(flags));
    arguments.add("--set=schema.registry.url=" + registry.url);
    return pipeline.create(1).start(arguments.toArray(String[]::new)).awaitReady();
  }

  /** Registers the schema, and then sends each line that is typed. */
  private Program producer(String schema) throws Exception {
    // A subject for each record name, because these schemas are not versions of each other.
    String subject = pipeline.input + "-" + JSON.readTree(schema).get("name").asString();
    Program producer =
        python(CLIENT, "send", pipeline.broker, registry.url, pipeline.input, subject, schema);
    producer.awaitLog("registered");
    return producer;
  }

  private void send(String schema, String lines) throws Exception {
    try (Program producer = producer(schema)) {
      producer.type(lines).assertExit(0);
    }
  }

  private void sendUntil(Program producer, Callable<Boolean> condition) {
    await()
        .until(
            () -> {
              for (int i = 0; i < 10; i++) {
                producer.type(nextQuery());
              }
              return condition.call();
            });
  }

  private String nextQuery() {
    return "{\"id\":" + sent++ + ",\"root\":[1,2,3],\"x\":2}\n";
  }

  private List<JsonNode> read(String topic, int count) throws Exception {
    return read(topic, count, CLIENT, "read", pipeline.broker, registry.url, topic);
  }

  /** Waits for this many records, checks that there are no more, and has Python decode them. */
  private List<JsonNode> read(String topic, int count, String... reader) throws Exception {
    pipeline.awaitRecords(topic, count);
    try (Program consumer = python(reader)) {
      List<JsonNode> records = consumer.assertExit(0).out().lines().map(JSON::readTree).toList();
      assertThat(records).hasSize(count);
      return records;
    }
  }

  private static Program python(String... arguments) throws Exception {
    List<String> command = new ArrayList<>(List.of(PYTHON, "-B"));
    command.addAll(List.of(arguments));
    return new Program(Map.of(), command);
  }
}
