package io.treegame.faults;

import static io.treegame.e2e.Program.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.e2e.Job;
import io.treegame.e2e.OnSharedBroker;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProcessFaultsIT extends OnSharedBroker {
  @Test
  void aProcessIsKilledInMidTransaction() throws Exception {
    try (Scenario scenario = new Scenario(pipeline)) {
      Job victim = scenario.startWorking("victim");
      scenario.startWorking("survivor");
      scenario.awaitAnswers();
      scenario.freezeInMidTransaction(victim, "victim");
      victim.signal("KILL");
      scenario.awaitAnswers(Duration.ofSeconds(30));
      scenario.assertExactlyOnce();
    }
  }

  @Test
  @Tag("slow")
  void aRestartedProcessFencesItsFormerSelf() throws Exception {
    String patient = "--set=kafka.producer.transaction.timeout.ms=600000";
    try (Scenario scenario = new Scenario(pipeline)) {
      Job former = scenario.startWorking("pod", patient);
      scenario.freezeInMidTransaction(former, "pod");
      former.signal("KILL");
      scenario.startWorking("pod", patient);
      scenario.assertExactlyOnce();
    }
  }

  @Test
  @Tag("slow")
  void aProcessIsFrozenPastItsTimeoutsThenResumed() throws Exception {
    try (Scenario scenario = new Scenario(pipeline)) {
      Job sleeper = scenario.startWorking("sleeper");
      scenario.startWorking("other");
      scenario.freezeInMidTransaction(sleeper, "sleeper");
      scenario.awaitAnswers();
      await().until(() -> !scenario.hasOpenTransaction("sleeper"));
      sleeper.signal("CONT");
      await().until(() -> sleeper.sum("treegame_transactions_total{result=\"aborted\"}") > 0);
      scenario.awaitWorkFrom(sleeper.awaitReady());
      scenario.assertExactlyOnce();
    }
  }

  @ParameterizedTest(name = "group.protocol={0}")
  @ValueSource(strings = {"classic", "consumer"})
  @Tag("slow")
  void processesJoinAndLeaveAndPartitionsAreAdded(String protocol) throws Exception {
    String setting = "--set=kafka.consumer.group.protocol=" + protocol;
    try (Scenario scenario = new Scenario(pipeline)) {
      Job first = scenario.startWorking("first", setting);
      awaitLagSeries(first, 4);
      Job second = scenario.startWorking("second", setting);
      awaitLagSeries(first, 2);
      int partitions = scenario.addPartitions(2);
      Job third = scenario.startWorking("third", setting, "--workers=8");
      third.awaitReady();
      for (Job leaving : List.of(second, first)) {
        leaving.signal("TERM");
        leaving.assertExit(0);
      }
      awaitLagSeries(third, partitions);
      scenario.assertExactlyOnce();
    }
  }

  @Test
  void sigtermUnderLoadCommitsAndLeavesTheGroup() throws Exception {
    try (Scenario scenario = new Scenario(pipeline)) {
      Job leaving = scenario.startWorking("leaving");
      scenario.startWorking("staying");
      leaving.signal("TERM");
      assertThat(leaving.process.waitFor(20, TimeUnit.SECONDS)).isTrue();
      leaving.assertExit(0);
      assertThat(scenario.hasOpenTransaction("leaving")).isFalse();
      var group = pipeline.admin.describeConsumerGroups(List.of(pipeline.group)).all().get();
      assertThat(group.get(pipeline.group).members())
          .noneMatch(member -> member.clientId().contains("leaving"));
      scenario.assertExactlyOnce();
    }
  }

  private static void awaitLagSeries(Job job, int count) {
    await().untilAsserted(() -> assertThat(job.series("treegame_lag_records")).hasSize(count));
  }
}
