package io.treegame.check;

import io.treegame.kafka.AdminOps;
import io.treegame.kafka.KafkaSettings;
import io.treegame.stream.monitor.Preflight;
import java.util.Optional;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.TopicDescription;

/** Judges a topic by its description and, where the cluster shows them, its settings. */
final class TopicChecks {
  private static final String NEEDS_ACL = "takes DescribeConfigs on the topic, which is optional";

  private TopicChecks() {}

  static Finding leaders(TopicDescription topic) {
    var leaderless = AdminOps.partitions(topic, it -> it.leader() == null || it.leader().isEmpty());
    return leaderless.isEmpty()
        ? Finding.ok(topic.partitions().size() + " partition(s), each with a leader")
        : Finding.failure(
            leaderless.size()
                + " partition(s) without a leader, such as "
                + leaderless.get(0)
                + "; start the brokers that hold their replicas");
  }

  /**
   * Judges whether a topic that the job writes to takes the records that it may get.
   *
   * @param source the input's settings if the topic is the dead-letter topic, which gets copies of
   *     queries
   */
  static Finding sizeLimit(Optional<Config> topic, Optional<Config> source, KafkaSettings kafka) {
    Optional<Long> limit = number(topic, "max.message.bytes");
    if (limit.isEmpty()) {
      return Finding.note("cannot tell; reading it " + NEEDS_ACL);
    }
    if (number(topic, "segment.bytes").filter(bytes -> bytes < kafka.batchBytes()).isPresent()) {
      return Finding.failure("segment.bytes is below kafka.producer.batch.size; raise it");
    }
    String decompressed = "max.decompressed.message.bytes";
    if (kafka.compresses()
        && number(topic, decompressed).filter(bytes -> bytes <= kafka.batchBytes()).isPresent()) {
      return Finding.failure(decompressed + " is not above kafka.producer.batch.size; raise it");
    }
    String limits =
        "the topic takes " + limit.get() + " bytes, and the producer " + kafka.maxRecordBytes();
    if (kafka.maxRecordBytes() < limit.get()) {
      return Finding.warning(
          limits
              + "; to use the topic's limit, raise kafka.producer.max.request.size and"
              + " kafka.producer.buffer.memory");
    }
    return number(source, "max.message.bytes")
        .filter(larger -> larger > limit.get())
        .map(
            larger ->
                Finding.warning(
                    limits
                        + ", but a query may have "
                        + larger
                        + "; raise the topic's max.message.bytes, or a large dead letter loses"
                        + " its value"))
        .orElse(Finding.ok(limits));
  }

  /** Warns if a topic that the job writes to is compacted. */
  static Finding cleanup(Optional<Config> topic) {
    if (topic.isEmpty()) {
      return Finding.note("cannot tell; reading it " + NEEDS_ACL);
    }
    return Preflight.compactionWarning(topic)
        .map(warning -> Finding.warning("it " + warning))
        .orElse(Finding.ok("it is not compacted"));
  }

  static Finding replication(TopicDescription topic, Optional<Config> config) {
    int replicas = topic.partitions().stream().mapToInt(it -> it.replicas().size()).min().orElse(0);
    Optional<Long> inSync = number(config, "min.insync.replicas");
    String facts =
        replicas + " replica(s)" + inSync.map(min -> ", min.insync.replicas=" + min).orElse("");
    String cure = "; use 3 replicas and min.insync.replicas=2";
    if (replicas < 2 || inSync.filter(min -> min < 2).isPresent()) {
      return Finding.warning(facts + ", so losing one broker can lose records" + cure);
    }
    if (inSync.isEmpty()) {
      return Finding.note(facts + "; reading min.insync.replicas " + NEEDS_ACL);
    }
    return inSync.get() < replicas
        ? Finding.ok(facts)
        : Finding.warning(facts + ", so losing one broker stops all writes" + cure);
  }

  private static Optional<Long> number(Optional<Config> config, String key) {
    return config.map(all -> all.get(key)).map(ConfigEntry::value).map(Long::valueOf);
  }
}
