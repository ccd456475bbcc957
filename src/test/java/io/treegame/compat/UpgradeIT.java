package io.treegame.compat;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.e2e.OnSharedBroker;
import io.treegame.e2e.Pipeline;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * The job goes on from what release 0.1.0 left in Kafka.
 *
 * <p>The test plays the release's part. The records, headers, offset metadata and transactional id
 * that it writes were recorded from a run of the release; only the topic and group names differ.
 */
class UpgradeIT extends OnSharedBroker {
  private static final String QUERY = "{\"root\":[1,2,3],\"x\":2}";
  private static final String HEAP_QUERY = "{\"id\":\"b\",\"root\":[1,null,2,null,null,3],\"x\":1}";

  private KafkaProducer<String, String> release;

  @BeforeEach
  void theReleaseAnswersOneQueryAndRejectsAnother() throws Exception {
    pipeline.create(1);
    pipeline.send("a", QUERY, "traceparent", "t");
    pipeline.send("b", HEAP_QUERY, "traceparent", "t", "content-type", "json");
    // A long timeout, so that only the new job can end a transaction that is left open.
    release =
        pipeline.producer(
            Map.of(
                "transactional.id", pipeline.group + "-pod-0", "transaction.timeout.ms", 600_000));
    release.initTransactions();
    release.beginTransaction();
    write(pipeline.output, "a", answerTo(0), "traceparent=t");
    write(
        pipeline.output,
        "b",
        "{\"id\":\"b\",\"source\":\""
            + source(1)
            + "\",\"error\":{\"code\":\"orphan_node\",\"message\":"
            + "\"root[5] has no parent; the list would fit \\\"layout\\\":\\\"heap\\\"\"}}",
        "traceparent=t",
        "treegame.error.code=orphan_node");
    write(
        pipeline.dlq,
        "b",
        HEAP_QUERY,
        "traceparent=t",
        "content-type=json",
        "treegame.error.code=orphan_node",
        "treegame.error.message=root[5] has no parent; the list would fit \"layout\":\"heap\"",
        "treegame.source=" + source(1));
    addOffsetToTransaction(2);
    release.commitTransaction();
  }

  @Test
  void resumesAtTheCommittedOffsetAndAbortsWhatTheReleaseLeftOpen() throws Exception {
    pipeline.send("c", QUERY);
    pipeline.send("d", QUERY);
    release.beginTransaction();
    write(pipeline.output, "c", answerTo(2));
    addOffsetToTransaction(3);

    pipeline.start("--until-end", "--set=instance.id=pod").assertExit(0);

    var results = pipeline.awaitRecords(pipeline.output, 4);
    assertThat(results).extracting(ConsumerRecord::key).containsExactly("a", "b", "c", "d");
    assertThat(results.subList(2, 4))
        .extracting(ConsumerRecord::value)
        .containsExactly(answerTo(2), answerTo(3));
    assertThat(pipeline.read(pipeline.dlq)).hasSize(1);
    var committed = pipeline.admin.listConsumerGroupOffsets(pipeline.group);
    assertThat(committed.partitionsToOffsetAndMetadata().get().get(partition()).offset())
        .isEqualTo(4);
  }

  @Test
  void answersAReplayedDeadLetterOnceItsCauseIsMended() throws Exception {
    replayDeadLetter();

    pipeline.start("--until-end", "--set=query.layout=heap").assertExit(0);

    var results = pipeline.awaitRecords(pipeline.output, 3);
    assertThat(results).extracting(ConsumerRecord::key).containsExactly("a", "b", "b");
    assertThat(results.get(2).value())
        .isEqualTo("{\"id\":\"b\",\"n\":3,\"x\":1,\"y\":2,\"red\":1,\"blue\":2,\"blueWins\":true}");
    assertThat(Pipeline.headersBesideSource(results.get(2))).isEqualTo(Map.of("traceparent", "t"));
    assertThat(pipeline.read(pipeline.dlq)).hasSize(1);
  }

  @Test
  void replacesTheHeadersOfADeadLetterThatIsRejectedAgain() throws Exception {
    replayDeadLetter();

    pipeline.start("--until-end").assertExit(0);

    List<ConsumerRecord<String, String>> letters = pipeline.awaitRecords(pipeline.dlq, 2);
    assertThat(letters).extracting(ConsumerRecord::value).containsExactly(HEAP_QUERY, HEAP_QUERY);
    assertThat(Pipeline.headers(letters.get(1)))
        .containsEntry("traceparent", "t")
        .containsEntry("treegame.error.code", "orphan_node")
        .containsEntry("treegame.source", source(2));
  }

  private void replayDeadLetter() throws Exception {
    var letter = pipeline.awaitRecords(pipeline.dlq, 1).get(0);
    var query =
        new ProducerRecord<>(pipeline.input, 0, letter.key(), letter.value(), letter.headers());
    pipeline.producer(Map.of()).send(query).get();
  }

  /** Sends a record in the release's transaction, with each header given as NAME=VALUE. */
  private void write(String topic, String key, String value, String... headers) throws Exception {
    var record = new ProducerRecord<>(topic, key, value);
    for (String header : headers) {
      String[] parts = header.split("=", 2);
      record.headers().add(parts[0], parts[1].getBytes(UTF_8));
    }
    release.send(record).get();
  }

  /** The release commits the next offset to read, with its leader epoch and empty metadata. */
  private void addOffsetToTransaction(long next) {
    release.sendOffsetsToTransaction(
        Map.of(partition(), new OffsetAndMetadata(next, Optional.of(0), "")), group());
  }

  /** Only a consumer can make this object. It never joins the group. */
  private ConsumerGroupMetadata group() {
    Map<String, Object> config =
        Map.of("bootstrap.servers", pipeline.broker, "group.id", pipeline.group);
    try (var consumer =
        new KafkaConsumer<>(config, new StringDeserializer(), new StringDeserializer())) {
      return consumer.groupMetadata();
    }
  }

  private String answerTo(long offset) {
    return "{\"source\":\"%s\",\"n\":3,\"x\":2,\"y\":1,\"red\":1,\"blue\":2,\"blueWins\":true}"
        .formatted(source(offset));
  }

  private String source(long offset) {
    return pipeline.input + "-0@" + offset;
  }

  private TopicPartition partition() {
    return new TopicPartition(pipeline.input, 0);
  }
}
