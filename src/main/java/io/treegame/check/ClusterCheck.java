package io.treegame.check;

import io.treegame.config.Guarantee;
import io.treegame.config.Settings;
import io.treegame.config.StreamSettings;
import io.treegame.config.Topics;
import io.treegame.kafka.AdminOps;
import io.treegame.kafka.CommandClients;
import io.treegame.kafka.FailureClassifier;
import io.treegame.kafka.KafkaFailure;
import io.treegame.kafka.KafkaSettings;
import io.treegame.kafka.MarkerRisk;
import io.treegame.kafka.Permission;
import io.treegame.kafka.Recovery;
import io.treegame.kafka.TransactionProbe;
import io.treegame.stream.monitor.Preflight;
import io.treegame.stream.start.StartCheck;
import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.errors.TransactionalIdAuthorizationException;
import org.apache.kafka.common.errors.UnsupportedVersionException;

/**
 * Tries everything that the stream job needs. It consumes and commits nothing and does not join the
 * group, so it is safe beside a running job. For the same reason, it cannot tell whether the
 * brokers accept the consumer's session timeout.
 */
public final class ClusterCheck {
  /**
   * For all checks together, so that the command ends within about 30 s, the JVM's start included.
   */
  private static final Duration TIME_LIMIT = Duration.ofSeconds(27);

  private final StreamSettings settings;
  private final KafkaSettings kafka;
  private final AdminOps consumer;
  private final AdminOps producer;
  private final Report report;
  private final Map<String, Optional<Config>> topicConfigs = new ConcurrentHashMap<>();

  private ClusterCheck(StreamSettings settings, KafkaSettings kafka, PrintStream out) {
    this.settings = settings;
    this.kafka = kafka;
    consumer = new AdminOps(kafka);
    producer = AdminOps.asProducer(kafka);
    report = new Report(out, TIME_LIMIT);
  }

  /** Prints the settings and a line for each check, and returns whether none has failed. */
  public static boolean run(Settings settings, StreamSettings stream, PrintStream out) {
    KafkaSettings kafka = KafkaSettings.from(settings);
    kafka.requireTimeFor(stream.commitInterval());
    Redaction.lines(settings).forEach(out::println);
    out.println();
    return new ClusterCheck(stream, kafka, out).checkAll();
  }

  private boolean checkAll() {
    // The registry is checked first, because a silent broker can use up all the time.
    settings.registry().ifPresent(registry -> new RegistryChecks(settings, registry).addTo(report));

    if (check("consumer's connection", () -> connection(consumer))
        && check("producer's connection", () -> connection(producer))) {
      check("clients and their plug-ins", this::clients);
      settings.topics().all().forEach(this::checkTopic);
      check("internal topics", this::internalTopics);
      checkAcls();
      settings.replyTopics().patterns().forEach(this::checkReplyTopics);
      check("start", this::start);
      check("transactions", withTransactions(this::transactions));
      check("skipped markers", withTransactions(this::skippedMarkers));
    }
    // Closing a client waits for its thread, which may be what hangs.
    if (!report.isOutOfTime()) {
      consumer.close();
      producer.close();
    }
    return report.finish();
  }

  private void checkTopic(String topic) {
    if (!check("topic " + topic, () -> topic(topic))) {
      return;
    }
    check(
        "replication of " + topic,
        () -> TopicChecks.replication(consumer.describeTopic(topic), configOf(topic)));
    Topics topics = settings.topics();
    if (!topic.equals(topics.input())) {
      check("cleanup of " + topic, () -> TopicChecks.cleanup(configOf(topic)));
      boolean copiesQueries = topic.equals(topics.dlq());
      check(
          "size limit of " + topic,
          () ->
              TopicChecks.sizeLimit(
                  configOf(topic),
                  copiesQueries ? configOf(topics.input()) : Optional.empty(),
                  kafka));
    }
  }

  /** Fetches a topic's settings once. Call it inside a check, so that the time limit covers it. */
  private Optional<Config> configOf(String topic) {
    return topicConfigs.computeIfAbsent(topic, consumer::topicConfig);
  }

  private void checkReplyTopics(String pattern) {
    check(
        "replies to " + pattern,
        () ->
            ReplyChecks.judge(
                pattern,
                producer.listTopics(topic -> settings.replyTopics().allows(pattern, topic))));
  }

  private void checkAcls() {
    Topics topics = settings.topics();
    checkAcl(
        "Read on topic " + topics.input(),
        "consumer",
        () -> consumer.permission(AclOperation.READ, topics.input()));
    for (String topic : List.of(topics.output(), topics.dlq())) {
      checkAcl(
          "Write on topic " + topic,
          "producer",
          () -> producer.permission(AclOperation.WRITE, topic));
    }
    String group = settings.group();
    checkAcl("Read on group " + group, "consumer", () -> consumer.permissionToJoin(group));
    // In a transaction it is the producer that commits the input's offsets.
    if (settings.guarantee() == Guarantee.EXACTLY_ONCE && kafka.clientsDiffer()) {
      checkAcl("Read on group " + group, "producer", () -> producer.permissionToJoin(group));
      checkAcl(
          "Read on topic " + topics.input(),
          "producer",
          () -> producer.permission(AclOperation.READ, topics.input()));
    }
  }

