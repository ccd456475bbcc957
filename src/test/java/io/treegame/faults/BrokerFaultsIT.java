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

  /**
   * The kill comes in mid-transaction, and no timeout ends that while the broker starts. A lone
   * broker can lose the markers of a transaction that is ending then; see docs/guarantees.md.
   */
  @Test
  void theBrokerIsKilledAndReturns() throws Exception {
    broker.set("transaction.abort.timed.out.transaction.cleanup.interval.ms", "60000").start();
    try (Scenario scenario = new Scenario(pipeline)) {
      Job job = scenario.startWorking("a", "--workers=2");
      scenario.freezeInMidTransaction(job, "a");
      await().during(Duration.ofSeconds(1)).until(scenario::noTransactionIsEnding);
      broker.kill();
      job.signal("CONT");
      assertWaits(job);
      broker.start();
      scenario.awaitWorkFrom(job.awaitReady());
      scenario.assertExactlyOnce();
      assertThat(job.err().lines().filter(line -> line.contains("WARN"))).hasSizeLessThan(10);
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
        .contains("gave up after a minute", broker.address());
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
        .contains("has 1 broker(s), but its transaction.state.log.replication.factor is 3", "to 1");
  }

  private static void assertWaits(Job job) throws Exception {
    job.awaitLog("waiting: no answer from the broker");
    assertThat(job.get("/readyz").statusCode()).isEqualTo(503);
    assertThat(job.get("/readyz").body()).contains("no answer from the broker");
    assertThat(job.get("/livez").statusCode()).isEqualTo(200);
  }
}
