package io.treegame.faults;

import static io.treegame.e2e.Program.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.demo.LocalBroker;
import io.treegame.e2e.Brokers;
import io.treegame.e2e.Job;
import io.treegame.e2e.Pipeline;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.NewPartitionReassignment;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * Random faults against three brokers with replication 3, and a fourth that alone holds one output
 * partition. The seed fixes which faults, and on whom.
 */
@Tag("soak")
class SoakIT {
  private static final long SEED = Long.getLong("soak.seed", 1);
  private static final int QUERIES = Integer.getInteger("soak.queries", 30_000_000);
  private static final int FAULTS = Integer.getInteger("soak.faults", 100);
  private static final String KAFKA = System.getProperty("soak.kafka", "4.4.0");
  private static final int LONE_NODE = 4;
  private static final int RATE = 24_000;

  private enum Fault {
    KILL_PROCESS,
    FREEZE_PROCESS,
    REPLACE_PROCESS,
    RESTART_PROCESS,
    ADD_PARTITION,
    OVERSIZED_RECORD,
    KILL_BROKER,
    KILL_BROKER_IN_MID_COMMIT,
    LEADERLESS_OUTPUT,
    LOST_OFFSETS
  }

  private record Member(String instance, Job job) {}

  private final Random random = new Random(SEED);
  private final List<LocalBroker> brokers = new ArrayList<>();
  private final List<Member> members = new ArrayList<>();
  private int started;

  @AfterEach
  void stopBrokers() throws Exception {
    for (LocalBroker broker : brokers) {
      broker.close();
    }
  }

  @Test
  @Timeout(value = 2, unit = TimeUnit.HOURS)
  void everyQueryIsAnsweredExactlyOnce() throws Exception {
    Map<Fault, Integer> inflicted = new EnumMap<>(Fault.class);
    try (Pipeline pipeline = new Pipeline(startCluster());
        Scenario scenario = new Scenario(pipeline, RATE)) {
      moveToLoneNode(pipeline);
      members.addAll(List.of(join(scenario), join(scenario)));
      for (int done = 0; done < FAULTS || scenario.sent() < QUERIES; done++) {
        Fault fault = Fault.values()[random.nextInt(Fault.values().length)];
        System.out.printf("fault %d after %,d records: %s%n", done + 1, scenario.sent(), fault);
        inflict(fault, scenario, pipeline);
        inflicted.merge(fault, 1, Integer::sum);
        scenario.awaitAnswers(Duration.ofMinutes(5));
        assertThat(members).allMatch(member -> member.job.process.isAlive());
      }
      scenario.assertExactlyOnce();
      scenario.assertAuditAgrees();
      System.out.printf(
          "Kafka %s, seed %d: %,d records, each answered once, through %s%n",
          KAFKA, SEED, scenario.sent(), inflicted);
    }
  }

  private void inflict(Fault fault, Scenario scenario, Pipeline pipeline) throws Exception {
    int target = random.nextInt(members.size());
    Member member = members.get(target);
    switch (fault) {
      case KILL_PROCESS -> {
        scenario.freezeInMidTransaction(member.job, member.instance);
        member.job.signal("KILL");
        members.set(target, join(scenario));
      }
      case FREEZE_PROCESS -> {
        scenario.freezeInMidTransaction(member.job, member.instance);
        scenario.awaitAnswers();
        member.job.signal("CONT");
        scenario.awaitWorkFrom(member.job);
      }
      case REPLACE_PROCESS -> {
        members.set(target, join(scenario));
        member.job.signal("TERM");
        member.job.assertExit(0);
      }
      case ADD_PARTITION -> scenario.addPartitions(1);
      case RESTART_PROCESS -> {
        scenario.freezeInMidTransaction(member.job, member.instance);
        member.job.close();
        members.set(target, join(scenario, member.instance));
      }
      case LOST_OFFSETS -> {
        // The restart reads all results. At the full rate, the queries that arrive meanwhile would
        // make each such restart longer than the last by half, and the test would never end.
        scenario.setRate(RATE / 24);
        for (Member leaving : members) {
          leaving.job.signal("TERM");
          leaving.job.assertExit(0);
        }
        pipeline.deleteGroup(pipeline.group);
        // They start at once, and must not skip what has been sent meanwhile.
        for (int i = 0; i < members.size(); i++) {
          String instance = members.get(i).instance;
          members.set(
              i,
              new Member(
                  instance,
                  scenario.start(
                      instance, Timeouts.TRANSACTION, Timeouts.SESSION, "--from=latest")));
        }
        for (Member returned : members) {
          await()
              .atMost(Duration.ofMinutes(10))
              .until(() -> returned.job.sum("treegame_queries_total") > 0);
        }
        scenario.setRate(RATE);
      }
      case OVERSIZED_RECORD -> scenario.sendOversized();
      case KILL_BROKER, KILL_BROKER_IN_MID_COMMIT -> {
        LocalBroker broker = brokers.get(random.nextInt(LONE_NODE - 1));
        if (fault == Fault.KILL_BROKER_IN_MID_COMMIT) {
          scenario.awaitMidCommit();
        }
        broker.kill();
        // It cannot register again before its session has run out, so the others take over first.
        broker.start();
        awaitWholeCluster(pipeline);
      }
      case LEADERLESS_OUTPUT -> {
        LocalBroker broker = brokers.get(LONE_NODE - 1);
        broker.kill();
        await().ignoreExceptions().until(() -> !pipeline.hasLeader(lonePartition(pipeline)));
        broker.start();
        awaitWholeCluster(pipeline);
      }
    }
  }

