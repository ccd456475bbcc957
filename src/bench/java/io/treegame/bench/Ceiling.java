package io.treegame.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.treegame.kafka.AddedHeaders;
import io.treegame.kafka.Tuning;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.ByteBufferDeserializer;

/**
 * A transactional consume-and-produce loop that solves nothing, and so shows the highest throughput
 * that the Kafka clients allow. Arguments: broker, group, input topic, output topic.
 */
public final class Ceiling {
  static final byte[] CONSTANT =
      "{\"id\":\"1000000\",\"n\":11,\"x\":3,\"y\":1,\"red\":3,\"blue\":8,\"blueWins\":true}"
          .getBytes(UTF_8);

  // Every result of treegame has these two.
  private static final Header SOURCE =
      new RecordHeader(AddedHeaders.SOURCE, "topic0-0@1000000".getBytes(UTF_8));
  private static final Header INPUT_ID =
      new RecordHeader(AddedHeaders.INPUT_ID, "0123456789ab".getBytes(UTF_8));

  private Ceiling() {}

  public static void main(String[] args) {
    Map<String, Object> reading = Tuning.consumer();
    reading.putAll(
        Map.of("bootstrap.servers", args[0], "group.id", args[1], "enable.auto.commit", false));
    reading.putAll(Map.of("isolation.level", "read_committed", "auto.offset.reset", "earliest"));
    Map<String, Object> writing = Tuning.producer();
    writing.putAll(Map.of("bootstrap.servers", args[0], "transactional.id", args[1]));
    var consumer =
        new KafkaConsumer<>(reading, new ByteArrayDeserializer(), new ByteBufferDeserializer());
    var producer =
        new KafkaProducer<>(writing, new ByteArraySerializer(), new ByteArraySerializer());
    producer.initTransactions();
    consumer.subscribe(List.of(args[2]));
    while (true) {
      Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
      producer.beginTransaction();
      for (long began = System.nanoTime(); System.nanoTime() - began < 100_000_000; ) {
        var records = consumer.poll(Duration.ofMillis(5));
        for (var record : records) {
          var result = new ProducerRecord<>(args[3], record.key(), CONSTANT);
          result.headers().add(SOURCE).add(INPUT_ID);
          var unused = producer.send(result);
        }
        offsets.putAll(records.nextOffsets());
      }
      producer.sendOffsetsToTransaction(offsets, consumer.groupMetadata());
      producer.commitTransaction();
    }
  }
}
