package io.treegame.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.Serializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** One test's own topics, group, clients and jobs on a broker. Closing it ends them all. */
public final class Pipeline implements AutoCloseable {
  public static final String GOOD = "{\"root\":[1,2,3],\"x\":2}";
  public static final String ANSWER =
      "\"n\":3,\"x\":2,\"y\":1,\"red\":1,\"blue\":2,\"blueWins\":true}";

  public final String group = "t" + UUID.randomUUID().toString().substring(24);
  public final String input = group + "-in";
  public final String output = group + "-out";
  public final String dlq = group + "-dlq";
  public final String broker;
  public final Admin admin;
  private final Deque<Runnable> cleanUps = new ArrayDeque<>();
  private final List<String> jobArguments = new ArrayList<>();
  private final Map<String, Map<Integer, List<Integer>>> placements = new HashMap<>();
  private KafkaProducer<String, String> producer;

  public Pipeline(String broker) {
    this.broker = broker;
    admin = Admin.create(Map.of("bootstrap.servers", broker));
    cleanUps.push(() -> admin.close(Duration.ZERO));
  }

  /** Has {@link #create} give the topic one partition on each of these nodes, in this order. */
  public Pipeline place(String topic, int... nodes) {
    Map<Integer, List<Integer>> replicas = new HashMap<>();
    for (int node : nodes) {
      replicas.put(replicas.size(), List.of(node));
    }
    placements.put(topic, replicas);
    return this;
  }

  public Pipeline create(int partitions) throws Exception {
    return create(partitions, Map.of());
  }

  /** Creates the three topics, with settings for those that the map names. */
  public Pipeline create(int partitions, Map<String, Map<String, String>> configs)
      throws Exception {
    List<String> topics = List.of(input, output, dlq);
    for (String topic : topics) {
      var request =
          placements.containsKey(topic)
              ? new NewTopic(topic, placements.get(topic))
              : new NewTopic(topic, Optional.of(partitions), Optional.empty());
      admin.createTopics(List.of(request.configs(configs.get(topic)))).all().get();
    }
    Program.await()
        .ignoreExceptions()
        .until(() -> admin.describeTopics(topics).allTopicNames().get() != null);
    return this;
  }

  public Job start(String... arguments) throws Exception {
    return startAt(broker, arguments);
  }

  public void giveEveryJob(String argument) {
    jobArguments.add(argument);
  }

  public Job startAt(String address, String... arguments) throws Exception {
    return start(Map.of("JAVA_OPTS", "-Xmx256m -XX:TieredStopAtLevel=1"), address, arguments);
  }

  public Job start(Map<String, String> environment, String address, String... arguments)
      throws Exception {
    return start(List.of(Program.LAUNCHER), environment, address, arguments);
  }

  public Job start(
      List<String> launcher, Map<String, String> environment, String address, String... arguments)
      throws Exception {
    List<String> command = new ArrayList<>(launcher);
    command.addAll(List.of("stream", "--http-port=0"));
    command.addAll(List.of("--bootstrap-server", Brokers.forJobs(address), "--group", group));
    command.addAll(List.of("--input-topic", input, "--output-topic", output, "--dlq-topic", dlq));
    command.addAll(jobArguments);
    command.addAll(List.of(arguments));
    Job job = new Job(environment, command);
    cleanUps.push(job::close);
    return job;
  }

  /** Starts {@code treegame check} for this pipeline's group and topics. */
  public Program check(String address, String... arguments) throws Exception {
    List<String> command = new ArrayList<>(List.of(Program.LAUNCHER, "check"));
    command.addAll(List.of("--bootstrap-server", address, "--group", group));
    command.addAll(List.of("--input-topic", input, "--output-topic", output, "--dlq-topic", dlq));
    command.addAll(List.of(arguments));
    Program check = new Program(Map.of("JAVA_OPTS", "-XX:TieredStopAtLevel=1"), command);
    cleanUps.push(check::close);
    return check;
  }

