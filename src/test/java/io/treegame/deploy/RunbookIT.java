package io.treegame.deploy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.treegame.e2e.Brokers;
import io.treegame.e2e.OnSharedBroker;
import io.treegame.e2e.Pipeline;
import io.treegame.e2e.Program;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the runbook's commands as they are written, with Kafka's own tools and jq. */
@Tag("deploy")
class RunbookIT extends OnSharedBroker {
  private static final String WRONG_N = "{\"id\":\"q-%d\",\"root\":[1,2,3],\"n\":5,\"x\":2}";

  @TempDir Path folder;

  @Test
  void deadLettersCanBeReadAndReplayed() throws Exception {
    String heap = "{\n  \"root\": [1,null,2,null,null,3],\n  \"x\": 1\n}";
    pipeline.create(1).send("key", heap);
    pipeline.send(null, heap);
    pipeline.start("--until-end").assertExit(0);
    pipeline.awaitRecords(pipeline.dlq, 2);

    assertThat(follow("Dead letters").out()).contains("\"code\":\"orphan_node\"");
    pipeline.awaitRecords(pipeline.input, 4);
    pipeline.start("--until-end", "--set=query.layout=heap").assertExit(0);

    assertThat(pipeline.awaitRecords(pipeline.output, 4))
        .extracting(result -> result.key(), result -> result.value().contains("\"blueWins\":true"))
        .containsExactly(
            tuple("key", false), tuple(null, false), tuple("key", true), tuple(null, true));
  }

  @Test
  void wrongQueriesAreFoundFixedSentAgainAndProvenAnswered() throws Exception {
    var producer = pipeline.create(3).producer(Map.of());
    for (int i = 0; i < 10_000; i++) {
      var query = new ProducerRecord<>(pipeline.input, "k" + i, WRONG_N.formatted(i));
      query.headers().add("trace", ("k" + i).getBytes(UTF_8));
      var unused = producer.send(query);
    }
    producer.flush();
    pipeline.start("--until-end").assertExit(0);

    assertThat(follow("Find a query").out().lines())
        .singleElement()
        .asString()
        .contains("\"key\":\"k123\",\"status\":\"rejected\"", "n_mismatch");

    assertThat(follow("Fix rejected queries and send them again").err())
        .contains("replayed 10,000");
    pipeline.start("--until-end").assertExit(0);
    assertThat(pipeline.awaitRecords(pipeline.output, 20_000))
        .filteredOn(result -> result.value().endsWith(Pipeline.ANSWER))
        .hasSize(10_000)
        .allMatch(result -> result.key().equals(Pipeline.headers(result).get("trace")));

    assertThat(follow("Prove that each query has one result").out())
        .startsWith("{\"records\":20000,\"answered\":20000,");
  }

  @Test
  void theHotKeyIsNamed() throws Exception {
    var producer = pipeline.create(1).producer(Map.of());
    for (int i = 0; i < 10_000; i++) {
      String key = i % 2 == 0 ? "hot" : "k" + i;
      var unused = producer.send(new ProducerRecord<>(pipeline.input, key, Pipeline.GOOD));
    }
    producer.flush();

    assertThat(follow("Cure a hot key").out().lines().map(String::strip)).startsWith("5000 hot");
  }

  /** The second time, the job had written to the new topic before it noticed. */
  @Test
  void aDeletedOutputIsRebuiltWithoutDuplicates() throws Exception {
    List<String> keys = pipeline.create(3).sendMany("k", 100);
    pipeline.start("--until-end").assertExit(0);
    for (boolean isWrittenTo : List.of(false, true)) {
      var result = pipeline.awaitRecords(pipeline.output, 1).get(0);
      if (isWrittenTo) {
        pipeline.recreate(pipeline.output, 1);
        pipeline
            .producer(Map.of())
            .send(
                new ProducerRecord<>(
                    pipeline.output, 0, result.key(), result.value(), result.headers()))
            .get();
      } else {
        pipeline.deleteTopic(pipeline.output);
      }

      follow("Rebuild a deleted results topic");
      pipeline.start("--until-end", "--create-topics").assertExit(0);

      assertThat(pipeline.keys(pipeline.output)).containsExactlyInAnyOrderElementsOf(keys);
    }
  }

  @Test
  void theLinesThatTheJobPrintsSetItsOffsets() throws Exception {
    pipeline.create(2).sendMany("a", 10);
    pipeline.start("--until-end").assertExit(0);
    pipeline.recreate(pipeline.output, 1);
    List<String> keys = new ArrayList<>(pipeline.sendMany("b", 10));
    choose("--to-current");

    keys.addAll(pipeline.sendMany("c", 10));
    pipeline.start("--until-end").assertExit(0);
    assertThat(pipeline.keys(pipeline.output)).containsExactlyInAnyOrderElementsOf(keys);

    pipeline.deleteRecords(pipeline.output, 0, -1);
    pipeline.deleteGroup(pipeline.group);
    choose("--to-earliest");
    pipeline.start("--until-end").assertExit(0);
    assertThat(pipeline.keys(pipeline.output)).hasSize(30).doesNotHaveDuplicates();
  }

  private void choose(String flag) throws Exception {
    String log = pipeline.start("--until-end").assertExit(3).err();
    shell(log.lines().filter(line -> line.contains(flag)).findFirst().orElseThrow());
  }

  /** Runs every block of commands under a heading. */
  private Program follow(String heading) throws Exception {
    String section =
        Files.readString(Path.of("docs/runbook.md"))
            .split("\n## " + heading + "\n", 2)[1]
            .split("\n## ", 2)[0];
    return shell(
        Pattern.compile("(?s)```sh\n(.*?)```")
            .matcher(section)
            .results()
            .map(block -> block.group(1))
            .collect(Collectors.joining()));
  }

  private Program shell(String commands) throws Exception {
    Files.writeString(
        folder.resolve("job.properties"),
        "kafka.bootstrap.servers=%s\ngroup=%s\ninput.topic=%s\noutput.topic=%s\ndlq.topic=%s\n"
            .formatted(
                pipeline.broker, pipeline.group, pipeline.input, pipeline.output, pipeline.dlq));
    String setUp =
        """
        set -e
        BROKER=%s GROUP=%s INPUT=%s OUTPUT=%s SINCE=$(date -d yesterday +%%F) UNTIL=$(date -d '2 days' +%%F)
        PARTITION=0 OFFSET=0
        tool() { "$JAVA_HOME/bin/java" -cp '%s' "org.apache.kafka.tools.$@"; }
        kafka-console-consumer.sh() { tool consumer.ConsoleConsumer "$@"; }
        kafka-topics.sh() { tool TopicCommand "$@"; }
        kafka-consumer-groups.sh() { tool consumer.group.ConsumerGroupCommand "$@"; }
        """
            .formatted(
                pipeline.broker, pipeline.group, pipeline.input, pipeline.output, Brokers.tools());
    return Program.shell(folder, setUp + commands).assertExit(0);
  }
}
