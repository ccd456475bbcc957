package io.treegame.faults;

import static io.treegame.e2e.Program.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.demo.LocalBroker;
import io.treegame.e2e.Brokers;
import io.treegame.e2e.Job;
import io.treegame.e2e.OnSharedBroker;
import io.treegame.e2e.Pipeline;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The committed offset no longer fits the input topic. */
@Tag("slow")
class InputPositionsIT extends OnSharedBroker {
  private static final Duration LIMIT = Duration.ofSeconds(30);

  @ParameterizedTest(name = "from an offset of the first release: {0}")
  @ValueSource(booleans = {false, true})
  void theInputIsRecreatedWhileTheJobIsPaused(boolean firstRelease) throws Exception {
    answerAHundred(pipeline, firstRelease);
    Job job = startIdle(pipeline);
    job.signal("STOP");
    recreateInput(pipeline);
    job.signal("CONT");
    job.awaitWarning(LIMIT, "recreated");
    assertAnswersBothTopics(pipeline, job);
  }

  /** The broker deletes the offsets with the topic, so the job sees nothing to warn of. */
  @Test
  void theInputIsRecreatedWhileNoJobRuns() throws Exception {
    answerAHundred(pipeline, false);
    recreateInput(pipeline);
    assertAnswersBothTopics(pipeline, pipeline.start());
  }

  @Test
  void theInputIsRecreatedUnderARunningJobOnKafka39() throws Exception {
    try (LocalBroker broker = Brokers.ofVersion("3.9.1")) {
      broker.start();
      for (boolean firstRelease : List.of(false, true)) {
        try (Pipeline older = new Pipeline(broker.address())) {
          answerAHundred(older, firstRelease);
          Job job = startIdle(older);
          recreateInput(older);
          job.awaitWarning(LIMIT, "recreated");
          assertAnswersBothTopics(older, job);
        }
      }
    }
  }

  @ParameterizedTest(name = "--until-end: {0}")
  @ValueSource(booleans = {false, true})
  void theCommittedOffsetIsPastTheEnd(boolean untilEnd) throws Exception {
    answerAHundred(pipeline, false);
    pipeline.resetOffset(0, 150);

    Job job = untilEnd ? pipeline.start("--until-end") : pipeline.start();

    assertThat(job.assertExitWithin(LIMIT, 3).err())
        .contains(pipeline.input + "-0", "kafka-consumer-groups");
    pipeline.resetOffset(0, 100);
    send(pipeline, keys("new", 1));
    pipeline.start("--until-end").assertExit(0);
    assertAnswered(pipeline, keys("new", 1));
  }

  private static void answerAHundred(Pipeline pipeline, boolean firstRelease) throws Exception {
    send(pipeline.create(1), keys("old", 100));
    pipeline.start("--until-end").assertExit(0);
    if (firstRelease) {
      pipeline.resetOffset(0, 100);
    }
  }

  private static Job startIdle(Pipeline pipeline) throws Exception {
    Job job = pipeline.start().awaitReady();
    await().until(() -> !job.series("treegame_lag_records").isEmpty());
    return job;
  }

  private static void recreateInput(Pipeline pipeline) throws Exception {
    pipeline.recreate(pipeline.input, 1);
    send(pipeline, keys("new", 250));
  }

  private static void assertAnswersBothTopics(Pipeline pipeline, Job job) throws Exception {
    await()
        .atMost(LIMIT)
        .untilAsserted(
            () -> assertThat(job.sum("treegame_queries_total")).isGreaterThanOrEqualTo(250));
    job.signal("TERM");
    job.assertExit(0);
    // The next process must not take the new topic for yet another one.
    pipeline.start("--until-end").assertExit(0);
    assertAnswered(pipeline, keys("new", 250));
  }

  private static void assertAnswered(Pipeline pipeline, List<String> newKeys) {
    await().until(() -> pipeline.hasNothingPending(pipeline.output));
    assertThat(pipeline.read(pipeline.output).stream().map(ConsumerRecord::key).toList())
        .isEqualTo(Stream.concat(keys("old", 100).stream(), newKeys.stream()).toList());
  }

  private static void send(Pipeline pipeline, List<String> keys) throws Exception {
    // The linger puts them in one batch, so a new topic is never shorter than the old position.
    var producer = pipeline.producer(Map.of("linger.ms", 60_000, "batch.size", 1 << 18));
    var sends =
        keys.stream()
            .map(key -> producer.send(new ProducerRecord<>(pipeline.input, key, Pipeline.GOOD)))
            .toList();
    producer.flush();
    for (var send : sends) {
      send.get();
    }
  }

  private static List<String> keys(String prefix, int count) {
    return IntStream.range(0, count).mapToObj(number -> prefix + number).toList();
  }
}