  private static TopicPartition lonePartition(Pipeline pipeline) {
    return new TopicPartition(pipeline.output, 0);
  }

  /** A topic cannot be created with fewer replicas for one partition than for the others. */
  private static void moveToLoneNode(Pipeline pipeline) throws Exception {
    var move = Optional.of(new NewPartitionReassignment(List.of(LONE_NODE)));
    pipeline.admin.alterPartitionReassignments(Map.of(lonePartition(pipeline), move)).all().get();
    await()
        .until(() -> pipeline.admin.listPartitionReassignments().reassignments().get().isEmpty());
  }

  private static void awaitWholeCluster(Pipeline pipeline) {
    await()
        .ignoreExceptions()
        .until(
            () ->
                pipeline.admin.describeCluster().nodes().get().size() == LONE_NODE
                    && allReplicasAreInSync(pipeline));
  }

  private Member join(Scenario scenario) throws Exception {
    return join(scenario, "job" + started++);
  }

  private Member join(Scenario scenario, String instance) throws Exception {
    return new Member(
        instance, scenario.startWorking(instance, Timeouts.TRANSACTION, Timeouts.SESSION));
  }

  private String startCluster() throws Exception {
    List<String> voters = new ArrayList<>();
    for (int node = 1; node < LONE_NODE; node++) {
      brokers.add(Brokers.ofVersion(KAFKA).set("node.id", "" + node));
      voters.add(node + "@" + brokers.get(node - 1).controllerAddress());
    }
    LocalBroker lone = Brokers.ofVersion(KAFKA).set("node.id", "" + LONE_NODE);
    brokers.add(
        lone.set("process.roles", "broker").set("listeners", "PLAINTEXT://" + lone.address()));
    List<FutureTask<Void>> starts = new ArrayList<>();
    for (LocalBroker broker : brokers) {
      Timeouts.shorten(broker).set("controller.quorum.voters", String.join(",", voters));
      broker.set("min.insync.replicas", "2").set("transaction.state.log.min.isr", "2");
      for (String log : List.of("default", "offsets.topic", "transaction.state.log")) {
        broker.set(log + ".replication.factor", "3");
      }
      // No broker listens before a majority is up.
      FutureTask<Void> start =
          new FutureTask<>(
              () -> {
                broker.start();
                return null;
              });
      new Thread(start).start();
      starts.add(start);
    }
    for (FutureTask<Void> start : starts) {
      start.get();
    }
    String addresses = brokers.stream().map(LocalBroker::address).collect(Collectors.joining(","));
    try (Pipeline probe = new Pipeline(addresses)) {
      await().until(() -> probe.admin.describeCluster().nodes().get().size() == LONE_NODE);
    }
    return addresses;
  }

  private static boolean allReplicasAreInSync(Pipeline pipeline) throws Exception {
    var topics =
        List.of(
            pipeline.input,
            pipeline.output,
            pipeline.dlq,
            "__consumer_offsets",
            "__transaction_state");
    return pipeline.admin.describeTopics(topics).allTopicNames().get().values().stream()
        .flatMap(topic -> topic.partitions().stream())
        .allMatch(partition -> partition.isr().size() == partition.replicas().size());
  }
}
