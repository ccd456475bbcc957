package io.treegame.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.treegame.e2e.OnSharedBroker;
import io.treegame.e2e.Pipeline;
import io.treegame.e2e.Program;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class FindIT extends OnSharedBroker {
  private static final String Q1 = "{\"id\":\"q1\",\"root\":[1,2,3],\"x\":2}";
  private static final String BAD = "{\"id\":7,\"root\":[1,2],\"x\":2}";

  @Test
  void findsAQueryByIdInsideBatchesToo() throws Exception {
    pipeline.create(1).send("single", Q1);
    pipeline.send("batch", "[" + BAD + "," + Q1 + "]");
    pipeline.start("--until-end").assertExit(0);
    pipeline.send(null, "id=q1 root=[1,2,3] x=2");

    List<JsonNode> found = find("q1");

    String answer = "{\"id\":\"q1\"," + Pipeline.ANSWER;
    assertThat(found)
        .extracting(
            it -> it.get("source").asString(),
            it -> it.get("key").toString(),
            it -> it.get("status").asString(),
            it -> it.get("result").toString())
        .containsExactly(
            tuple(pipeline.input + "-0@0", "\"single\"", "answered", answer),
            tuple(pipeline.input + "-0@1#1", "\"batch\"", "answered", answer),
            tuple(pipeline.input + "-0@2", "null", "waiting", "null"));
    assertThat(Instant.parse(found.get(0).get("time").asString()).toEpochMilli())
        .isEqualTo(pipeline.read(pipeline.input).get(0).timestamp());
    assertThat(found.get(0).at("/resultAt/0").asString()).isEqualTo(pipeline.output + "-0@0");
  }

  @Test
  @Tag("slow")
  void findsAQueryByKeyOrSource() throws Exception {
    pipeline.create(1).send("batch", "[" + BAD + "," + Q1 + "]");
    pipeline.send("tombstone", null);
    pipeline.send("\u001b[2J", "?");
    pipeline.start("--until-end").assertExit(0);

    assertThat(statuses("batch")).containsExactly("rejected", "answered");
    assertThat(statuses("7")).containsExactly("rejected");
    assertThat(statuses(pipeline.input + "-0@0#1")).containsExactly("answered");
    assertThat(statuses("tombstone")).containsExactly("answered");
    assertThat(pipeline.run("find", pipeline.input + "-0@2").assertExit(0).out())
        .contains("\"key\":\"\\u001b[2J\",\"status\":\"rejected\"", "\"code\":\"malformed\"");
    for (String absent : List.of("q", pipeline.input + "-0@3", pipeline.input + "-9@0")) {
      Program none = pipeline.run("find", absent).assertExit(1);
      assertThat(none.out()).isEmpty();
      assertThat(none.err()).contains("no query in " + pipeline.input);
    }
  }

  private List<String> statuses(String text) throws Exception {
    return find(text).stream().map(line -> line.get("status").asString()).toList();
  }

  private List<JsonNode> find(String text) throws Exception {
    return pipeline
        .run("find", text)
        .assertExit(0)
        .out()
        .lines()
        .map(JsonMapper.shared()::readTree)
        .toList();
  }
}
