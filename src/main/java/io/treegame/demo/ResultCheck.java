package io.treegame.demo;

import io.treegame.kafka.KafkaFailure;
import io.treegame.kafka.KafkaSettings;
import java.time.Duration;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;

/** Reads the demo's results as any consumer would, and counts them by key. */
final class ResultCheck implements AutoCloseable {
  private final KafkaConsumer<String, String> consumer;
  private final List<TopicPartition> partitions;
  private final Map<String, String> samples = new HashMap<>();
  private final BitSet generated = new BitSet();
  private long count;

  ResultCheck(KafkaSettings kafka, String topic) {
    consumer =
        new KafkaConsumer<>(
            Map.of(
                "bootstrap.servers",
                kafka.bootstrapServers(),
                "isolation.level",
                "read_committed",
                "auto.offset.reset",
                "earliest",
                "fetch.max.wait.ms",
                50,
                "max.poll.records",
                50_000),
            new StringDeserializer(),
            new StringDeserializer());
    partitions =
        consumer.partitionsFor(topic).stream()
            .map(info -> new TopicPartition(info.topic(), info.partition()))
            .toList();
    consumer.assign(partitions);
  }

  /**
   * Polls once, and returns the results of the sample queries that have been read so far, by key.
   */
  Map<String, String> readMore() {
    for (ConsumerRecord<String, String> result : consumer.poll(Duration.ofMillis(20))) {
      String key = String.valueOf(result.key());
      count++;
      if (key.startsWith("q")) {
        generated.set(Integer.parseInt(key.substring(1)));
      } else {
        samples.put(key, result.value());
      }
    }
    return samples;
  }

  boolean hasRead(long expected) {
    readMore();
    return count >= expected
        && consumer.endOffsets(partitions).entrySet().stream()
            .allMatch(end -> consumer.position(end.getKey()) >= end.getValue());
  }

  long count() {
    return count;
  }

  void requireOneResultEach(int sent) {
    int answered = samples.size() + generated.cardinality();
    if (answered != sent || count != sent) {
      throw new KafkaFailure(
          "check failed: " + answered + " of " + sent + " queries got " + count + " results");
    }
  }

  @Override
  public void close() {
    consumer.close();
  }
}
