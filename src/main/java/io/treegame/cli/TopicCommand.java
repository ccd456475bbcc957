package io.treegame.cli;

import io.treegame.batch.Destination;
import io.treegame.config.InvalidSettingException;
import io.treegame.config.Settings;
import io.treegame.config.StartFrom;
import io.treegame.config.StreamSettings;
import io.treegame.config.Topics;
import io.treegame.kafka.AdminOps;
import io.treegame.kafka.FailureClassifier;
import io.treegame.kafka.KafkaFailure;
import io.treegame.kafka.KafkaSettings;
import io.treegame.output.JsonLines;
import io.treegame.scan.JobTopics;
import io.treegame.scan.TimeWindow;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.Callable;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.GroupAuthorizationException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.errors.TransactionalIdAuthorizationException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A command that reads a job's topics back. It takes the flags and settings of {@code stream}. */
abstract class TopicCommand implements Callable<Integer> {
  @Option(
      names = "--since",
      paramLabel = "TIME",
      description =
          "Only records from this time on: an ISO 8601 time or date, which is in UTC unless it has"
              + " an offset.")
  private String since = "earliest";

  @Option(names = "--until", paramLabel = "TIME", description = "Only records before this time.")
  private @Nullable String until;

  @SuppressWarnings("UnusedVariable")
  @Mixin
  private IgnoredStreamFlags ignored = new IgnoredStreamFlags();

  @Mixin private SettingFlags flags = ClusterFlags.ofJob();
  @Mixin private SettingSources sources = new SettingSources();

  /** Does the command's work, and returns its exit code. */
  abstract int run(JobTopics job, TimeWindow window, JsonLines out) throws IOException;

  /** Returns the operations that the command needs on a topic, for a message. */
  String operationsOn(String topic, Topics topics) {
    return "Read";
  }

  /** Returns the ACL that the command needs for a group, for a message. */
  String groupAcl(StreamSettings settings) {
    return "Describe on group " + settings.group();
  }

  @Override
  public Integer call() throws IOException {
    // The settings come first, because they choose the format of every later message.
    Settings settings = sources.load(flags);
    TimeWindow window = window();
    StreamSettings stream = StreamSettings.from(settings, false, false);
    KafkaSettings kafka = KafkaSettings.from(settings);
    try (AdminOps admin = new AdminOps(kafka);
        JsonLines out = new JsonLines(Destination.standardOutput()::write)) {
      try {
        return run(new JobTopics(stream, kafka, admin, Exit::tell), window, out);
      } catch (KafkaException failure) {
        throw explain(failure, stream, admin);
      }
    } catch (UncheckedIOException failure) {
      throw failure.getCause();
    }
  }

  private KafkaFailure explain(KafkaException failure, StreamSettings settings, AdminOps admin) {
    for (Throwable cause : KafkaFailure.causes(failure)) {
      if (cause instanceof AuthorizationException denied) {
        return new KafkaFailure("not allowed; grant " + aclFor(denied, settings));
      }
    }
    FailureClassifier.throwIfFatal(failure);
    return new KafkaFailure(admin.explain(failure));
  }

  private String aclFor(AuthorizationException denied, StreamSettings settings) {
    if (denied instanceof TopicAuthorizationException ofTopics
        && !ofTopics.unauthorizedTopics().isEmpty()) {
      String topic = ofTopics.unauthorizedTopics().iterator().next();
      return operationsOn(topic, settings.topics()) + " on topic " + topic;
    }
    if (denied instanceof TransactionalIdAuthorizationException) {
      return "Write on the transactional id " + settings.topics().receipts();
    }
    return denied instanceof GroupAuthorizationException
        ? groupAcl(settings)
        : "the ACLs listed in docs/guarantees.md: " + KafkaFailure.describe(denied);
  }

  private TimeWindow window() {
    TimeWindow window =
        new TimeWindow(
            time("--since", since), until == null ? Long.MAX_VALUE : time("--until", until));
    if (window.since() > window.until()) {
      throw new InvalidSettingException("--since is later than --until");
    }
    return window;
  }

  private static long time(String flag, String text) {
    StartFrom from = Settings.START_FROM.parse(flag, text);
    if (from instanceof StartFrom.At at) {
      return at.time().toEpochMilli();
    }
    return from instanceof StartFrom.Latest ? System.currentTimeMillis() : Long.MIN_VALUE;
  }
}
