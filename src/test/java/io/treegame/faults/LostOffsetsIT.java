package io.treegame.faults;

import static io.treegame.e2e.Pipeline.GOOD;
import static io.treegame.e2e.Program.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.demo.LocalBroker;
import io.treegame.e2e.Job;
import io.treegame.e2e.OnSharedBroker;
import io.treegame.e2e.Pipeline;
import io.treegame.e2e.Program;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Kafka has forgotten the group, or its results are gone. The job must not guess. */
class LostOffsetsIT extends OnSharedBroker {
  private final List<String> sent = new ArrayList<>();

  @Test
  void theResultsShowWhereTheJobStands() throws Exception {
    pipeline.create(3);
    answer("a", 100);
    pipeline.deleteGroup(pipeline.group);
    send("b", 50);

    Job job =
        pipeline.start("--until-end", "--from=latest").assertExitWithin(Duration.ofMinutes(1), 0);

    assertThat(job.warnings())
        .singleElement()
        .asString()
        .contains("lost its offsets", "--from is ignored");
    assertEachAnsweredOnce();
  }

  @Test
  @Tag("slow")
  void severalProcessesStartAtOnce() throws Exception {
    pipeline.create(6);
    answer("a", 100_000);
    pipeline.deleteGroup(pipeline.group);
    send("b", 5_000);

    for (Job job : List.of(start("--workers=2"), start(), start("--from=latest"))) {
      job.assertExit(0);
    }

    assertEachAnsweredOnce();
  }

  @Test
  @Tag("slow")
  void onePartitionLosesItsOffsetAndAnotherIsAdded() throws Exception {
    pipeline.create(2);
    answer("a", 100);
    var second = Set.of(new TopicPartition(pipeline.input, 1));
    pipeline.admin.deleteConsumerGroupOffsets(pipeline.group, second).all().get();
    assertThat(answer("b", 50).err()).contains("lost its offsets");

    pipeline
        .admin
        .createPartitions(Map.of(pipeline.input, NewPartitions.increaseTo(3)))
        .all()
        .get();
    pipeline.producer(Map.of()).send(new ProducerRecord<>(pipeline.input, 2, "added", GOOD)).get();
    sent.add("added");
    assertThat(start("--from=latest").assertExit(0).err())
        .doesNotContain("reading " + pipeline.output);

    assertEachAnsweredOnce();
  }

  /** The frozen process knows an offset that the other one has long passed. */
  @Test
  @Tag("slow")
  void theGroupIsDeletedWhileAProcessIsFrozen() throws Exception {
    pipeline.create(1);
    send("a", 10);
    Job frozen = pipeline.start("--set=kafka.consumer.session.timeout.ms=6000");
    pipeline.awaitRecords(pipeline.output, 10);
    frozen.signal("STOP");
    answer("b", 10);
    pipeline.deleteGroup(pipeline.group);
    frozen.signal("CONT");

    frozen.awaitWarning(Duration.ofMinutes(1), "lost its offsets");
    send("c", 10);
    await().until(() -> pipeline.keys(pipeline.output).contains("c9"));
    assertEachAnsweredOnce();
  }

  @Test
  @Tag("slow")
  void anotherPipelinesResultsLeaveTheJobNew() throws Exception {
    try (Pipeline other = new Pipeline(pipeline.broker)) {
      pipeline.create(2);
      other.create(2).sendMany("other", 20);
      other
          .run("stream", "--until-end", "--http-port=0", "--output-topic=" + pipeline.output)
          .assertExit(0);
    }
    pipeline.sendMany("before", 20);

    assertThat(start("--from=latest").assertExit(0).err()).doesNotContain("WARN");

    assertThat(pipeline.keys(pipeline.output)).hasSize(20).allMatch(key -> key.startsWith("other"));
  }

  @Test
  @Tag("slow")
  void resultsForAnEarlierInputTopicDoNotCount() throws Exception {
    pipeline.create(1);
    answer("old", 100);
    pipeline.recreate(pipeline.input, 1);
    answer("new", 30);
    pipeline.deleteGroup(pipeline.group);

    answer("later", 100);

    assertEachAnsweredOnce();
    assertThat(pipeline.run("audit").assertExit(0).out()).contains("\"answered\":130");
  }

  @ParameterizedTest
  @Tag("slow")
  @ValueSource(strings = {"retention", "compaction", "without a source"})
  void resultsThatCannotShowThePlaceEndTheJobUntilAnOperatorChooses(String cause) throws Exception {
    pipeline.create(2);
    answer("a", 20);
    switch (cause) {
      case "retention" -> pipeline.deleteRecords(pipeline.output, 0, -1);
      case "compaction" -> compactAway(pipeline.read(pipeline.output));
      default ->
          pipeline
              .producer(Map.of())
              .send(new ProducerRecord<>(pipeline.output, 0, "old", "{}"))
              .get();
    }
    var offsets = pipeline.committedOffsets();
    pipeline.deleteGroup(pipeline.group);
    List<String> later = pipeline.sendMany("b", 20);

    assertThat(start().assertExit(3).err())
        .contains(
            cause,
            "--topic " + pipeline.input + ":0,1 --reset-offsets --to-earliest --execute",
            "--to-datetime");
    assertThat(pipeline.keys(pipeline.output)).doesNotContainAnyElementsOf(later);
    assertThat(pipeline.committedOffsets()).isEmpty();

    offsets.forEach(
        (partition, offset) -> pipeline.resetOffset(partition.partition(), offset.offset()));
    start().assertExit(0);
    assertThat(pipeline.keys(pipeline.output))
        .filteredOn(key -> key.startsWith("b"))
        .containsExactlyInAnyOrderElementsOf(later);
  }

