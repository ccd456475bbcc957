package io.treegame.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class DebeziumIT extends OnSharedBroker {
  private static final String PATH = "--query-path=/after";

  @Test
  void aDeleteIsAccountedForAsATombstone() throws Exception {
    pipeline.create(1);
    pipeline.send("row", event("null", Pipeline.GOOD, "c"));
    pipeline.send("row", event(Pipeline.GOOD, "null", "d"));
    pipeline.send("row", null);
    Job job = pipeline.start(PATH);

    Program.await().until(() -> job.sum("treegame_queries_total{outcome=\"tombstone\"}") == 2);
    assertThat(job.sum("treegame_rejections_total")).isZero();
    assertThat(pipeline.awaitRecords(pipeline.output, 3))
        .allMatch(result -> result.key().equals("row"))
        .extracting(ConsumerRecord::value)
        .containsExactly(
            "{\"source\":\"" + pipeline.input + "-0@0\"," + Pipeline.ANSWER, null, null);
    assertThat(pipeline.read(pipeline.dlq)).isEmpty();
    Program audit = pipeline.run("audit", PATH);
    Program find = pipeline.run("find", pipeline.input + "-0@1", PATH);
    assertThat(audit.assertExit(0).out()).contains("\"records\":3,\"answered\":3");
    assertThat(find.assertExit(0).out()).contains("\"status\":\"answered\",\"result\":null");
  }

  private static String event(String before, String after, String operation) {
    return "{\"schema\":{\"type\":\"struct\"},\"payload\":{\"before\":%s,\"after\":%s,\"op\":\"%s\"}}"
        .formatted(before, after, operation);
  }
}
