package io.treegame.registry;

import static io.treegame.e2e.Program.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.e2e.Job;
import io.treegame.e2e.OnSharedBroker;
import io.treegame.e2e.Pipeline;
import io.treegame.e2e.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.DecoderFactory;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The job on a real broker, with a registry that fails on demand. */
class RegistryOutageIT extends OnSharedBroker {
  private static final String QUERY_SCHEMA =
      """
      {"type": "record", "name": "Query", "fields": [
        {"name": "root", "type": {"type": "array", "items": "int"}}, {"name": "x", "type": "int"}]}
      """;

  /** Schema id 1, root [1,2,3] and x 2. Small Avro values are ASCII, so they pass as text. */
  private static final String AVRO_QUERY = "\0\0\0\0\1" + "\6\2\4\6\0" + "\4";

  private static final String LOGIN = "--set=schema.registry.basic.auth.user.info=job:hunter2";

  @AutoClose private final MockRegistry registry = new MockRegistry();
  private final String url = "--set=schema.registry.url=" + registry.url();

  RegistryOutageIT() throws IOException {}

  @Test
  void anOutageHoldsOnePartitionAndNothingIsRejectedOrRepeated() throws Exception {
    registry.requireLogin("job:hunter2");
    registry.add(1, "AVRO", QUERY_SCHEMA);
    registry.reply("POST /subjects/" + pipeline.output + "-value/versions", 200, Map.of("id", 2));
    Job job = pipeline.create(2).start(url, LOGIN, "--set=output.format=avro").awaitReady();

    registry.failWith(503, "down");
    var producer = pipeline.producer(Map.of());
    producer.send(new ProducerRecord<>(pipeline.input, 0, "before", Pipeline.GOOD)).get();
    producer.send(new ProducerRecord<>(pipeline.input, 0, "avro", AVRO_QUERY)).get();
    producer.send(new ProducerRecord<>(pipeline.input, 0, "after", Pipeline.GOOD)).get();
    job.awaitUnready(Duration.ofSeconds(30), "the schema registry at " + registry.url(), "503");
    producer.send(new ProducerRecord<>(pipeline.input, 1, "beside", Pipeline.GOOD)).get();
    assertThat(pipeline.awaitRecords(pipeline.output, 2))
        .extracting(ConsumerRecord::key)
        .containsExactlyInAnyOrder("before", "beside");
    assertThat(job.get("/livez").statusCode()).isEqualTo(200);

    registry.recover();
    pipeline.awaitRecords(pipeline.output, 4);
    job.awaitReady().signal("TERM");
    job.assertExit(0);
    var results = pipeline.read(pipeline.output);
    assertThat(results)
        .extracting(ConsumerRecord::key)
        .containsExactlyInAnyOrder("before", "avro", "after", "beside");
    for (var result : results) {
      assertThat(result.value()).startsWith("\0\0\0\0\2");
      assertThat(decode(result.value().substring(5))).contains("\"blueWins\": true");
    }
    assertThat(pipeline.read(pipeline.dlq)).isEmpty();
    assertThat(job.err())
        .containsOnlyOnce("waiting: the schema registry at")
        .containsOnlyOnce("the schema registry answers now")
        .doesNotContain("hunter2");
  }

  @Test
  void aSchemaThatFailsHoldsUpNoOtherSchema() throws Exception {
    registry.add(1, "AVRO", QUERY_SCHEMA);
    registry.reply("GET /schemas/ids/9", 500, Map.of());
    Job job = pipeline.create(2).start(url).awaitReady();
    var producer = pipeline.producer(Map.of());
    producer.send(new ProducerRecord<>(pipeline.input, 0, "failing", withId(9))).get();
    job.awaitUnready(Duration.ofSeconds(30), "HTTP 500");
    producer.send(new ProducerRecord<>(pipeline.input, 1, "other", AVRO_QUERY)).get();

    assertThat(pipeline.awaitRecords(pipeline.output, 1).get(0).key()).isEqualTo("other");
  }

