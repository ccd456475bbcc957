package io.treegame.compat;

import static io.treegame.e2e.Pipeline.GOOD;
import static io.treegame.e2e.Pipeline.headers;
import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.e2e.Job;
import io.treegame.e2e.OnSharedBroker;
import io.treegame.e2e.Pipeline;
import io.treegame.e2e.Program;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.TransactionListing;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;

/** The job has the release's settings, routes, metrics and headers. */
class StreamInterfaceIT extends OnSharedBroker {
  @Test
  void theSampleFileShowsEveryReleasedSettingWithItsDefault() throws Exception {
    assertThat(Files.readAllLines(Program.HOME.resolve("config/treegame.properties")))
        .containsAll(
            Released.lines("settings.properties").stream()
                // This default has grown by one header, which misled the deserializers of results.
                .map(
                    line ->
                        line.startsWith("output.drop.headers=") ? line + ",apicurio.value.*" : line)
                .map(line -> "#" + line)
                .toList());
  }

  @Test
  void aFileWithEveryReleasedSettingIsAccepted() throws Exception {
    String config = "--config=" + Released.FOLDER.resolve("settings.properties");
    Job job = pipeline.create(1).start("--until-end", config);
    assertThat(job.assertExit(0).err()).doesNotContain("WARN");
  }

  /** This is the only test on the shared broker that may use the default topics and group. */
  @Test
  void aJobWithDefaultSettingsLooksAsItDidToKafkaAndToPrometheus() throws Exception {
    List<String> command =
        List.of(
            Program.LAUNCHER,
            "stream",
            "--bootstrap-server=" + pipeline.broker,
            "--http-port=0",
            "--create-topics");
    Map<String, String> environment =
        Map.of("TREEGAME_INSTANCE_ID", "pod", "JAVA_OPTS", "-XX:TieredStopAtLevel=1");
    try (Job job = new Job(environment, command).awaitReady()) {
      assertKafkaNames();
      assertDefaultDroppedHeaders();
      assertRoutes(job);
      // The lag appears some time after the partitions are assigned.
      Program.await().until(() -> !job.series("treegame_lag_records").isEmpty());
      assertMetrics(job);

      job.signal("TERM");
      job.assertExit(0);
    }
  }

  @Test
  void rejectionsAndDeadLettersHaveTheReleasedHeaders() throws Exception {
    pipeline.create(1, Map.of(pipeline.dlq, Map.of("max.message.bytes", "1000")));
    pipeline.send("key", "?".repeat(2000), "content-type", "json");

    pipeline.start("--until-end").assertExit(0);

    assertThat(headers(pipeline.read(pipeline.output).get(0)))
        .containsEntry("treegame.error.code", "malformed");
    assertThat(headers(pipeline.read(pipeline.dlq).get(0)))
        .containsEntry("content-type", "json")
        .containsEntry("treegame.error.code", "malformed")
        .containsKey("treegame.error.message")
        .containsEntry("treegame.source", pipeline.input + "-0@0")
        .containsEntry("treegame.omitted.bytes", "2000");
  }

  /** Users grant ACLs on these names. */
  private void assertKafkaNames() throws Exception {
    List<String> topics = List.of("treegame-queries", "treegame-results", "treegame-dlq");
    assertThat(pipeline.admin.describeTopics(topics).allTopicNames().get().values())
        .allSatisfy(topic -> assertThat(topic.partitions()).hasSize(6));
    var groups = pipeline.admin.describeConsumerGroups(List.of("treegame")).all().get();
    assertThat(groups.get("treegame").members()).hasSize(1);
    // Old and new processes can share a group during an upgrade only if they agree on this.
    assertThat(groups.get("treegame").partitionAssignor()).isEqualTo("cooperative-sticky");
    assertThat(pipeline.admin.listTransactions().all().get())
        .extracting(TransactionListing::transactionalId)
        .contains("treegame-pod-0");
  }

  private void assertDefaultDroppedHeaders() throws Exception {
    var query = new ProducerRecord<>("treegame-queries", "key", GOOD);
    List<String> dropped =
        List.of("__TypeId__", "content-type", "contentType", "__value_schema_id");
    dropped.forEach(name -> query.headers().add(name, new byte[] {'a'}));
    query.headers().add("traceparent", new byte[] {'t'});
    pipeline.producer(Map.of()).send(query).get();

    assertThat(Pipeline.headersBesideSource(pipeline.awaitRecords("treegame-results", 1).get(0)))
        .isEqualTo(Map.of("traceparent", "t"));
  }

  private static void assertRoutes(Job job) throws Exception {
    Map<String, String> contentTypes =
        Map.of(
            "/", "text/html; charset=utf-8",
            "/metrics", "text/plain; version=0.0.4; charset=utf-8",
            "/readyz", "text/plain; charset=utf-8",
            "/livez", "text/plain; charset=utf-8");
    for (var route : contentTypes.entrySet()) {
      var response = job.get(route.getKey());
      assertThat(response.statusCode()).as(route.getKey()).isEqualTo(200);
      assertThat(response.headers().firstValue("Content-Type")).contains(route.getValue());
    }
  }

  private static void assertMetrics(Job job) throws Exception {
    List<String> withoutValues =
        job.get("/metrics")
            .body()
            .lines()
            .map(line -> line.startsWith("#") ? line : line.substring(0, line.lastIndexOf(' ')))
            .toList();
    assertThat(withoutValues).containsAll(Released.lines("metrics.txt"));
  }
}
