package io.treegame.kafka.fetch;

import static io.treegame.e2e.Program.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.e2e.OnSharedBroker;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteBufferDeserializer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Pins the private fields of the Kafka client that {@link BoundedFetches} replaces. */
class BoundedFetchesIT extends OnSharedBroker {
  @ParameterizedTest
  @ValueSource(strings = {"classic", "consumer"})
  void aPollGivesAStubForALargeRecord(String protocol) throws Exception {
    pipeline.create(1, Map.of(pipeline.input, Map.of("max.message.bytes", "3000000")));
    pipeline.send("large", "v".repeat(2_000_000));
    pipeline.send("small", "v", "treegame.large.record", "forged");
    List<ConsumerRecord<byte[], ByteBuffer>> records = new ArrayList<>();
    try (var consumer = open(protocol)) {
      pollUntil(2, consumer, records);
    }

    assertThat(records.get(0).key()).asString(UTF_8).isEqualTo("large");
    assertThat(records.get(0).value().remaining()).isEqualTo(4096);
    assertThat(LargeRecord.valueSizeOf(records.get(0))).isEqualTo(2_000_000);
    assertThat(LargeRecord.behind(records.get(1).headers())).isNull();
  }

  @ParameterizedTest
  @ValueSource(strings = {"classic", "consumer"})
  void aPausedPartitionKeepsNoFetchAndLosesNoRecord(String protocol) throws Exception {
    pipeline.create(1, Map.of());
    for (String key : List.of("a", "b", "c")) {
      pipeline.send(key, "v");
    }
    List<TopicPartition> partition = List.of(new TopicPartition(pipeline.input, 0));
    List<ConsumerRecord<byte[], ByteBuffer>> records = new ArrayList<>();
    try (var consumer = open(protocol)) {
      pollUntil(1, consumer, records);
      WeakReference<byte[]> response = new WeakReference<>(records.remove(0).value().array());
      consumer.pause(partition);
      await()
          .until(
              () -> {
                assertThat(consumer.poll(Duration.ZERO)).isEmpty();
                System.gc();
                return response.get() == null;
              });
      consumer.resume(partition);
      pollUntil(2, consumer, records);
    }
    assertThat(records).extracting(ConsumerRecord::offset).containsExactly(1L, 2L);
  }

  private KafkaConsumer<byte[], ByteBuffer> open(String protocol) {
    Map<String, Object> config =
        Map.of(
            "bootstrap.servers",
            pipeline.broker,
            "group.protocol",
            protocol,
            "max.poll.records",
            1,
            "auto.offset.reset",
            "earliest");
    var consumer =
        new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteBufferDeserializer());
    BoundedFetches.install(consumer, BatchListener.NONE);
    consumer.assign(List.of(new TopicPartition(pipeline.input, 0)));
    return consumer;
  }

  private static void pollUntil(
      int count,
      KafkaConsumer<byte[], ByteBuffer> consumer,
      List<ConsumerRecord<byte[], ByteBuffer>> records) {
    await()
        .until(
            () -> {
              consumer.poll(Duration.ofMillis(50)).forEach(records::add);
              return records.size() == count;
            });
  }
}