  /** This is what default retention leaves of a job that was stopped for weeks. */
  @Test
  @Tag("slow")
  void inputThatExpiredWithTheResultsIsNotPassedInSilence() throws Exception {
    pipeline.create(1);
    answer("a", 3);
    send("lost", 50);
    pipeline.deleteRecords(pipeline.input, 0, -1);
    pipeline.deleteRecords(pipeline.output, 0, -1);
    pipeline.deleteGroup(pipeline.group);

    assertThat(start().assertExit(3).err()).contains("may or may not have been answered");
  }

  @Test
  @Tag("slow")
  void retentionOfOlderResultsIsNoObstacle() throws Exception {
    pipeline.create(1);
    answer("a", 100);
    pipeline.deleteRecords(pipeline.output, 0, 90);
    sent.subList(0, 90).clear();
    pipeline.deleteGroup(pipeline.group);

    answer("b", 10);

    assertEachAnsweredOnce();
  }

  /** A crash has kept the result of offset 2, and lost that of offset 1. */
  @Test
  @Tag("slow")
  void withoutTransactionsTheJobGoesOnAtTheFirstQueryWithoutAResult() throws Exception {
    pipeline.create(1);
    send("a", 4);
    for (int offset : new int[] {0, 2}) {
      var result = new ProducerRecord<>(pipeline.output, "a" + offset, "{}");
      result.headers().add("treegame.source", (pipeline.input + "-0@" + offset).getBytes(UTF_8));
      pipeline.producer(Map.of()).send(result).get();
    }

    start("--set=guarantee=at-least-once").assertExit(0);

    assertThat(pipeline.keys(pipeline.output)).containsExactly("a0", "a2", "a1", "a2", "a3");
  }

  @Test
  @Tag("slow")
  void aRecreatedOutputEndsEveryStartButARenamedOneDoesNot() throws Exception {
    pipeline.create(1);
    answer("a", 10);
    pipeline.deleteTopic(pipeline.output);
    send("b", 5);

    for (int attempt = 0; attempt < 2; attempt++) {
      assertThat(start("--create-topics").assertExit(3).err())
          .contains(
              pipeline.output + " was deleted and recreated", "--to-earliest", "--to-current");
    }
    assertThat(pipeline.check(pipeline.broker).assertExit(3).out())
        .contains("FAIL  start: topic " + pipeline.output);
    assertThat(pipeline.keys(pipeline.output)).isEmpty();

    String renamed = pipeline.output + "2";
    pipeline
        .run(
            "stream",
            "--until-end",
            "--http-port=0",
            "--create-topics",
            "--output-topic=" + renamed)
        .assertExit(0);
    assertThat(pipeline.keys(renamed)).hasSize(5);
  }

  @Test
  @Tag("slow")
  void retentionTakesInputFromAPartitionThatHadNoQueryYet() throws Exception {
    pipeline.create(1);
    start().assertExit(0);
    send("gone", 7);
    pipeline.deleteRecords(pipeline.input, 0, -1);
    assertThat(pipeline.run("audit").assertExit(0).err())
        .contains("offsets 0 to 6 fell out of retention");

    Job job = pipeline.start();

    await().until(() -> job.sum("treegame_skipped_offsets_total") == 7);
  }

  @Test
  void aRunToTheEndThatIsStoppedEarlyFails() throws Exception {
    Job job = pipeline.startAt("127.0.0.1:" + LocalBroker.freePort(), "--until-end");
    job.url();
    job.signal("TERM");
    assertThat(job.assertExit(3).err()).contains("stopped before the end");
  }

  /** Has another pipeline's later results, with the same keys, replace these. */
  private void compactAway(List<ConsumerRecord<String, String>> results) throws Exception {
    var topic = new ConfigResource(ConfigResource.Type.TOPIC, pipeline.output);
    var changes =
        Map.of("cleanup.policy", "compact", "segment.ms", "1", "min.cleanable.dirty.ratio", "0")
            .entrySet()
            .stream()
            .map(
                it ->
                    new AlterConfigOp(
                        new ConfigEntry(it.getKey(), it.getValue()), AlterConfigOp.OpType.SET))
            .toList();
    pipeline.admin.incrementalAlterConfigs(Map.of(topic, changes)).all().get();
    var producer = pipeline.producer(Map.of());
    var last = results.get(results.size() - 1);
    await()
        .until(
            () -> {
              var other = new ProducerRecord<>(pipeline.output, last.key(), "{}");
              other.headers().add("treegame.source", "other-0@0".getBytes(UTF_8));
              producer.send(other).get();
              return pipeline.read(pipeline.output).stream()
                  .noneMatch(it -> it.value().equals(last.value()));
            });
  }

  private Job start(String... arguments) throws Exception {
    return pipeline.start(
        Stream.concat(Stream.of("--until-end"), Stream.of(arguments)).toArray(String[]::new));
  }

  private void send(String prefix, int count) throws Exception {
    sent.addAll(pipeline.sendMany(prefix, count));
  }

  private Program answer(String prefix, int count) throws Exception {
    send(prefix, count);
    return start().assertExit(0);
  }

  private void assertEachAnsweredOnce() {
    assertThat(pipeline.keys(pipeline.output).stream().sorted().toList())
        .isEqualTo(sent.stream().sorted().toList());
  }
}
