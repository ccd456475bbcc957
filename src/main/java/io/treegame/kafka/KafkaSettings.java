package io.treegame.kafka;

import static java.util.Map.entry;

import io.treegame.config.Guarantee;
import io.treegame.config.InvalidSettingException;
import io.treegame.config.Settings;
import io.treegame.kafka.internal.ClientVersion;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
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
import org.apache.kafka.common.serialization.ByteBufferDeserializer;

/** The Kafka clients' settings: our defaults, then the user's, then what exactly-once requires. */
public final class KafkaSettings {
  /** The heap for a worker's replies that are on their way. When it is full, the worker waits. */
  public static final long REPLY_WINDOW_BYTES = 8 << 20;

  /** The reply producer's {@code buffer.memory}. */
  private static final long REPLY_BUFFER_BYTES = 16 << 20;

  private static final Map<String, Object> CONSUMER_DEFAULTS =
      Map.ofEntries(
          entry("max.poll.interval.ms", 60_000),
          // Workers fetch more; see FetchSize.
          entry("fetch.max.bytes", 2 << 20),
          // The consumer sends its next fetch only when poll() has returned all of the last one. A
          // large last poll lets the next fetch arrive while we work.
          entry("max.poll.records", 10_000),
          entry("receive.buffer.bytes", -1),
          entry("default.api.timeout.ms", 5_000),
          // So that added partitions are noticed soon.
          entry("metadata.max.age.ms", 10_000),
          entry("allow.auto.create.topics", false),
          entry("retry.backoff.ms", 20));

