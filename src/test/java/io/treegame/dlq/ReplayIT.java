package io.treegame.dlq;

import static io.treegame.e2e.Pipeline.GOOD;
import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.e2e.OnSharedBroker;
import io.treegame.e2e.Pipeline;
import io.treegame.e2e.Program;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Replays letters that a real job has written. */
class ReplayIT extends OnSharedBroker {
  private static final String WRONG_N = "{\"root\":[1,2,3],\"n\":5,\"x\":2}";
  private static final String EVEN = "{\"root\":[1,2],\"x\":2}";

  @Test
  void anEditedLetterIsSentOnceWithItsKeyAndHeaders(@TempDir Path folder) throws Exception {
    pipeline.create(1).send("fixed", WRONG_N, "own", "header");
    pipeline.send("left", WRONG_N);
    pipeline.start("--until-end").assertExit(0);
    Program dryRun = pipeline.run("dlq", "replay", "--dry-run").assertExit(0);
    assertThat(dryRun.err()).contains("0 would be answered now, 2 rejected again");
    String line =
        dryRun.out().lines().findFirst().orElseThrow().replace("\\\"n\\\":5", "\\\"n\\\":3");
    String file = "--from-file=" + Files.writeString(folder.resolve("fixed.jsonl"), line);

    pipeline.run("dlq", "replay", file).assertExit(0);
    pipeline.deleteGroup(pipeline.group + "-replay");
    pipeline.run("dlq", "replay", "--group=another-" + pipeline.group).assertExit(0);

    assertThat(pipeline.keys(pipeline.input)).containsExactly("fixed", "left", "fixed", "left");
    var fixed = pipeline.read(pipeline.input).get(2);
    assertThat(fixed.value()).contains("\"n\":3");
    assertThat(Pipeline.headers(fixed))
        .isEqualTo(Map.of("own", "header", "treegame.replay.of", pipeline.input + "-0@0"));
  }

  @Test
  @Tag("slow")
  void aSecondReplayStillNamesTheFirstAttempt() throws Exception {
    pipeline.create(1).send("k", "{\"root\":[1,null,2,null,null,3],\"x\":1}");
    pipeline.start("--until-end").assertExit(0);
    replay().assertExit(0);
    pipeline.start("--until-end").assertExit(0);
    assertThat(replay("--dry-run", "--layout=heap").assertExit(0).err())
        .contains("1 would be answered now, 0 rejected again");
    replay().assertExit(0);
    pipeline.start("--until-end", "--layout=heap").assertExit(0);

    assertThat(Pipeline.headers(pipeline.awaitRecords(pipeline.output, 3).get(2)))
        .containsEntry(
            "treegame.source",
            pipeline.input + "-0@" + pipeline.read(pipeline.input).get(2).offset())
        .containsEntry("treegame.replay.of", pipeline.input + "-0@0")
        .doesNotContainKey("treegame.error.code");
  }

  @Test
  @Tag("slow")
  void aQueryThatIsRejectedTwiceIsReplayedOnceUnlessAskedAgain() throws Exception {
    pipeline.create(1).send("k", EVEN);
    pipeline.start("--until-end").assertExit(0);
    pipeline.resetOffset(0, 0);
    pipeline.start("--until-end").assertExit(0);
    assertThat(pipeline.keys(pipeline.dlq)).hasSize(2);

    replay().assertExit(0);
    assertThat(replay().assertExit(0).err())
        .contains("left 2 dead letters", "--again", "replayed 0");
    assertThat(pipeline.keys(pipeline.input)).hasSize(2);
    replay("--again").assertExit(0);
    assertThat(pipeline.keys(pipeline.input)).hasSize(3);

    pipeline.deleteRecords(pipeline.input + "-replays", 0, -1);
    assertThat(replay().assertExit(3).err()).contains("has lost records");
  }

