package io.treegame.bench;

import io.treegame.demo.LocalBroker;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** The local broker that the contenders share, and the benchmark's own clients of it. */
final class Arena implements AutoCloseable {
  static final int PARTITIONS = 6;

  private final LocalBroker broker =
      new LocalBroker(LocalBroker.classPathIn(Bench.HOME), List.of());
  private final Admin admin;
  private int topics;

  Arena() throws IOException, InterruptedException {
    broker.set("log.segment.delete.delay.ms", "0").start();
    admin = Admin.create(Map.of("bootstrap.servers", address()));
  }

  String address() {
    return broker.address();
  }

  String newTopic() throws Exception {
    String topic = "topic" + topics++;
    admin.createTopics(List.of(new NewTopic(topic, PARTITIONS, (short) 1))).all().get();
    return topic;
  }

  void delete(String topic) throws Exception {
    admin.deleteTopics(List.of(topic)).all().get();
  }

  long committed(String group) throws Exception {
    var offsets = admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata().get();
    return offsets.values().stream().mapToLong(OffsetAndMetadata::offset).sum();
  }

  KafkaProducer<byte[], byte[]> producer(int lingerMs) {
    Map<String, Object> config =
        Map.of("bootstrap.servers", address(), "linger.ms", lingerMs, "batch.size", 128 << 10);
    return new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer());
  }

  KafkaConsumer<byte[], byte[]> consumer(String topic) {
    Map<String, Object> config =
        Map.of(
            "bootstrap.servers",
            address(),
            "isolation.level",
            "read_committed",
            "auto.offset.reset",
            "earliest",
            "max.poll.records",
            20_000);
    var consumer =
        new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    consumer.assign(
        IntStream.range(0, PARTITIONS).mapToObj(p -> new TopicPartition(topic, p)).toList());
    return consumer;
  }

  @Override
  public void close() throws IOException {
    admin.close(Duration.ZERO);
    broker.close();
  }
}
