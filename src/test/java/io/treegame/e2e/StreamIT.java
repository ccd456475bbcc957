package io.treegame.e2e;

import static io.treegame.e2e.Pipeline.ANSWER;
import static io.treegame.e2e.Pipeline.GOOD;
import static io.treegame.e2e.Pipeline.headers;
import static io.treegame.e2e.Program.await;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Test;

class StreamIT extends OnSharedBroker {
  @Test
  void writesOneResultForEachRecordAndADeadLetterForEachRejection() throws Exception {
    pipeline.create(1);
    String bad = "{\"id\":7,\"root\":[1,2,3],\"x\":4}";
    pipeline.send("a", GOOD, "traceparent", "t1", "__TypeId__", "Query", "treegame.source", "old");
    pipeline.send(
        "b",
        bad,
        "content-type",
        "json",
        "treegame.error.code",
        "old",
        "treegame.omitted.bytes",
        "1");
    pipeline.send(null, "");
    pipeline.send("d", null, "traceparent", "t4");

    Program job = pipeline.start("--until-end").assertExit(0);

    List<ConsumerRecord<String, String>> results = pipeline.read(pipeline.output);
    String message = "x is 4, but the nodes are 1 to 3";
    assertThat(results).extracting(ConsumerRecord::key).containsExactly("a", "b", null, "d");
    assertThat(results.get(0).value())
        .isEqualTo("{\"source\":\"" + pipeline.input + "-0@0\"," + ANSWER);
    assertThat(results.get(1).value())
        .isEqualTo(
            "{\"id\":7,\"source\":\"%s-0@1\",\"error\":{\"code\":\"x_not_in_tree\",\"message\":\"%s\"}}",
            pipeline.input, message);
    assertThat(results.get(3).value()).isNull();
    assertThat(results)
        .extracting(result -> Pipeline.headers(result).get("treegame.source"))
        .isEqualTo(
            IntStream.range(0, 4).mapToObj(offset -> pipeline.input + "-0@" + offset).toList());
    assertThat(results)
        .extracting(Pipeline::headersBesideSource)
        .containsExactly(
            Map.of("traceparent", "t1"),
            Map.of("treegame.error.code", "x_not_in_tree"),
            Map.of("treegame.error.code", "malformed"),
            Map.of("traceparent", "t4"));

    List<ConsumerRecord<String, String>> deadLetters = pipeline.read(pipeline.dlq);
    assertThat(deadLetters).extracting(ConsumerRecord::value).containsExactly(bad, "");
    assertThat(headers(deadLetters.get(0)))
        .containsEntry("treegame.source", pipeline.input + "-0@1");
    assertThat(Pipeline.headersBesideSource(deadLetters.get(0)))
        .isEqualTo(
            Map.of(
                "content-type",
                "json",
                "treegame.error.code",
                "x_not_in_tree",
                "treegame.error.message",
                message));
    assertThat(job.out()).isEmpty();
    assertThat(job.err().lines()).first().asString().contains(Program.VERSION, Program.commit());
    assertThat(job.err().lines().skip(1)).hasSizeLessThan(10);
  }

  @Test
  void severalWorkersAnswerGeneratedQueriesAndASecondRunRepeatsNone() throws Exception {
    pipeline.start("--create-topics", "--until-end", "--set", "create.partitions=4").assertExit(0);
    Program.treegame(
            "generate",
            "--count=5000",
            "--bootstrap-server",
            pipeline.broker,
            "--topic",
            pipeline.input)
        .assertExit(0);

    pipeline.start("--workers=3", "--until-end").assertExit(0);
    pipeline.start("--until-end").assertExit(0);

    List<ConsumerRecord<String, String>> results = pipeline.read(pipeline.output);
    assertThat(results.stream().map(ConsumerRecord::key).sorted())
        .isEqualTo(IntStream.rangeClosed(1, 5000).mapToObj(i -> "q" + i).sorted().toList());
    assertThat(results.stream().map(ConsumerRecord::partition).distinct()).hasSize(4);
  }

  @Test
  void reportsWhatItHasCommittedAndStopsOnSigterm() throws Exception {
    Job job = pipeline.create(2).start().awaitReady();
    assertThat(job.get("/livez").statusCode()).isEqualTo(200);
    assertThat(job.get("/nowhere").statusCode()).isEqualTo(404);
    assertThat(job.series("treegame_queries_total")).hasSize(5);
    assertThat(job.series("treegame_rejections_total")).hasSize(15);
    assertThat(job.series("treegame_transactions_total")).hasSize(2);
    assertThat(job.sum("treegame_ready")).isEqualTo(1);
    assertThat(job.series("treegame_build_info"))
        .isEqualTo(
            Map.of(
                "treegame_build_info{commit=\"%s\",version=\"%s\"}"
                    .formatted(Program.commit(), Program.VERSION),
                1.0));
    assertThat(job.sum("treegame_")).as("all but these two start at zero").isEqualTo(2);

    String draw = "{\"root\":[1,2],\"x\":1,\"rules\":\"open\"}";
    pipeline.send("a", GOOD);
    pipeline.send("b", "[1] 1 1");
    pipeline.send("c", "?");
    pipeline.send("d", null);
    pipeline.send("draw", draw);

    await().until(() -> job.sum("treegame_latency_seconds_count") == 5);
    assertThat(job.series("treegame_queries_total").values()).containsOnly(1.0);
    assertThat(job.sum("treegame_rejections_total{code=\"malformed\"}")).isEqualTo(1);
    assertThat(job.sum("treegame_nodes_total")).isEqualTo(6);
    assertThat(job.sum("treegame_input_bytes_total"))
        .isEqualTo(GOOD.length() + draw.length() + 8.0);
    await()
        .untilAsserted(
            () ->
                assertThat(job.series("treegame_lag_records").values()).containsExactly(0.0, 0.0));
    assertThat(job.series(""))
        .anySatisfy((name, value) -> assertThat(name).startsWith("jvm_memory"));
    assertThat(job.series("kafka_producer_")).isNotEmpty();
    pipeline.send("e", "[" + GOOD + "," + GOOD + ",{}]");
    await().until(() -> job.sum("treegame_latency_seconds_count") == 6);
    assertThat(job.sum("treegame_records_total")).isEqualTo(6);
    assertThat(job.sum("treegame_queries_total")).isEqualTo(8);
    assertThat(job.get("/status.json").body()).containsPattern("-in-\\d@\\d+#2");
    job.awaitLog("queries/s, .* MB/s, \\d+ rejected, lag \\d+");

    job.signal("TERM");
    job.assertExit(0);
  }
}
