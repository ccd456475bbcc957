package io.treegame.faults;

import static io.treegame.e2e.Program.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertAll;

import io.treegame.e2e.Job;
import io.treegame.e2e.Pipeline;
import io.treegame.e2e.Program;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.ListTransactionsOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Kafka 4.4.0 skips a transaction's marker on a partition that has no leader (KAFKA-20734). */
@Tag("slow")
class LeaderlessPartitionIT {
  private static final Duration NOTICE = Duration.ofSeconds(20);

  /** Leaves time to release a held commit after node 2 has lost its partition. */
  private static final String PATIENT = "--set=kafka.producer.transaction.timeout.ms=8000";

  private static TwoNodes cluster;
  private Pipeline pipeline;
  private TopicPartition output;

  @BeforeAll
  static void startCluster() throws Exception {
    cluster = new TwoNodes("4.4.0");
    cluster.start();
  }

  @AfterAll
  static void stopCluster() throws Exception {
    cluster.close();
  }

  @BeforeEach
  void open() throws Exception {
    pipeline = cluster.newPipeline();
    pipeline.place(pipeline.input, 1, 1, 1, 1).place(pipeline.dlq, 1).place(pipeline.output, 2);
    output = new TopicPartition(pipeline.output, 0);
  }

  @AfterEach
  void close() {
    pipeline.close();
  }

  @ParameterizedTest(name = "a backlog of {0}")
  @ValueSource(ints = {0, 500_000})
  void theOutputsOnlyNodeIsKilledAndReturns(int backlog) throws Exception {
    try (Scenario scenario = new Scenario(pipeline, 200_000)) {
      await().until(() -> scenario.sent() >= backlog);
      scenario.setRate(2_000);
      Job job = startWorking(scenario, "a");
      killLeaderOf(output);
      await().until(() -> !scenario.transaction("a").topicPartitions().contains(output));
      cluster.startSecond();
      scenario.assertExactlyOnce();
      job.awaitReady();
    }
  }

  @Test
  void anAbortMarkerIsSkipped() throws Exception {
    try (Scenario scenario = new Scenario(pipeline)) {
      Job job = startWorking(scenario, "a");
      cluster.proxy.holdCommits();
      killLeaderOf(output);
      letTheHeldCommitTimeOut(scenario, "a");
      assertAll(
          () -> job.awaitUnready(NOTICE, output.toString()),
          () -> {
            cluster.startSecond();
            scenario.assertExactlyOnce();
            job.awaitReady();
          });
    }
  }

  @Test
  void aCommitMarkerIsSkippedAndTheNextTransactionAborts() throws Exception {
    try (Scenario scenario = new Scenario(pipeline)) {
      Job job = startWorking(scenario, "a");
      cluster.proxy.holdCommits();
      killLeaderOf(output);
      letTheHeldCommitSucceed();
      assertAll(
          () -> job.awaitUnready(NOTICE, output.toString()),
          () -> {
            // A transaction that began without the leader could commit, and so hide the fault.
            job.signal("STOP");
            cluster.startSecond();
            await().until(() -> pipeline.hasLeader(output) && !scenario.hasOpenTransaction("a"));
            cluster.proxy.startHoldingCommitsOfNewWork();
            job.signal("CONT");
            cluster.proxy.awaitHeldCommit();
            letTheHeldCommitTimeOut(scenario, "a");
            scenario.assertExactlyOnce();
            job.awaitReady();
          });
    }
  }

  /** The cure is the runbook's. */
  @ParameterizedTest(name = "committed: {0}")
  @ValueSource(booleans = {false, true})
  void theMarkerOfADeadProcessIsSkipped(boolean committed) throws Exception {
    try (Scenario scenario = new Scenario(pipeline)) {
      Job dead = startWorking(scenario, "dead");
      cluster.proxy.holdCommits();
      dead.close();
      killLeaderOf(output);
      if (committed) {
        letTheHeldCommitSucceed();
      } else {
        letTheHeldCommitTimeOut(scenario, "dead");
      }
      cluster.startSecond();
      await().until(() -> pipeline.hasLeader(output));

      Job heir = start("heir");
      assertAll(
          () -> heir.awaitUnready(Duration.ofSeconds(60), "KAFKA-20734", "instance.id"),
          () -> {
            assertThat(ownerOfTheOldestOpenTransaction()).isEqualTo(pipeline.group + "-dead-0");
            Job revived = startWorking(scenario, "dead");
            scenario.assertExactlyOnce();
            revived.awaitReady();
            heir.awaitReady();
          });
    }
  }