  /** Starts a command such as {@code audit} with this pipeline's broker, group and topics. */
  public Program run(String... arguments) throws Exception {
    return run(Program.LAUNCHER, broker, List.of(arguments));
  }

  /** A flag among the arguments, written as {@code --flag=value}, replaces the pipeline's. */
  public Program run(String launcher, String address, List<String> arguments) throws Exception {
    List<String> command = new ArrayList<>(List.of(launcher));
    command.addAll(arguments);
    Map.of(
            "--bootstrap-server=",
            address,
            "--group=",
            group,
            "--input-topic=",
            input,
            "--output-topic=",
            output,
            "--dlq-topic=",
            dlq)
        .forEach(
            (flag, value) -> {
              if (arguments.stream().noneMatch(argument -> argument.startsWith(flag))) {
                command.add(flag + value);
              }
            });
    Program program = new Program(Map.of("JAVA_OPTS", "-Xmx256m -XX:TieredStopAtLevel=1"), command);
    cleanUps.push(program::close);
    return program;
  }

  /** Sends good queries with the keys PREFIX0, PREFIX1 and so on, and returns those keys. */
  public List<String> sendMany(String prefix, int count) throws Exception {
    List<String> keys = IntStream.range(0, count).mapToObj(number -> prefix + number).toList();
    producer = producer == null ? producer(Map.of("linger.ms", 0)) : producer;
    for (var sent :
        keys.stream().map(key -> producer.send(new ProducerRecord<>(input, key, GOOD))).toList()) {
      sent.get();
    }
    return keys;
  }

  /** Returns the keys of the topic's records, once no transaction hides any. */
  public List<String> keys(String topic) {
    Program.await().until(() -> hasNothingPending(topic));
    return read(topic).stream().map(ConsumerRecord::key).toList();
  }

  /** Does what Kafka does to a group that has been idle for a week, once it has no member. */
  public void deleteGroup(String name) {
    Program.await()
        .ignoreExceptions()
        .untilAsserted(() -> admin.deleteConsumerGroups(List.of(name)).all().get());
  }

  /** Does what retention does. An offset of -1 stands for the end. */
  public void deleteRecords(String topic, int partition, long before) throws Exception {
    var where = new TopicPartition(topic, partition);
    admin.deleteRecords(Map.of(where, RecordsToDelete.beforeOffset(before))).all().get();
  }

  public void deleteTopic(String topic) throws Exception {
    admin.deleteTopics(List.of(topic)).all().get();
    Program.await().until(() -> !admin.listTopics().names().get().contains(topic));
    // It would go on with the deleted topic's sequence numbers.
    producer = null;
  }

  public void recreate(String topic, int partitions) throws Exception {
    deleteTopic(topic);
    var request = List.of(new NewTopic(topic, partitions, (short) 1));
    Program.await().ignoreExceptions().untilAsserted(() -> admin.createTopics(request).all().get());
  }

  /** Commits an offset without metadata, as Kafka's tool does, once the group has no member. */
  public void resetOffset(int partition, long offset) {
    var offsets = Map.of(new TopicPartition(input, partition), new OffsetAndMetadata(offset));
    Program.await()
        .ignoreExceptions()
        .untilAsserted(() -> admin.alterConsumerGroupOffsets(group, offsets).all().get());
  }

  public KafkaProducer<String, String> producer(Map<String, Object> settings) {
    return producer(new StringSerializer(), settings);
  }

  public <V> KafkaProducer<String, V> producer(Serializer<V> values, Map<String, Object> settings) {
    Map<String, Object> config = new HashMap<>(settings);
    config.put("bootstrap.servers", broker);
    config.putIfAbsent("max.request.size", 30 << 20);
    var created = new KafkaProducer<>(config, new StringSerializer(), values);
    cleanUps.push(() -> created.close(Duration.ZERO));
    return created;
  }