  /**
   * The newer group protocol (KIP-848) leaves these to the broker, and refuses them in a client.
   */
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
          // This and the session timeout decide how soon another process takes over after a crash.
          "transaction.timeout.ms", 10_000,
          // Short enough that a blocked call ends within the time allowed for a clean stop.
          "max.block.ms", 5_000,
          // Results go out during the transaction, so that few are left to send at the commit.
          "linger.ms", 10,
          // Right after a commit the broker often answers CONCURRENT_TRANSACTIONS, so retry
          // quickly.
          "retry.backoff.ms", 2);

  /** These take the place of the user's, which are chosen for results and not for replies. */
  private static final Map<String, Object> REPLY_OVERRIDES =
      Map.ofEntries(
          // So that a poll's replies travel together. If the first went alone, the caller's fetch
          // would return with it, and the others would wait a round trip for the next fetch.
          entry("linger.ms", 2),
          entry("max.block.ms", 0),
          entry("buffer.memory", REPLY_BUFFER_BYTES),
          // Small, because each partition with a reply on its way takes a whole batch.
          entry("batch.size", 16 << 10),
          // A request holds one batch for each partition, and a topic's size limit can cut a batch
          // down to a few replies. Kafka's 5 requests in a round trip would hold the worker back.
          entry("max.in.flight.requests.per.connection", 64),
          // Replies may repeat anyway, and without sequence numbers one topic's failures cannot
          // touch another's replies.
          entry("enable.idempotence", false),
          // Enough for a leader that has moved. After that, the job itself keeps the reply.
          entry("retries", 3),
          entry("retry.backoff.ms", 20),
          // So that a lookup soon turns from a broker that is out of reach to another.
          entry("socket.connection.setup.timeout.ms", 2_000),
          entry("request.timeout.ms", 10_000),
          entry("delivery.timeout.ms", 12_000));

  /** Settings that the job must control, each with the values that a user may still give it. */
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
  private final Guarantee guarantee;
  private final boolean hasReplies;
  private final ProducerConfig producerConfig;

  /** Takes the settings whose keys start with {@code kafka.}. */
  KafkaSettings(Map<String, String> settings, Guarantee guarantee, boolean hasReplies) {
    ClientVersion.require();
    this.guarantee = guarantee;
    this.hasReplies = hasReplies;
    settings.forEach(this::put);
    try {
      producerConfig = new ProducerConfig(workerProducer("check", 0));
      OAuthAllowLists.allow(producerConfig, new ConsumerConfig(consumer("check", "check", 0)));
    } catch (ConfigException | NoClassDefFoundError invalid) {
      throw new InvalidSettingException(
          "a kafka.* setting is wrong: "
              + MissingClass.describe(invalid).orElse(invalid.getMessage()));
    }
    for (String server : producerConfig.getList("bootstrap.servers")) {
      if (!server.matches(".+:\\d{1,5}")
          || Integer.parseInt(server.replaceFirst(".*:", "")) > 65_535) {
        throw new InvalidSettingException(
            "kafka.bootstrap.servers has '" + server + "', but takes HOST:PORT,HOST:PORT");
      }
    }
  }

  public static KafkaSettings from(Settings settings) {
    return new KafkaSettings(
        settings.forKafkaClients(),
        settings.get(Settings.GUARANTEE),
        !settings.get(Settings.REPLY_TOPICS).isEmpty());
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

  public boolean hasSeveralServers() {
    return producerConfig.getList("bootstrap.servers").size() > 1;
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

  /**
   * Returns the settings for a worker's producer, which is transactional if the guarantee needs it.
   */
  Map<String, Object> workerProducer(String id, int worker) {
    Map<String, Object> config = transactionalProducer(id, worker);
    if (guarantee == Guarantee.AT_LEAST_ONCE) {
      config.remove("transactional.id");
      if ("false".equalsIgnoreCase(String.valueOf(config.get("enable.idempotence")).strip())) {
        // Otherwise a retry could overtake a later batch, and change the order of a key's results.
        config.putIfAbsent("max.in.flight.requests.per.connection", 1);
      }
    }
    return config;
  }

  Map<String, Object> replyProducer(String id, int worker) {
    Map<String, Object> config = named(producer(), id, worker);
    config.put("client.id", config.get("client.id") + "-replies");
    config.putAll(REPLY_OVERRIDES);
    return config;
  }

  Map<String, Object> consumer(String group, String clientId, int worker) {
    return consumerWith(Map.of(), group, clientId, worker);
  }

  Map<String, Object> workerConsumer(String group, String clientId, int worker, int fetchBytes) {
    return consumerWith(
        Map.of("fetch.max.bytes", fetchBytes, "max.partition.fetch.bytes", fetchBytes),
        group,
        clientId,
        worker);
  }

  private Map<String, Object> consumerWith(
      Map<String, Object> defaults, String group, String clientId, int worker) {
    Map<String, Object> config = new HashMap<>(CONSUMER_DEFAULTS);
    config.putAll(defaults);
    config.putAll(shared);
    config.putAll(consumer);
    if (!"consumer".equalsIgnoreCase(String.valueOf(config.get("group.protocol")))) {
      CLASSIC_GROUP_DEFAULTS.forEach(config::putIfAbsent);
    }
    config.put("group.id", group);
    config.put("enable.auto.commit", false);
    config.put("isolation.level", "read_committed");
    // The job resets offsets itself, so that it can report what was skipped.
    config.put("auto.offset.reset", "none");
    // ConsumerConfig requires these, although a worker passes its own deserializers in.
    config.put("key.deserializer", ByteArrayDeserializer.class);
    config.put("value.deserializer", ByteBufferDeserializer.class);
    config.computeIfPresent("group.instance.id", (key, id) -> id + "-" + worker);
    return named(config, clientId, worker);
  }

  /** The admin client looks at what the consumer reads, so it uses the consumer's credentials. */
  Map<String, Object> admin() {
    return adminWith(consumer);
  }

  /** Returns the settings for an admin client that logs in as the producer does. */
  Map<String, Object> producerAdmin() {
    return adminWith(producer);
  }

  /** Returns whether the consumer and the producer may log in as different users. */
  public boolean clientsDiffer() {
    return !consumer.equals(producer);
  }

  private Map<String, Object> adminWith(Map<String, String> ofOneClient) {
    Map<String, Object> config = new HashMap<>(shared);
    config.putAll(ofOneClient);
    config.putIfAbsent("request.timeout.ms", 5_000);
    config.putIfAbsent("default.api.timeout.ms", config.get("request.timeout.ms"));
    return config;
  }

  /** Fails if a transaction that is open for this long would risk the broker's timeout. */
  public void requireTimeFor(Duration commitInterval) {
    long timeoutMs = transactionTimeout().toMillis();
    if (guarantee == Guarantee.EXACTLY_ONCE && commitInterval.toMillis() > timeoutMs / 2) {
      throw new InvalidSettingException(
          "commit.interval.ms is "
              + commitInterval.toMillis()
              + ", but may be at most half of kafka.producer.transaction.timeout.ms, which is "
              + timeoutMs);
    }
  }

  public Duration transactionTimeout() {
    return Duration.ofMillis(producerConfig.getInt("transaction.timeout.ms"));
  }

  public int batchBytes() {
    return producerConfig.getInt("batch.size");
  }

  /**
   * Returns the buffers of a worker's producers together, with the replies that are on their way.
   */
  public long producerBufferBytes() {
    return producerConfig.getLong("buffer.memory")
        + (hasReplies ? REPLY_BUFFER_BYTES + REPLY_WINDOW_BYTES : 0);
  }

  /** Returns the size above which the producer refuses a record, however well it compresses. */
  public long maxRecordBytes() {
    return Math.min(
        producerConfig.getInt("max.request.size"), producerConfig.getLong("buffer.memory"));
  }

  public boolean compresses() {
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
    // Some clusters without transactions have no idempotent producers either.
    boolean isUsersChoice =
        guarantee == Guarantee.AT_LEAST_ONCE && name.equals("enable.idempotence");
    // One transaction cannot span two clusters.
    boolean ownCluster = name.equals("bootstrap.servers") && !key.equals("kafka." + name);
    Set<String> agreeing = ownCluster ? Set.of() : isUsersChoice ? null : RESERVED.get(name);
    if (agreeing != null) {
      // Kafka itself would refuse ALL.
      value = value.strip().toLowerCase(Locale.ROOT);
    }
    if (agreeing != null && !agreeing.contains(value)) {
      String instead =
          switch (name) {
            case "group.id" -> "set group instead";
            case "transactional.id" -> "set instance.id instead";
            case "bootstrap.servers" -> "set kafka.bootstrap.servers instead";
            case "auto.offset.reset" -> "set start.from instead";
            case "enable.idempotence" -> "remove it, or set guarantee=at-least-once";
            default -> "remove it";
          };
      throw new InvalidSettingException(
          key + " is refused, since it would break " + guarantee + "; " + instead);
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