  @Test
  @Tag("slow")
  void pipelinesThatShareTheTopicReplayOnlyTheirOwnLetters() throws Exception {
    try (Pipeline other = new Pipeline(pipeline.broker)) {
      String shared = "--dlq-topic=" + pipeline.dlq;
      pipeline.create(1).send("ours", EVEN);
      other.create(1).send("theirs", EVEN);
      pipeline.start("--until-end").assertExit(0);
      other.run("stream", "--until-end", "--http-port=0", shared).assertExit(0);

      assertThat(replay().assertExit(0).err())
          .contains("left 1 dead letter from other input topics");
      other.run("dlq", "replay", shared, "--group=" + pipeline.group).assertExit(0);

      assertThat(pipeline.keys(pipeline.input)).containsExactly("ours", "ours");
      assertThat(other.keys(other.input)).containsExactly("theirs", "theirs");
    }
  }

  @Test
  @Tag("slow")
  void timesAndAnyCodeOfABatchChooseTheLetters() throws Exception {
    String batch = "[" + EVEN + "," + GOOD + "," + WRONG_N + "]";
    pipeline.create(1).send("batch", batch);
    pipeline.start("--until-end").assertExit(0);
    var first = pipeline.awaitRecords(pipeline.dlq, 1).get(0);
    // The same letter as release 0.1.0 wrote it.
    var old =
        new ProducerRecord<>(
            pipeline.dlq, 0, first.timestamp() + 1000, "old", first.value(), first.headers());
    old.headers().remove("treegame.error.codes").remove("treegame.input.id");
    pipeline.producer(Map.of()).send(old).get();
    String between = Instant.ofEpochMilli(first.timestamp() + 1).toString();

    assertThat(pipeline.run("dlq", "list", "--code=n_mismatch").assertExit(0).out().lines())
        .hasSize(2);
    assertThat(pipeline.run("dlq", "list", "--code=malformed").assertExit(0).out()).isEmpty();
    replay("--code=n_mismatch", "--since=" + between).assertExit(0);
    replay("--code=n_mismatch", "--until=" + between).assertExit(0);
    replay().assertExit(0);

    assertThat(pipeline.keys(pipeline.input)).containsExactly("batch", "old", "batch");
  }

  @Test
  @Tag("slow")
  void anOmittedValueOfSeveralMegabytesIsFetched() throws Exception {
    pipeline.create(1, Map.of(pipeline.input, Map.of("max.message.bytes", "5000000")));
    String value = "x".repeat(3 << 20);
    pipeline.send("large", value);
    pipeline.start("--until-end").assertExit(0);
    var letter = pipeline.awaitRecords(pipeline.dlq, 1).get(0);
    var old = new ProducerRecord<>(pipeline.dlq, 0, letter.key(), letter.value(), letter.headers());
    old.headers().remove("treegame.input.id");
    pipeline.producer(Map.of()).send(old).get();

    replay().assertExit(0);

    assertThat(pipeline.awaitRecords(pipeline.input, 3))
        .allMatch(query -> query.value().equals(value));
  }

  @Test
  @Tag("slow")
  void aLineWithoutALetterIsReportedAndAWrongLineStopsAll() throws Exception {
    pipeline.create(1).send("k", EVEN);
    pipeline.start("--until-end").assertExit(0);
    String line = "{\"source\":\"" + pipeline.input + "-0@%d\",\"value\":" + GOOD + "}\n";

    assertThat(replay("--from-file=-").type(line.formatted(0) + "{").assertExit(2).err())
        .contains("standard input:2");
    assertThat(pipeline.keys(pipeline.input)).hasSize(1);
    assertThat(
            replay("--from-file=-").type(line.formatted(0) + line.formatted(1)).assertExit(1).err())
        .contains("standard input:2: " + pipeline.dlq + " has no letter", "replayed 1 dead letter");
    assertThat(replay("--from-file=-").type(line.formatted(0)).assertExit(0).err())
        .contains("left 1 dead letter of the file");
    assertThat(pipeline.keys(pipeline.input)).containsExactly("k", "k");
  }

  private Program replay(String... flags) throws Exception {
    return pipeline.run(
        Stream.concat(Stream.of("dlq", "replay"), Stream.of(flags)).toArray(String[]::new));
  }
}