  /** Sends one query, with headers given as name, value, name, value, and waits for the broker. */
  public void send(String key, String value, String... headers) throws Exception {
    var record = new ProducerRecord<>(input, key, value);
    for (int i = 0; i < headers.length; i += 2) {
      record.headers().add(headers[i], headers[i + 1].getBytes(UTF_8));
    }
    producer = producer == null ? producer(Map.of("linger.ms", 0)) : producer;
    producer.send(record).get();
  }

  /** Returns all that a read_committed consumer can see in the topic now. */
  public List<ConsumerRecord<String, String>> read(String topic) {
    List<ConsumerRecord<String, String>> records = new ArrayList<>();
    read(topic, records::add);
    return records;
  }

  public void read(String topic, Consumer<ConsumerRecord<String, String>> reader) {
    try (var consumer = consumer(topic)) {
      var ends = consumer.endOffsets(consumer.assignment());
      while (ends.entrySet().stream()
          .anyMatch(end -> consumer.position(end.getKey()) < end.getValue())) {
        consumer.poll(Duration.ofMillis(50)).forEach(reader);
      }
    }
  }

  public Map<TopicPartition, OffsetAndMetadata> committedOffsets() throws Exception {
    return admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata().get();
  }

  /** Waits until no open transaction hides a result or a dead letter. */
  public void awaitNothingPending() {
    Program.await().until(() -> hasNothingPending(output) && hasNothingPending(dlq));
  }

  public boolean hasLeader(TopicPartition partition) throws Exception {
    var topics = admin.describeTopics(List.of(partition.topic())).allTopicNames().get();
    Node leader = topics.get(partition.topic()).partitions().get(partition.partition()).leader();
    return leader != null && !leader.isEmpty();
  }

  /** Returns whether no open transaction hides records of the topic. */
  public boolean hasNothingPending(String topic) throws Exception {
    try (var consumer = consumer(topic)) {
      for (var stable : consumer.endOffsets(consumer.assignment()).entrySet()) {
        var written = admin.listOffsets(Map.of(stable.getKey(), OffsetSpec.latest()));
        if (written.partitionResult(stable.getKey()).get().offset() != stable.getValue()) {
          return false;
        }
      }
      return true;
    }
  }

  /** Returns a read_committed consumer at the start of the topic. */
  public KafkaConsumer<String, String> consumer(String topic) {
    Map<String, Object> config =
        Map.of(
            "bootstrap.servers",
            broker,
            "isolation.level",
            "read_committed",
            "auto.offset.reset",
            "earliest",
            "fetch.max.wait.ms",
            50,
            "max.poll.records",
            20_000);
    var consumer = new KafkaConsumer<>(config, new StringDeserializer(), new StringDeserializer());
    consumer.assign(
        consumer.partitionsFor(topic).stream()
            .map(info -> new TopicPartition(topic, info.partition()))
            .toList());
    return consumer;
  }

  public List<ConsumerRecord<String, String>> awaitRecords(String topic, int count) {
    return Program.await().until(() -> read(topic), records -> records.size() >= count);
  }

  /** Fails if a header comes twice. */
  public static Map<String, String> headers(ConsumerRecord<String, String> record) {
    Map<String, String> headers = new LinkedHashMap<>();
    for (var header : record.headers()) {
      if (headers.put(header.key(), new String(header.value(), UTF_8)) != null) {
        throw new AssertionError(header.key() + " comes twice");
      }
    }
    return headers;
  }

  /** Returns an output's headers apart from the two that name its source, which it must have. */
  public static Map<String, String> headersBesideSource(ConsumerRecord<String, String> result) {
    Map<String, String> headers = headers(result);
    assertThat(headers.remove("treegame.source")).matches(".+-\\d+@\\d+");
    assertThat(headers.remove("treegame.input.id")).hasSize(12);
    return headers;
  }

  @Override
  public void close() {
    cleanUps.forEach(Runnable::run);
  }
}
