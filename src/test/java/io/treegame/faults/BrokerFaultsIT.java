package io.treegame.faults;

import static io.treegame.e2e.Program.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.demo.LocalBroker;
import io.treegame.e2e.Brokers;
import io.treegame.e2e.Job;
import io.treegame.e2e.Pipeline;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class BrokerFaultsIT {
  private LocalBroker broker;
  private Pipeline pipeline;

  @BeforeEach
  void prepare() throws Exception {
    broker = Brokers.local();
    pipeline = new Pipeline(broker.address());
  }

  @AfterEach
  void close() throws Exception {
    pipeline.close();
    broker.close();
  }

  @ParameterizedTest(name = "Kafka {0}")
  @CsvSource({"4.2.2, 0", "4.4.0, 1"})
  void theBrokerIsKilledInMidCommitAndReturns(String version, int warningsAtStart)
      throws Exception {
    close();
    broker = Brokers.ofVersion(version);
    pipeline = new Pipeline(broker.address());
    Timeouts.shorten(broker).start();
    try (Scenario scenario = new Scenario(pipeline)) {
      Job job = scenario.startWorking("a", "--workers=2");
      List<String> atStart = job.warnings();
      scenario.awaitMidCommit();
      broker.kill();
      assertWaits(job);
      broker.start();
      scenario.awaitWorkFrom(job.awaitReady());
      scenario.assertExactlyOnce();
      assertThat(job.warnings()).hasSizeLessThan(10);
      assertThat(atStart).filteredOn(line -> line.contains("KAFKA-20734")).hasSize(warningsAtStart);
    }
  }

  @Test
  void theBrokerIsNotYetThereAtStart() throws Exception {
    Job job = pipeline.start("--create-topics");
    assertWaits(job);
    broker.start();
    job.awaitReady();
    pipeline.send("a", Pipeline.GOOD);
    assertThat(pipeline.awaitRecords(pipeline.output, 1)).hasSize(1);
    assertThat(job.err()).containsOnlyOnce("WARN").contains("the broker answers now");
  }

  @Test
  void sigtermWithTheBrokerDown() throws Exception {
    broker.start();
    try (Scenario scenario = new Scenario(pipeline)) {
      Job job = scenario.startWorking("a");
      scenario.freezeInMidTransaction(job, "a");
      broker.kill();
      job.signal("CONT");
      job.signal("TERM");
      assertThat(job.process.waitFor(20, TimeUnit.SECONDS)).isTrue();
      assertThat(job.assertExit(0).err()).contains("stopped after");
    }
  }

  @Test
  void untilEndGivesUpWithoutABroker() throws Exception {
    assertThat(pipeline.start("--until-end").assertExit(3).err())
        .contains("gave up after a minute", Brokers.forJobs(broker.address()));
  }

  @Test
  void theProducerIdExpiresWhileIdle() throws Exception {
    broker.set("transactional.id.expiration.ms", "2000");
    broker.set("transaction.remove.expired.transaction.cleanup.interval.ms", "500").start();
    Job job = pipeline.create(1).start().awaitReady();
    for (int sent = 1; sent <= 3; sent++) {
      await().until(() -> pipeline.admin.listTransactions().all().get().isEmpty());
      pipeline.send("k" + sent, Pipeline.GOOD);
      pipeline.awaitRecords(pipeline.output, sent);
    }
    await().until(() -> job.sum("treegame_queries_total") == 3);
    assertThat(pipeline.read(pipeline.output))
        .extracting(result -> result.key())
        .isEqualTo(List.of("k1", "k2", "k3"));
    assertThat(job.err()).containsPattern("starting (a new producer|new clients): .*producer id");
    // A series of a closed client would stay behind as NaN, or beside its successor.
    assertThat(job.series("kafka_producer_buffer_total_bytes").values())
        .singleElement()
        .matches(bytes -> bytes > 0);
    assertThat(job.series("treegame_").values()).noneMatch(value -> value.isNaN());
    assertThat(job.threadNames()).filteredOn(name -> name.startsWith("micrometer")).hasSize(2);
  }

  @Test
  void theTransactionLogWantsMoreReplicasThanThereAreBrokers() throws Exception {
    broker.set("transaction.state.log.replication.factor", "3").start();
    assertThat(pipeline.create(1).start().assertExit(3).err())
        .contains("has 1 broker(s), but its transaction.state.log.replication.factor is 3", "to 1")
        .contains("guarantee=at-least-once");
  }

  private static void assertWaits(Job job) throws Exception {
    // The log alone would not do: on a busy machine, a slow first connection writes the same line.
    job.awaitUnready(Duration.ofMinutes(2), "no answer from the broker");
    job.awaitLog("waiting: no answer from the broker");
    assertThat(job.get("/livez").statusCode()).isEqualTo(200);
  }
}
