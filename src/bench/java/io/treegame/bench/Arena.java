package io.treegame.bench;

import io.treegame.demo.LocalBroker;
import io.treegame.link.Link;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/**
 * The local cluster that all benchmarked programs share, its links, and the clients that the
 * benchmark uses to load and read it.
 */
final class Arena implements AutoCloseable {
  static final int PARTITIONS = 6;

  private final List<LocalBroker> brokers = new ArrayList<>();
  private final List<Link> links = new ArrayList<>();
  private final Map<Integer, String> addressByRoundTrip = new HashMap<>();
  private final Admin admin;
  private int topics;

  /**
   * Starts a cluster that has a replica of each partition on every broker, and can be reached with
   * each of these round trips.
   */
  Arena(int size, List<Integer> roundTripsMs) throws Exception {
    List<String> voters = new ArrayList<>();
    for (int node = 1; node <= size; node++) {
      LocalBroker broker = new LocalBroker(LocalBroker.classPathIn(Bench.HOME), List.of());
      brokers.add(broker.set("node.id", "" + node));
      voters.add(node + "@" + broker.controllerAddress());
    }
    // An interrupted run must not leave its backlog on the disk.
    Runtime.getRuntime().addShutdownHook(new Thread(this::closeBrokers));
    String majority = String.valueOf(size / 2 + 1);
    for (LocalBroker broker : brokers) {
      broker.set("controller.quorum.voters", String.join(",", voters));
      broker.set("min.insync.replicas", majority).set("transaction.state.log.min.isr", majority);
      for (String log : List.of("default", "offsets.topic", "transaction.state.log")) {
        broker.set(log + ".replication.factor", "" + size);
      }
      addListeners(broker.set("log.segment.delete.delay.ms", "0"), roundTripsMs);
    }
    // No broker listens before a majority is up, so they have to start together.
    Parallel.run(size, size, node -> brokers.get(node).start());
    admin = Admin.create(Map.of("bootstrap.servers", address(0)));
    while (admin.describeCluster().nodes().get().size() < size) {
      Thread.sleep(100);
    }
  }

  /** Returns the address behind the link with this round trip, or the direct one for 0. */
  String address(int roundTripMs) {
    return addressByRoundTrip.get(roundTripMs);
  }

  String newTopic() throws Exception {
    String topic = "topic" + topics++;
    admin
        .createTopics(List.of(new NewTopic(topic, PARTITIONS, (short) brokers.size())))
        .all()
        .get();
    return topic;
  }

  void delete(String topic) throws Exception {
    admin.deleteTopics(List.of(topic)).all().get();
  }

  void deleteGroup(String group) throws Exception {
    admin.deleteConsumerGroups(List.of(group)).all().get();
  }

  /** Returns the group's committed offset in each partition of its one input topic. */
  long[] committed(String group) throws Exception {
    long[] offsets = new long[PARTITIONS];
    admin
        .listConsumerGroupOffsets(group)
        .partitionsToOffsetAndMetadata()
        .get()
        .forEach((partition, offset) -> offsets[partition.partition()] = offset.offset());
    return offsets;
  }

  KafkaProducer<byte[], byte[]> producer(int roundTripMs, int lingerMs) {
    Map<String, Object> config = new HashMap<>();
    config.put("bootstrap.servers", address(roundTripMs));
    config.put("linger.ms", lingerMs);
    config.put("batch.size", 128 << 10);
    config.put("send.buffer.bytes", -1);
    return new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer());
  }

  KafkaConsumer<byte[], byte[]> consumer(int roundTripMs, String topic, IntStream partitions) {
    Map<String, Object> config = new HashMap<>();
    config.put("bootstrap.servers", address(roundTripMs));
    config.put("isolation.level", "read_committed");
    config.put("auto.offset.reset", "earliest");
    config.put("max.poll.records", 100_000);
    config.put("max.partition.fetch.bytes", 4 << 20);
    config.put("receive.buffer.bytes", -1);
    var consumer =
        new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    consumer.assign(partitions.mapToObj(p -> new TopicPartition(topic, p)).toList());
    return consumer;
  }

  @Override
  public void close() throws IOException {
    admin.close(Duration.ZERO);
    closeBrokers();
    for (Link link : links) {
      link.close();
    }
  }

  /** A client is told the addresses of the listener that it came in by, so it stays on its link. */
  private void addListeners(LocalBroker broker, List<Integer> roundTripsMs) throws IOException {
    String advertised = "PLAINTEXT://" + broker.address();
    String bound = advertised + ",CONTROLLER://" + broker.controllerAddress();
    String protocols = "PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT";
    addressByRoundTrip.putIfAbsent(0, broker.address());
    for (int roundTripMs : roundTripsMs.stream().filter(ms -> ms > 0).distinct().toList()) {
      int port = LocalBroker.freePort();
      Link link = new Link(port, roundTripMs);
      links.add(link);
      addressByRoundTrip.putIfAbsent(roundTripMs, link.address());
      String name = ",LINK" + roundTripMs;
      bound += name + "://127.0.0.1:" + port;
      advertised += name + "://" + link.address();
      protocols += name + ":PLAINTEXT";
    }
    broker.set("listeners", bound).set("advertised.listeners", advertised);
    broker.set("listener.security.protocol.map", protocols);
  }

  private void closeBrokers() {
    try {
      for (LocalBroker broker : brokers) {
        broker.close();
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
