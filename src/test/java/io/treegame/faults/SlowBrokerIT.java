package io.treegame.faults;

import static io.treegame.e2e.Program.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.demo.LocalBroker;
import io.treegame.e2e.Brokers;
import io.treegame.e2e.Job;
import io.treegame.e2e.Pipeline;
import io.treegame.e2e.Program;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class SlowBrokerIT {
  private KafkaProxy proxy;
  private LocalBroker broker;
  private Pipeline pipeline;

  @BeforeEach
  void start() throws Exception {
    int hiddenPort = LocalBroker.freePort();
    proxy = new KafkaProxy(hiddenPort);
    broker = Brokers.local();
    Brokers.addListener(broker, "PROXIED", "PLAINTEXT", "127.0.0.1:" + hiddenPort, proxy.address())
        .start();
    pipeline = new Pipeline(broker.address());
  }

  @AfterEach
  void close() throws Exception {
    pipeline.close();
    proxy.close();
    broker.close();
  }

  @Test
  void aCommitTimesOutAndThenSucceeds() throws Exception {
    try (Scenario scenario = new Scenario(pipeline)) {
      Job job =
          pipeline.startAt(proxy.address(), "--set=kafka.producer.transaction.timeout.ms=120000");
      scenario.awaitWorkFrom(job);
      proxy.holdCommits();
      job.awaitLog("a commit has timed out; asking again");
      proxy.releaseCommits();
      scenario.assertExactlyOnce();
      await().until(() -> job.sum("treegame_records_total") == scenario.sent());
      assertThat(job.sum("treegame_transactions_total{result=\"aborted\"}")).isZero();
    }
  }

  @Test
  void aCommitArrivesAfterTheBrokerHasAbortedItsTransaction() throws Exception {
    try (Scenario scenario = new Scenario(pipeline)) {
      Job job = pipeline.startAt(proxy.address(), "--set=instance.id=a");
      scenario.awaitWorkFrom(job);
      proxy.holdCommits();
      await().until(() -> !scenario.hasOpenTransaction("a"));
      proxy.releaseCommits();
      scenario.assertExactlyOnce();
      assertThat(job.sum("treegame_transactions_total{result=\"aborted\"}")).isPositive();
    }
  }

  @Test
  void aBacklogOfMegabyteQueriesOnManyPartitionsHoldsIn256Megabytes() throws Exception {
    pipeline.create(100);
    Program.treegame(
            "generate",
            "--count=400",
            "--nodes=90001",
            "--bootstrap-server=" + broker.address(),
            "--topic=" + pipeline.input)
        .assertExit(0);
    // Rejected ones come back out in full, which is what the slow broker has to take.
    for (int i = 0; i < 40; i++) {
      pipeline.send("bad" + i, "?".repeat(900_000));
    }
    proxy.limitWrites(1_500);

    Job job = pipeline.startAt(proxy.address(), "--workers=2");

    await().atMost(Duration.ofMinutes(4)).until(() -> job.sum("treegame_queries_total") == 440);
    assertThat(pipeline.awaitRecords(pipeline.output, 440)).hasSize(440);
    assertThat(pipeline.awaitRecords(pipeline.dlq, 40))
        .hasSize(40)
        .allMatch(letter -> letter.value().length() == 900_000);
  }
}