  @Test
  @Tag("slow")
  void unknownIdsRejectOnlyTheirOwnRecordsAndABacklogNeedsFewLookups() throws Exception {
    registry.forbidTheUnknown();
    registry.add(1, "AVRO", QUERY_SCHEMA);
    var producer = pipeline.create(1).producer(Map.of());
    for (int i = 0; i < 30_025; i++) {
      var unused = producer.send(new ProducerRecord<>(pipeline.input, withId(i < 25 ? 10 + i : 9)));
    }
    producer.send(new ProducerRecord<>(pipeline.input, "valid", AVRO_QUERY)).get();
    pipeline.start(url, "--until-end").assertExit(0);

    var results = pipeline.read(pipeline.output);
    assertThat(results).hasSize(30_026).last().matches(it -> it.value().endsWith(Pipeline.ANSWER));
    assertThat(results.get(30_024).value()).contains("malformed", "schema id 9");
    assertThat(registry.requests).filteredOn(it -> it.contains("/ids/9?")).hasSizeBetween(2, 4);
  }

  @Test
  void aPassingRefusalAndALateReplicaRejectNothing() throws Exception {
    registry.failOnceWith(401, "the identity provider is restarting");
    Job job = pipeline.create(1).start(url).awaitReady();
    pipeline.send("first", AVRO_QUERY);
    pipeline.send("second", AVRO_QUERY);
    await().until(() -> registry.requests.contains("GET /schemas/ids/1"));
    registry.add(1, "AVRO", QUERY_SCHEMA);

    assertThat(pipeline.awaitRecords(pipeline.output, 2))
        .allMatch(result -> result.value().endsWith(Pipeline.ANSWER));
    job.awaitReady();
  }

  @Test
  @Tag("slow")
  void aSlowRegistryIsWaitedFor() throws Exception {
    registry.add(1, "AVRO", QUERY_SCHEMA);
    registry.answerAfter(Duration.ofSeconds(4));
    pipeline.create(1).send("avro", AVRO_QUERY);
    pipeline.start(url, "--until-end").assertExit(0);
    assertThat(pipeline.read(pipeline.output).get(0).value()).endsWith(Pipeline.ANSWER);
  }

  @Test
  @Tag("slow")
  void wrongCredentialsEndTheJobAndAreNeverPrinted() throws Exception {
    registry.requireLogin("job:another");
    Job job = pipeline.create(1).start(url, LOGIN);
    Program check = pipeline.check(pipeline.broker, url, LOGIN);

    assertThat(job.assertExit(3).err()).contains("HTTP 401").doesNotContain("hunter2");
    assertThat(check.assertExit(3).out() + check.err())
        .contains("FAIL  schema registry")
        .doesNotContain("hunter2");
  }

  @Test
  void aJobWithoutARegistryLoadsNoClassOfItOrOfAvro(@TempDir Path folder) throws Exception {
    pipeline.create(1).send("plain", Pipeline.GOOD);
    pipeline.send("avro", AVRO_QUERY);
    Path log = folder.resolve("classes.log");
    var options = Map.of("JAVA_OPTS", "-XX:TieredStopAtLevel=1 -Xlog:class+load:file=" + log);
    pipeline.start(options, pipeline.broker, "--until-end").assertExit(0);

    assertThat(Files.readAllLines(log))
        .anyMatch(line -> line.contains("io.treegame.stream.process.RecordProcessor"))
        .noneMatch(
            line ->
                line.matches(
                    ".* (org\\.apache\\.(avro|parquet)|com\\.google|kotlin|io\\.treegame\\.registry)\\..*"));
  }

  private static String withId(int id) {
    return "\0\0\0\0" + (char) id + AVRO_QUERY.substring(5);
  }

  private static String decode(String avro) throws IOException {
    Schema schema = new Schema.Parser().parse(Path.of("schemas/result.avsc").toFile());
    var decoder = DecoderFactory.get().binaryDecoder(avro.getBytes(UTF_8), null);
    return new GenericDatumReader<Object>(schema).read(null, decoder).toString();
  }
}
