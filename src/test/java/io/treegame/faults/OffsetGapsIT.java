package io.treegame.faults;

import static io.treegame.e2e.Pipeline.GOOD;
import static io.treegame.e2e.Program.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.e2e.Job;
import io.treegame.e2e.OnSharedBroker;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class OffsetGapsIT extends OnSharedBroker {
  @Test
  void untilEndOnEmptyPartitionsAndATailOfMarkersAndAbortedRecords() throws Exception {
    var upstream = transactionalUpstream();
    write(upstream, "committed").commitTransaction();
    write(upstream, "aborted").abortTransaction();
    await().until(() -> pipeline.hasNothingPending(pipeline.input));

    pipeline.start("--until-end").assertExit(0);
    assertAnswered("committed");

    write(upstream, "aborted too").abortTransaction();
    await().until(() -> pipeline.hasNothingPending(pipeline.input));
    Job job = pipeline.start();
    await()
        .untilAsserted(
            () ->
                assertThat(job.series("treegame_lag_records").values())
                    .containsExactly(0.0, 0.0, 0.0));
    assertAnswered("committed");
  }

  @Test
  void untilEndWithAnUpstreamTransactionOpen() throws Exception {
    var upstream = transactionalUpstream();
    write(upstream, "visible").commitTransaction();
    write(upstream, "hidden");

    assertThat(pipeline.start("--until-end").assertExit(0).err())
        .contains("an open upstream transaction hides");
    assertAnswered("visible");
  }

  @Test
  void untilEndOnCompactedRecords() throws Exception {
    var compacted =
        Map.of("cleanup.policy", "compact", "segment.ms", "1", "min.cleanable.dirty.ratio", "0");
    pipeline.create(1, Map.of(pipeline.input, compacted));
    pipeline.send("first", GOOD);
    await()
        .until(
            () -> {
              pipeline.send("again", GOOD);
              return pipeline.read(pipeline.input).get(1).offset() > 3;
            });

    pipeline.start("--until-end").assertExit(0);

    var input = pipeline.read(pipeline.input);
    await().until(() -> pipeline.hasNothingPending(pipeline.output));
    assertThat(pipeline.read(pipeline.output))
        .extracting(result -> Long.parseLong(result.value().replaceAll(".*@(\\d+).*", "$1")))
        .doesNotHaveDuplicates()
        .containsAll(input.stream().map(ConsumerRecord::offset).toList());
  }

  @Test
  @Tag("slow")
  void untilEndWithTwoProcesses() throws Exception {
    try (Scenario scenario = new Scenario(pipeline, 200_000)) {
      await().until(() -> scenario.sent() > 300_000);
      scenario.endFlow();
      for (Job job : List.of(pipeline.start("--until-end"), pipeline.start("--until-end"))) {
        job.assertExit(0);
      }
      scenario.assertExactlyOnce();
    }
  }

  @Test
  void theCommittedOffsetHasFallenOutOfRetention() throws Exception {
    pipeline.create(1).send("old", GOOD);
    pipeline.start("--until-end").assertExit(0);
    for (String key : List.of("gone", "gone", "kept")) {
      pipeline.send(key, GOOD);
    }
    pipeline
        .admin
        .deleteRecords(
            Map.of(new TopicPartition(pipeline.input, 0), RecordsToDelete.beforeOffset(3)))
        .all()
        .get();

    Job job = pipeline.start();

    job.awaitLog("offsets 1 to 2 fell out of retention");
    await().until(() -> job.sum("treegame_skipped_offsets_total") == 2);
    assertAnswered("old", "kept");
  }

  private KafkaProducer<String, String> transactionalUpstream() throws Exception {
    var upstream =
        pipeline.create(3).producer(Map.of("transactional.id", "upstream-" + pipeline.group));
    upstream.initTransactions();
    return upstream;
  }

  private KafkaProducer<String, String> write(KafkaProducer<String, String> upstream, String key)
      throws Exception {
    upstream.beginTransaction();
    upstream.send(new ProducerRecord<>(pipeline.input, 0, key, GOOD)).get();
    return upstream;
  }

  private void assertAnswered(String... keys) {
    assertThat(pipeline.awaitRecords(pipeline.output, keys.length))
        .extracting(ConsumerRecord::key)
        .containsExactly(keys);
  }
}
