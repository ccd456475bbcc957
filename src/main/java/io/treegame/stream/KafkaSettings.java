package io.treegame.stream;

import static java.util.Map.entry;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.CooperativeStickyAssignor;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** The Kafka clients' settings: our defaults, then the user's, then what exactly-once requires. */
public final class KafkaSettings {
  private static final Map<String, Object> CONSUMER_DEFAULTS =
      Map.ofEntries(
          entry("max.poll.interval.ms", 60_000),
          // The consumer asks for more only once a fetch has been polled in full. With small
          // fetches and large polls, the next arrives while we work. They also fit a small heap.
          entry("fetch.max.bytes", 2 << 20),
          entry("max.poll.records", 10_000),
          entry("receive.buffer.bytes", -1),
          entry("default.api.timeout.ms", 5_000),
          // So that added partitions are noticed soon.
          entry("metadata.max.age.ms", 10_000),
          entry("allow.auto.create.topics", false),
          entry("retry.backoff.ms", 20));

  /** The newer group protocol leaves these to the broker, and forbids them here. */
  private static final Map<String, Object> CLASSIC_GROUP_DEFAULTS =
      Map.of(
          "session.timeout.ms", 10_000,
          "heartbeat.interval.ms", 1_000,
          "partition.assignment.strategy", CooperativeStickyAssignor.class.getName());

  private static final Map<String, Object> PRODUCER_DEFAULTS =
      Map.of(
          "batch.size",
          256 << 10,
          "max.request.size",
          8 << 20,
          "send.buffer.bytes",
          -1,
          "metadata.max.age.ms",
          10_000);

  private static final Map<String, Object> TRANSACTION_DEFAULTS =
      Map.of(
          // With the session timeout, this bounds the takeover after a crash.
          "transaction.timeout.ms", 10_000,
          // No call may outlast the time allowed for a clean stop.
          "max.block.ms", 5_000,
          // Any longer, and a commit would wait for the broker to take what has gathered.
          "linger.ms", 10,
          // A transaction that starts right after a commit may be told to try again.
          "retry.backoff.ms", 2);

  /** Settings that are the job's own, with the values that agree with it. */
  private static final Map<String, Set<String>> RESERVED =
      Map.ofEntries(
          entry("enable.auto.commit", Set.of("false")),
          entry("isolation.level", Set.of("read_committed")),
          entry("auto.offset.reset", Set.of("earliest")),
          entry("enable.idempotence", Set.of("true")),
          entry("acks", Set.of("all", "-1")),
          entry("partitioner.ignore.keys", Set.of("false")),
          entry("transaction.two.phase.commit.enable", Set.of("false")),
          entry("partitioner.class", Set.of()),
          entry("group.id", Set.of()),
          entry("transactional.id", Set.of()),
          entry("key.serializer", Set.of()),
          entry("value.serializer", Set.of()),
          entry("key.deserializer", Set.of()),
          entry("value.deserializer", Set.of()));

  private final Map<String, String> shared = new HashMap<>();
  private final Map<String, String> consumer = new HashMap<>();
  private final Map<String, String> producer = new HashMap<>();
  private final ProducerConfig producerConfig;

  /** Takes the settings whose keys start with {@code kafka.}. */
  public KafkaSettings(Map<String, String> settings) {
    settings.forEach(this::put);
    try {
      producerConfig = new ProducerConfig(transactionalProducer("check", 0));
      new ConsumerConfig(consumer("check", "check", 0)).values();
    } catch (ConfigException invalid) {
      throw new InvalidSettingException("a kafka.* setting is wrong: " + invalid.getMessage());
    }
    for (String server : producerConfig.getList("bootstrap.servers")) {
      if (!server.matches(".+:\\d{1,5}")) {
        throw new InvalidSettingException(
            "kafka.bootstrap.servers has '" + server + "', but takes HOST:PORT,HOST:PORT");
      }
    }
  }