  @Test
  void anInputPartitionHasNoLeader() throws Exception {
    pipeline.place(pipeline.input, 1, 1, 1, 2).place(pipeline.output, 1);
    TopicPartition input = new TopicPartition(pipeline.input, 3);
    String otherLag = "treegame_lag_records{partition=\"0\"";
    try (Scenario scenario = new Scenario(pipeline)) {
      Job job = startWorking(scenario, "a");
      killLeaderOf(input);
      assertAll(
          () ->
              assertThat(job.awaitUnready(NOTICE, "no leader", input.toString()))
                  .doesNotContain("no answer from the broker"),
          () ->
              await()
                  .atMost(NOTICE)
                  .alias("its lag is unknown")
                  .until(() -> job.series("treegame_lag_records{partition=\"3\"").isEmpty()),
          () -> {
            cluster.proxy.holdCommits();
            double before = job.sum(otherLag);
            await()
                .atMost(NOTICE)
                .untilAsserted(() -> assertThat(job.sum(otherLag)).isGreaterThan(before + 500));
          });
      cluster.proxy.releaseCommits();
      cluster.startSecond();
      scenario.assertExactlyOnce();
      job.awaitReady();
    }
  }

  /** Without a repair, the second replay's commit marker would publish the aborted queries. */
  @ParameterizedTest(name = "the replay is killed: {0}")
  @ValueSource(booleans = {false, true})
  void aReplaysAbortMarkerIsSkipped(boolean killed) throws Exception {
    String receipts = pipeline.input + "-replays";
    pipeline.place(pipeline.input, 2).create(1);
    pipeline.admin.createTopics(List.of(new NewTopic(receipts, Map.of(0, List.of(1))))).all().get();
    var letter = new ProducerRecord<>(pipeline.dlq, "k", "?");
    letter
        .headers()
        .add("treegame.error.code", "malformed".getBytes(UTF_8))
        .add("treegame.source", (pipeline.input + "-0@0").getBytes(UTF_8));
    pipeline.producer(Map.of()).send(letter).get();
    List<String> replay = List.of("dlq", "replay", PATIENT);
    TopicPartition input = new TopicPartition(pipeline.input, 0);

    cluster.proxy.startHoldingCommits();
    Program first = pipeline.run(Program.LAUNCHER, cluster.proxy.address(), replay);
    cluster.proxy.awaitHeldCommit();
    if (killed) {
      first.close();
    }
    killLeaderOf(input);
    await()
        .until(
            () ->
                pipeline
                        .admin
                        .describeTransactions(List.of(receipts))
                        .description(receipts)
                        .get()
                        .state()
                    == TransactionState.COMPLETE_ABORT);
    cluster.proxy.releaseCommits();
    cluster.startSecond();
    await().until(() -> pipeline.hasLeader(input));
    if (!killed) {
      first.assertExit(3);
      assertThat(pipeline.keys(pipeline.input)).as("nothing hangs, and nothing was sent").isEmpty();
    }

    pipeline.run(Program.LAUNCHER, cluster.proxy.address(), replay).assertExit(0);

    assertThat(pipeline.keys(pipeline.input)).containsExactly("k");
  }

  private Job start(String instance) throws Exception {
    return pipeline.startAt(cluster.proxy.address(), "--set=instance.id=" + instance, PATIENT);
  }

  private Job startWorking(Scenario scenario, String instance) throws Exception {
    Job job = start(instance);
    scenario.awaitWorkFrom(job);
    return job;
  }

  private void killLeaderOf(TopicPartition partition) {
    cluster.killSecond();
    await().ignoreExceptions().until(() -> !pipeline.hasLeader(partition));
  }

  private void letTheHeldCommitTimeOut(Scenario scenario, String instance) {
    await().until(() -> scenario.transaction(instance).state() == TransactionState.COMPLETE_ABORT);
    cluster.proxy.releaseCommits();
  }

  private void letTheHeldCommitSucceed() throws Exception {
    var before = pipeline.committedOffsets();
    cluster.proxy.releaseCommits();
    await()
        .alias("the held commit succeeds")
        .atMost(NOTICE)
        .until(() -> !pipeline.committedOffsets().equals(before));
  }

  private String ownerOfTheOldestOpenTransaction() throws Exception {
    long producerId =
        pipeline
            .admin
            .describeProducers(List.of(output))
            .partitionResult(output)
            .get()
            .activeProducers()
            .stream()
            .filter(producer -> producer.currentTransactionStartOffset().isPresent())
            .min(
                Comparator.comparingLong(
                    producer -> producer.currentTransactionStartOffset().getAsLong()))
            .orElseThrow()
            .producerId();
    var ofThatProducer = new ListTransactionsOptions().filterProducerIds(List.of(producerId));
    return pipeline
        .admin
        .listTransactions(ofThatProducer)
        .all()
        .get()
        .iterator()
        .next()
        .transactionalId();
  }
}
