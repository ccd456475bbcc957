package io.treegame.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class JsonLogIT extends OnSharedBroker {
  private static final String TRACE = "4bf92f3577b34da6a3ce929d0e0e4736";

  @Test
  void debugHasEveryRejectionAndThePageOnlyTheLatest() throws Exception {
    pipeline
        .create(1)
        .send("traced", "[1,2] 2 1", "traceparent", "00-" + TRACE + "-00f067aa0ba902b7-01");
    for (int i = 0; i < 14; i++) {
      pipeline.send("bad", "\"?\n", "traceparent", "not\na trace".repeat(i));
    }
    pipeline.send("good", "[1,2,3] 3 1");

    Job job =
        pipeline.start(
            "--set=log.format=json", "--set=log.level=DEBUG", "--set=kafka.plugin.colour=red");
    Program.await().until(() -> job.sum("treegame_latency_seconds_count") == 16);
    JsonNode latest =
        JsonMapper.shared().readTree(job.get("/status.json").body()).get("rejections");
    job.signal("TERM");
    List<JsonNode> lines = linesOf(job.assertExit(0));

    assertThat(latest.size()).isEqualTo(10);
    assertThat(latest.get(0).get("source").asString()).isEqualTo(pipeline.input + "-0@14");
    assertThat(lines.get(0).get("version").asString()).isEqualTo(Program.VERSION);
    assertThat(lines.get(0).get("commit").asString()).isEqualTo(Program.commit());
    assertThat(lines.get(lines.size() - 1).propertyNames())
        .containsExactlyInAnyOrder(
            "time",
            "level",
            "message",
            "threadName",
            "loggerName",
            "throwable",
            "totalQueries",
            "totalRejected");
    assertThat(lines)
        .allSatisfy(line -> assertThat(Instant.parse(line.get("time").asString())).isInThePast());
    List<JsonNode> rejections = lines.stream().filter(line -> line.has("code")).toList();
    assertThat(rejections).hasSize(15);
    assertThat(rejections.get(0).get("message").asString())
        .startsWith("rejected " + pipeline.input + "-0@0 as even_n, trace " + TRACE);
    assertThat(rejections.get(0).get("traceId").asString()).isEqualTo(TRACE);
    assertThat(rejections.subList(1, 15)).allMatch(line -> line.get("traceId").isNull());
    assertThat(lines.get(lines.size() - 1).get("totalQueries").intValue()).isEqualTo(16);
  }

  @Test
  void theFatalLineIsJsonAtAnyLevel() throws Exception {
    Job job = pipeline.start("--set=log.format=json", "--set=log.level=error");

    List<JsonNode> lines = linesOf(job.assertExit(3));

    assertThat(lines).hasSize(1);
    assertThat(lines.get(0).get("level").asString()).isEqualTo("ERROR");
    assertThat(lines.get(0).get("message").asString()).contains("--create-topics");
  }

  @Test
  void theCommandsBesideTheJobWriteOnlyJsonAtAnyLevel() throws Exception {
    pipeline.create(1).send("bad", "?");
    pipeline.start("--until-end").assertExit(0);

    assertThat(messagesOf(0, "dlq", "replay")).anyMatch(it -> it.startsWith("replayed 1 dead"));
    assertThat(messagesOf(2, "dlq", "list", "--since=soon")).anyMatch(it -> it.contains("--since"));
    assertThat(messagesOf(1, "find", "nothing", "--from=latest")).hasSize(2);
  }

  private List<String> messagesOf(int exitCode, String... command) throws Exception {
    List<String> arguments = new ArrayList<>(List.of(command));
    arguments.addAll(List.of("--set=log.format=json", "--set=log.level=error"));
    Program run = pipeline.run(arguments.toArray(String[]::new)).assertExit(exitCode);
    return linesOf(run).stream().map(line -> line.get("message").asString()).toList();
  }

  private static List<JsonNode> linesOf(Program job) {
    return job.err().lines().map(JsonMapper.shared()::readTree).toList();
  }
}