  /** Returns every key that the clients themselves know. Their plug-ins may know more. */
  public static Set<String> knownKeys() {
    Set<String> keys = new TreeSet<>();
    AdminClientConfig.configNames().forEach(name -> keys.add("kafka." + name));
    for (String name : ConsumerConfig.configNames()) {
      keys.addAll(Set.of("kafka." + name, "kafka.consumer." + name));
    }
    for (String name : ProducerConfig.configNames()) {
      keys.addAll(Set.of("kafka." + name, "kafka.producer." + name));
    }
    return keys;
  }

  public String bootstrapServers() {
    return String.join(",", producerConfig.getList("bootstrap.servers"));
  }

  /** Returns the settings for a producer of byte arrays without transactions. */
  public Map<String, Object> producer() {
    return producerWith(Map.of());
  }

  Map<String, Object> transactionalProducer(String transactionalId, int worker) {
    Map<String, Object> config = producerWith(TRANSACTION_DEFAULTS);
    config.put("transactional.id", transactionalId);
    return named(config, transactionalId, worker);
  }

  Map<String, Object> consumer(String group, String clientId, int worker) {
    Map<String, Object> config = new HashMap<>(CONSUMER_DEFAULTS);
    config.putAll(shared);
    config.putAll(consumer);
    if (!"consumer".equalsIgnoreCase(String.valueOf(config.get("group.protocol")))) {
      CLASSIC_GROUP_DEFAULTS.forEach(config::putIfAbsent);
    }
    config.put("group.id", group);
    config.put("enable.auto.commit", false);
    config.put("isolation.level", "read_committed");
    // The job goes to the earliest offset itself, so that it can report what was skipped.
    config.put("auto.offset.reset", "none");
    config.put("key.deserializer", ByteArrayDeserializer.class);
    config.put("value.deserializer", PollBudget.class);
    config.computeIfPresent("group.instance.id", (key, id) -> id + "-" + worker);
    return named(config, clientId, worker);
  }

  /** The admin client looks at what the consumer reads, so it uses the consumer's credentials. */
  Map<String, Object> admin() {
    Map<String, Object> config = new HashMap<>(shared);
    config.putAll(consumer);
    config.putIfAbsent("request.timeout.ms", 5_000);
    config.putIfAbsent("default.api.timeout.ms", config.get("request.timeout.ms"));
    return config;
  }

  long transactionTimeoutMs() {
    return producerConfig.getInt("transaction.timeout.ms");
  }

  int batchBytes() {
    return producerConfig.getInt("batch.size");
  }

  boolean compresses() {
    return !producerConfig.getString("compression.type").equals("none");
  }

  private Map<String, Object> producerWith(Map<String, Object> defaults) {
    Map<String, Object> config = new HashMap<>(PRODUCER_DEFAULTS);
    config.putAll(defaults);
    config.putAll(shared);
    config.putAll(producer);
    config.put("key.serializer", ByteArraySerializer.class);
    config.put("value.serializer", ByteArraySerializer.class);
    return config;
  }

  private static Map<String, Object> named(Map<String, Object> config, String id, int worker) {
    config.merge("client.id", id, (chosen, ours) -> chosen + "-" + worker);
    return config;
  }

  private void put(String key, String value) {
    String name = key.replaceFirst("^kafka\\.(consumer\\.|producer\\.)?", "");
    // One transaction cannot span two clusters.
    boolean ownCluster = name.equals("bootstrap.servers") && !key.equals("kafka." + name);
    Set<String> agreeing = ownCluster ? Set.of() : RESERVED.get(name);
    if (agreeing != null && !agreeing.contains(value)) {
      String instead =
          switch (name) {
            case "group.id" -> "set group instead";
            case "transactional.id" -> "set instance.id instead";
            case "bootstrap.servers" -> "set kafka.bootstrap.servers instead";
            default -> "remove it";
          };
      throw new InvalidSettingException(
          key + " is refused, since it would break exactly-once; " + instead);
    }
    boolean forConsumer = key.startsWith("kafka.consumer.");
    (forConsumer ? consumer : key.startsWith("kafka.producer.") ? producer : shared)
        .put(name, value);
  }

  /** Keeps credentials out of any text made from the settings. */
  @Override
  public String toString() {
    return bootstrapServers();
  }
}
