package io.treegame.faults;

import static io.treegame.e2e.Program.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.demo.LocalBroker;
import io.treegame.e2e.Brokers;
import io.treegame.e2e.Job;
import io.treegame.e2e.Pipeline;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.quota.ClientQuotaAlteration;
import org.apache.kafka.common.quota.ClientQuotaEntity;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Replies on a broker that has ACLs, and creates any topic that a producer asks about. */
@Tag("slow")
class ReplyFaultsIT {
  private static final String TOPIC = "kafka_replyTopic";
  private static final String SENT = "treegame_replies_total{result=\"sent\"}";
  private static final String ALLOW_ALL = "--set=reply.topics=*";

  private static LocalBroker broker;
  private Pipeline pipeline;

  @BeforeAll
  static void startBroker() throws Exception {
    broker = newNode();
    broker.start();
  }

  @AfterAll
  static void stopBroker() throws Exception {
    broker.close();
  }

  @BeforeEach
  void open() throws Exception {
    pipeline = new Pipeline(broker.address()).create(1);
  }

  @AfterEach
  void close() {
    pipeline.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"exactly-once", "at-least-once"})
  void afterACrashEveryCommittedQueryHasItsReply(String guarantee) throws Exception {
    String topic = create("replies", 1);
    Job job = pipeline.start(ALLOW_ALL, "--set=instance.id=pod", "--set=guarantee=" + guarantee);
    var producer = pipeline.producer(Map.of("linger.ms", 0));
    job.awaitReady();
    for (int sent = 0; sent < 300 || committed() == 0; sent++) {
      producer.send(request("" + sent, topic)).get();
    }
    job.close();
    // This ends the transaction that the job has left, one way or the other.
    pipeline.producer(Map.of("transactional.id", pipeline.group + "-pod-0")).initTransactions();

    long committed = committed();
    Set<String> replied =
        pipeline.read(topic).stream().map(ConsumerRecord::key).collect(Collectors.toSet());
    for (long offset = 0; offset < committed; offset++) {
      assertThat(replied).contains("" + offset);
    }
  }

  @Test
  void aReplyNeedsOnlyWriteAndNeverCreatesATopic() throws Exception {
    String writable = allowOnly(AclOperation.WRITE, create("writable", 1));
    String visible = allowOnly(AclOperation.DESCRIBE, create("visible", 1));
    String hidden = allowOnly(AclOperation.DESCRIBE_CONFIGS, create("hidden", 1));
    String deleted = create("deleted", 1);
    String absent = pipeline.group + "-absent";
    Job job = pipeline.start(ALLOW_ALL, "--set=kafka.producer.metadata.max.age.ms=100");
    for (String topic : List.of(writable, visible, hidden, deleted, absent)) {
      pipeline.send("first", Pipeline.GOOD, TOPIC, topic);
    }
    awaitCount(job, "sent", 2);
    pipeline.deleteTopic(deleted);
    awaitCount(job, "failed", 2);
    awaitCount(job, "missing", 1);
    var check =
        pipeline.check(
            pipeline.broker,
            "--set=reply.topics="
                + String.join(",", writable, pipeline.group + "-vis*", absent, absent + "*"));

    assertThat(check.assertExit(3).out())
        .contains(
            "ok    replies to " + writable + ": 1 topic has its leaders, and Write is allowed",
            "FAIL  replies to " + pipeline.group + "-vis*: Write is denied on " + visible,
            "warn  replies to " + absent + ": ",
            "note  replies to " + absent + "*: ");
    assertThat(job.err()).contains("denied; grant Write");
    assertThat(pipeline.admin.listTopics().names().get()).doesNotContain(deleted, absent);

    create("deleted", 1);
    pipeline.send("second", Pipeline.GOOD, TOPIC, deleted);
    assertThat(pipeline.awaitRecords(deleted, 1))
        .extracting(ConsumerRecord::key)
        .containsExactly("second");
  }

  @Test
  void aPartitionWhoseBrokerIsDownHoldsUpNoOtherAndGetsItsRepliesLater() throws Exception {
    Job job = pipeline.start(ALLOW_ALL).awaitReady();
    try (LocalBroker second = newNode()) {
      join(second);
      String topic = create("replies", 1, 2);
      askOnBothPartitions(topic);
      awaitCount(job, "sent", 2);

      second.kill();
      for (int i = 0; i < 20; i++) {
        askOnBothPartitions(topic);
      }
      awaitCount(job, "sent", 22);
      pipeline.awaitRecords(pipeline.output, 42);
      await().until(() -> !pipeline.hasLeader(new TopicPartition(topic, 1)));
      askOnBothPartitions(topic);
      pipeline.awaitRecords(pipeline.output, 44);
      second.start();

      await().until(() -> job.sum("treegame_replies_total") == 44);
      assertThat(job.sum(SENT)).as(job.err()).isEqualTo(44);
      assertThat(job.sum("treegame_transactions_total{result=\"aborted\"}")).isZero();
      second.kill();
    }
    unregisterSecond();
  }

  @Test
  void aSilentBrokerCostsNoReplyToATopicOnAnother() throws Exception {
    try (LocalBroker second = newNode()) {
      Job job = pipeline.start(ALLOW_ALL).awaitReady();
      join(second);
      askOnBothPartitions(create("both", 1, 2));
      awaitCount(job, "sent", 2);
      pipeline.awaitRecords(pipeline.output, 2);
      List<String> topics = new ArrayList<>();
      for (int i = 0; i < 8; i++) {
        topics.add(create("new" + i, 1));
      }
      var producer = pipeline.producer(Map.of("linger.ms", 0));
      producer.partitionsFor(pipeline.input);

      // Each new topic takes a lookup, which goes to either broker.
      new ProcessBuilder("sh", "-c", "kill -STOP " + second.pid()).start().waitFor();
      int sent = 2;
      for (String topic : topics) {
        var unused = producer.send(request("key", topic));
        int expected = ++sent;
        await().until(() -> job.sum("treegame_records_total") == expected);
        assertThat(job.sum(SENT)).as(job.err()).isEqualTo(expected);
      }
      second.kill();
    }
    unregisterSecond();
  }

  @Test
  void aQuotaHoldsTheWorkerBackAndCostsNoReply() throws Exception {
    String topic = create("replies", 1);
    var client = new ClientQuotaEntity(Map.of("client-id", pipeline.group + "-pod-0-replies"));
    var rate = new ClientQuotaAlteration.Op("producer_byte_rate", 100_000.0);
    pipeline
        .admin
        .alterClientQuotas(List.of(new ClientQuotaAlteration(client, List.of(rate))))
        .all()
        .get();
    // The broker lets ten seconds' worth pass. The second reply earns a pause of 4 s.
    var producer = pipeline.producer(Map.of());
    for (int padding : List.of(700_000, 700_000, 0, 20_000)) {
      var query = request("key", topic);
      query.headers().add("padding", new byte[padding]);
      producer.send(query).get();
    }
    Job job = pipeline.start(ALLOW_ALL, "--set=instance.id=pod").awaitReady();

    await().until(() -> job.sum("treegame_records_total") == 4);
    assertThat(job.sum(SENT)).as(job.err()).isGreaterThanOrEqualTo(4);
  }

  private void join(LocalBroker second) throws Exception {
    String listener = "PLAINTEXT://" + second.address();
    if (!Brokers.forJobs(second.address()).equals(second.address())) {
      String link = "127.0.0.1:" + LocalBroker.freePort();
      Brokers.addListener(second, "LINK", "PLAINTEXT", link, link);
      listener += ",LINK://" + link;
    }
    second
        .set("listeners", listener)
        .set("node.id", "2")
        .set("process.roles", "broker")
        .set("controller.quorum.voters", "1@" + broker.controllerAddress())
        .start();
    await().until(() -> pipeline.admin.describeCluster().nodes().get().size() == 2);
  }

  /** Or the other tests' topics could be placed on it. */
  private void unregisterSecond() throws Exception {
    await().until(() -> pipeline.admin.describeCluster().nodes().get().size() == 1);
    pipeline.admin.unregisterBroker(2).all().get();
  }

  private ProducerRecord<String, String> request(String key, String replyTopic) {
    var query = new ProducerRecord<>(pipeline.input, key, Pipeline.GOOD);
    query.headers().add(TOPIC, replyTopic.getBytes(UTF_8));
    return query;
  }

  private static LocalBroker newNode() throws Exception {
    return Timeouts.shorten(Brokers.local())
        .set("auto.create.topics.enable", "true")
        .set("authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer")
        .set("allow.everyone.if.no.acl.found", "true");
  }

  private void askOnBothPartitions(String topic) throws Exception {
    for (String partition : List.of("0", "1")) {
      pipeline.send("key", Pipeline.GOOD, TOPIC, topic, "kafka_replyPartition", partition);
    }
  }

  /** Creates a topic with one partition on each of these nodes. */
  private String create(String name, int... nodes) throws Exception {
    Map<Integer, List<Integer>> replicas = new HashMap<>();
    for (int node : nodes) {
      replicas.put(replicas.size(), List.of(node));
    }
    var topic = new NewTopic(pipeline.group + "-" + name, replicas);
    pipeline.admin.createTopics(List.of(topic)).all().get();
    return topic.name();
  }

  /** A topic's first ACL takes all other operations away. */
  private String allowOnly(AclOperation operation, String topic) throws Exception {
    var acl =
        new AclBinding(
            new ResourcePattern(ResourceType.TOPIC, topic, PatternType.LITERAL),
            new AccessControlEntry("User:ANONYMOUS", "*", operation, AclPermissionType.ALLOW));
    pipeline.admin.createAcls(List.of(acl)).all().get();
    await().until(() -> !pipeline.admin.describeAcls(acl.toFilter()).values().get().isEmpty());
    return topic;
  }

  private long committed() throws Exception {
    return pipeline.committedOffsets().values().stream().mapToLong(it -> it.offset()).sum();
  }

  private static void awaitCount(Job job, String result, int count) {
    await()
        .untilAsserted(
            () ->
                assertThat(job.sum("treegame_replies_total{result=\"" + result + "\"}"))
                    .as(job.err())
                    .isEqualTo(count));
  }
}