  private void checkAcl(String acl, String client, Supplier<Permission> permission) {
    check(
        client + "'s " + acl,
        () ->
            switch (permission.get()) {
              case GRANTED -> Finding.ok("allowed");
              case DENIED -> denied(acl, client);
              case UNKNOWN -> Finding.note("the cluster does not tell");
            });
  }

  private Finding connection(AdminOps client) {
    return Finding.ok(client.brokers().size() + " broker(s) at " + kafka.bootstrapServers());
  }

  private Finding clients() {
    CommandClients.tryWorkerClients(kafka, settings.group());
    return Finding.ok("they can be created");
  }

  private Finding topic(String topic) {
    try {
      if (settings.createTopics() && consumer.partitions(topic).isEmpty()) {
        return newTopic(topic);
      }
      return TopicChecks.leaders(consumer.describeTopic(topic));
    } catch (TopicAuthorizationException hidden) {
      return denied("Describe (which Read and Write include) on topic " + topic, "consumer");
    }
  }

  private Finding newTopic(String topic) {
    try {
      consumer.validateNewTopic(topic, settings.createPartitions());
      return Finding.note("does not exist yet; stream --create-topics can create it");
    } catch (TopicAuthorizationException notAllowed) {
      return denied("Create on topic " + topic, "consumer");
    }
  }

  private Finding internalTopics() {
    return new Preflight(consumer, settings, kafka).requireEnoughBrokers()
        ? Finding.ok("there are enough brokers for their replicas")
        : Finding.note("cannot tell without DescribeConfigs on the cluster, which is optional");
  }

  private Finding start() {
    Topics topics = settings.topics();
    StartCheck start;
    try {
      var existing = consumer.describeTopics(List.of(topics.input(), topics.output()));
      TopicDescription input = existing.get(topics.input());
      TopicDescription output = existing.get(topics.output());
      if (input == null || output == null) {
        return Finding.note("cannot tell before the topics exist");
      }
      start = new StartCheck(settings, kafka, consumer, input, output);
    } catch (AuthorizationException reportedAbove) {
      return Finding.note("cannot tell without the job's ACLs");
    }
    start.requireSameOutput();
    if (!start.mustReadResults()) {
      return Finding.ok("the job is new, or its group has offsets");
    }
    String lost = "the group has no offsets, so the job will read its results to find its place";
    return consumer.permission(AclOperation.READ, topics.output()) == Permission.DENIED
        ? Finding.failure(lost + "; grant Read on topic " + topics.output() + ", or set offsets")
        : Finding.note(lost);
  }

  private Finding transactions() {
    String acl = "Write on transactional ids with the prefix " + settings.group() + "-";
    try {
      TransactionProbe.run(kafka, settings.group());
      return Finding.ok("the transaction log works, and " + acl + " is allowed");
    } catch (KafkaException failure) {
      List<Throwable> causes = KafkaFailure.causes(failure);
      String problem;
      if (causes.stream().anyMatch(TransactionalIdAuthorizationException.class::isInstance)) {
        problem = denied(acl, "producer").text();
      } else if (FailureClassifier.classify(failure) == Recovery.FATAL
          && causes.stream().noneMatch(UnsupportedVersionException.class::isInstance)) {
        problem = explain(failure);
      } else if (KafkaFailure.describe(failure).contains("transaction.max.timeout.ms")) {
        problem = KafkaFailure.describe(failure) + "; lower kafka.producer.transaction.timeout.ms";
      } else {
        problem =
            KafkaFailure.describe(failure)
                + "; check that the cluster has transactions, and enough brokers for its"
                + " transaction.state.log.replication.factor and transaction.state.log.min.isr";
      }
      return Finding.failure(
          problem + "; or do without transactions, with guarantee=at-least-once");
    }
  }

  private Finding skippedMarkers() {
    MarkerRisk risk = consumer.markerRisk(settings.markerCheck());
    return switch (risk) {
      case NONE, SWITCHED_ON -> Finding.ok(risk.reason());
      case SWITCHED_OFF -> Finding.note(risk.reason());
      case AFFECTED, UNKNOWN ->
          Finding.warning(risk.reason() + "; see docs/guarantees.md for what remains");
    };
  }

  private Supplier<Finding> withTransactions(Supplier<Finding> check) {
    return settings.guarantee() == Guarantee.EXACTLY_ONCE
        ? check
        : () -> Finding.note("skipped, since guarantee=at-least-once uses no transactions");
  }

  private boolean check(String subject, Supplier<Finding> check) {
    return report.add(
        subject,
        () -> {
          try {
            return check.get();
          } catch (KafkaFailure failure) {
            return Finding.failure(String.valueOf(failure.getMessage()).replaceAll("\\n *", " "));
          } catch (KafkaException failure) {
            return Finding.failure(explain(failure));
          }
        });
  }

  /** Returns the cause and its cure, in the words that the job would use. */
  private String explain(KafkaException failure) {
    try {
      FailureClassifier.throwIfFatal(failure);
      return consumer.explain(failure);
    } catch (KafkaFailure fatal) {
      return String.valueOf(fatal.getMessage());
    }
  }

  private static Finding denied(String acl, String client) {
    return Finding.failure("denied; grant " + acl + " to the " + client + "'s user");
  }
}
