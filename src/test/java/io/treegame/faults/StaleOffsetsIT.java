package io.treegame.faults;

import static io.treegame.e2e.Program.await;
import static org.junit.jupiter.api.Assertions.assertAll;

import io.treegame.e2e.Job;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.admin.RemoveMembersFromConsumerGroupOptions;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The group's coordinator serves older offsets than a running worker has committed. */
class StaleOffsetsIT extends OnProxiedBroker {
  @ParameterizedTest(name = "with their metadata: {0}")
  @ValueSource(booleans = {true, false})
  void aWorkerRewindsAfterAnAbort(boolean withMetadata) throws Exception {
    try (Scenario scenario = new Scenario(pipeline)) {
      Job job = startAndServeOldOffsets(scenario, withMetadata);
      proxy.holdCommits();
      await().until(() -> !scenario.hasOpenTransaction("a"));
      proxy.releaseCommits();
      assertWarnsAndRepeatsNothing(scenario, job);
    }
  }

  @Test
  void aWorkerRejoinsTheGroup() throws Exception {
    try (Scenario scenario = new Scenario(pipeline)) {
      Job job = startAndServeOldOffsets(scenario, true);
      pipeline
          .admin
          .removeMembersFromConsumerGroup(
              pipeline.group, new RemoveMembersFromConsumerGroupOptions())
          .all()
          .get();
      assertWarnsAndRepeatsNothing(scenario, job);
    }
  }

  private Job startAndServeOldOffsets(Scenario scenario, boolean withMetadata) throws Exception {
    Job job = pipeline.startAt(proxy.address(), "--set=instance.id=a", Timeouts.TRANSACTION);
    Map<Integer, OffsetAndMetadata> old = new HashMap<>();
    await()
        .until(pipeline::committedOffsets, offsets -> offsets.size() == 4)
        .forEach(
            (partition, offset) ->
                old.put(
                    partition.partition(),
                    withMetadata ? offset : new OffsetAndMetadata(offset.offset())));
    scenario.awaitAnswers();
    proxy.serveOffsets(old);
    return job;
  }

  private static void assertWarnsAndRepeatsNothing(Scenario scenario, Job job) {
    assertAll(
        () -> job.awaitWarning(Duration.ofSeconds(15), "is behind"),
        () -> {
          proxy.serveOffsets(Map.of());
          scenario.assertExactlyOnce();
        });
  }
}
