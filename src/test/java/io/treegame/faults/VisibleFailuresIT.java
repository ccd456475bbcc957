package io.treegame.faults;

import static io.treegame.e2e.Program.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.e2e.Job;
import io.treegame.e2e.Pipeline;
import io.treegame.e2e.Program;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.kafka.common.quota.ClientQuotaAlteration;
import org.apache.kafka.common.quota.ClientQuotaEntity;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A job that cannot make progress does not look healthy, and names the cause. */
class VisibleFailuresIT extends OnProxiedBroker {
  private static final Duration NOTICE = Duration.ofSeconds(15);

  @ParameterizedTest(name = "the dead-letter topic: {0}")
  @ValueSource(booleans = {false, true})
  void aTopicThatTheJobWritesIsDeleted(boolean deadLetters) throws Exception {
    String topic = deadLetters ? pipeline.dlq : pipeline.output;
    try (Scenario scenario = new Scenario(pipeline)) {
      Job job = scenario.startWorking("a").awaitReady();
      int logged = job.err().length();
      pipeline.admin.deleteTopics(List.of(topic)).all().get();

      job.awaitUnready(NOTICE, topic);
      await()
          .atMost(Duration.ofSeconds(5))
          .untilAsserted(() -> assertThat(job.err().substring(logged)).contains(topic));
      job.assertExitWithin(Duration.ofSeconds(40), 3);
    }
  }

  @Test
  void anUnknownFailureKeepsComingBack(@TempDir Path plugIns) throws Exception {
    // The other test resources stay off the job's class path.
    String file = BrokenAssignor.class.getName().replace('.', '/') + ".class";
    Files.createDirectories(plugIns.resolve(file).getParent());
    Files.copy(Path.of("target/test-classes", file), plugIns.resolve(file));
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classPath = Program.HOME.resolve("lib/*") + File.pathSeparator + plugIns;
    pipeline.create(1).send("a", Pipeline.GOOD);

    Job job =
        pipeline.start(
            List.of(java, "-Xmx256m", "-cp", classPath, "io.treegame.cli.Main"),
            Map.of(),
            pipeline.broker,
            "--set=kafka.consumer.partition.assignment.strategy=" + BrokenAssignor.class.getName());

    assertUnreadyUntil(
        job,
        NOTICE.multipliedBy(2),
        () -> job.err().contains("at " + BrokenAssignor.class.getName() + ".assign("));
    assertUnreadyUntil(job, Duration.ofSeconds(90), () -> !job.process.isAlive());
    assertThat(job.assertExit(3).err()).contains("the assignor is broken");
  }

  @Test
  void noCommitSucceeds() throws Exception {
    pipeline.create(1).send("a", Pipeline.GOOD);
    proxy.startHoldingCommits();

    Job job = pipeline.startAt(proxy.address());

    assertUnreadyUntil(
        job, Duration.ofSeconds(45), () -> job.err().contains("a commit has timed out"));
    proxy.releaseCommits();
    job.awaitReady();
    assertThat(pipeline.awaitRecords(pipeline.output, 1)).hasSize(1);
  }

  @Test
  void twoProcessesShareAnInstanceId() throws Exception {
    try (Scenario scenario = new Scenario(pipeline)) {
      List<Job> twins = List.of(scenario.startWorking("twin"), scenario.start("twin"));

      await()
          .alias("one of them ends")
          .atMost(Duration.ofSeconds(60))
          .until(() -> twins.stream().anyMatch(job -> !job.process.isAlive()));

      Job loser = twins.stream().filter(job -> !job.process.isAlive()).findFirst().orElseThrow();
      assertThat(loser.assertExit(3).err()).contains("instance.id");
      scenario.assertExactlyOnce();
      assertThat(twins).filteredOn(job -> job.process.isAlive()).hasSize(1);
    }
  }

  @Test
  void aQuotaThrottlesTheProducer() throws Exception {
    try (Scenario scenario = new Scenario(pipeline)) {
      Job job = scenario.startWorking("a");
      setProducerQuota(pipeline.group + "-a-0", 40_000.0);
      job.awaitWarning(Duration.ofSeconds(40), "quota");
      setProducerQuota(pipeline.group + "-a-0", null);
      scenario.assertExactlyOnce();
    }
  }

  /** Null lifts the quota. */
  private void setProducerQuota(String clientId, Double bytesASecond) throws Exception {
    var client = new ClientQuotaEntity(Map.of(ClientQuotaEntity.CLIENT_ID, clientId));
    var rate = new ClientQuotaAlteration.Op("producer_byte_rate", bytesASecond);
    pipeline
        .admin
        .alterClientQuotas(List.of(new ClientQuotaAlteration(client, List.of(rate))))
        .all()
        .get();
  }

  private static void assertUnreadyUntil(Job job, Duration limit, Callable<Boolean> end) {
    await()
        .atMost(limit)
        .until(
            () -> {
              try {
                assertThat(job.get("/readyz").statusCode())
                    .as("/readyz; the log: %s", job.err())
                    .isEqualTo(503);
              } catch (IOException noLongerListening) {
                // A job that is ending is not ready either.
              }
              return end.call();
            });
  }
}
