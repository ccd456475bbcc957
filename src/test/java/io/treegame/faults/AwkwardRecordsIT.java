package io.treegame.faults;

import static io.treegame.e2e.Pipeline.ANSWER;
import static io.treegame.e2e.Pipeline.GOOD;
import static io.treegame.e2e.Pipeline.headers;
import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.Board;
import io.treegame.e2e.OnSharedBroker;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class AwkwardRecordsIT extends OnSharedBroker {
  private static final String OMITTED = "treegame.omitted.bytes";

  @Test
  void aBadRecordAsLargeAsTheTopicAllows() throws Exception {
    pipeline.create(1);
    pipeline.send("before", "?");
    pipeline.send("large", "?".repeat(1_048_500), "trace", "t");
    pipeline.send("after", "?");

    assertThat(results())
        .extracting(ConsumerRecord::key)
        .containsExactly("before", "large", "after");
    var letters = pipeline.read(pipeline.dlq);
    assertThat(letters).extracting(ConsumerRecord::value).containsExactly("?", "", "?");
    assertThat(headers(letters.get(1)))
        .containsEntry(OMITTED, "1048500")
        .containsEntry("trace", "t");
  }

  @Test
  @Tag("slow")
  void aBacklogOfRecordsThatAre5MegabytesOnceDecompressed() throws Exception {
    var producer = pipeline.create(1).producer(Map.of("compression.type", "zstd"));
    String padding = " ".repeat(5_000_000);
    for (int i = 0; i < 100; i++) {
      producer
          .send(
              new ProducerRecord<>(
                  pipeline.input, "k", i % 10 == 0 ? "?" + padding : GOOD + padding))
          .get();
    }

    assertThat(results())
        .hasSize(100)
        .filteredOn(result -> result.value().endsWith(ANSWER))
        .hasSize(90);
    assertThat(pipeline.read(pipeline.dlq))
        .hasSize(10)
        .allMatch(letter -> headers(letter).get(OMITTED).equals("5000001"));
  }

  @Test
  void hugeHeadersAndKeysAreGivenUpLastAndOnlyByTheirOwnRecord() throws Exception {
    Map<String, String> small = Map.of("max.message.bytes", "20000");
    pipeline.create(1, Map.of(pipeline.output, small, pipeline.dlq, small));
    String huge = "h".repeat(500_000);
    pipeline.send("a", GOOD, "trace", huge);
    pipeline.send(huge, GOOD, "trace", "t");
    pipeline.send("c", "?", "trace", huge);
    pipeline.send("d", null, "trace", huge);
    pipeline.send("e", GOOD, "trace", "t");

    var results = results();
    assertThat(results).extracting(ConsumerRecord::key).containsExactly("a", null, "c", "d", "e");
    assertThat(results)
        .extracting(result -> headers(result).get("trace"))
        .containsExactly(null, null, null, null, "t");
    assertThat(results.subList(0, 2)).allMatch(result -> result.value().endsWith(ANSWER));
    assertThat(pipeline.read(pipeline.dlq))
        .singleElement()
        .matches(letter -> letter.key().equals("c"));
  }

  @Test
  @Tag("slow")
  void aDeadLetterTopicWithASmallerLimit() throws Exception {
    var producer =
        pipeline
            .create(1, Map.of(pipeline.dlq, Map.of("max.message.bytes", "2000")))
            .producer(Map.of());
    for (int i = 0; i < 300; i++) {
      var unused =
          producer.send(
              new ProducerRecord<>(
                  pipeline.input, "" + i, "?".repeat(i % 10 == 0 ? 9000 - i : 1000)));
    }
    producer.flush();

    assertThat(results()).hasSize(300);
    assertThat(pipeline.read(pipeline.dlq))
        .hasSize(300)
        .allMatch(
            letter ->
                letter.value().length() == (Integer.parseInt(letter.key()) % 10 == 0 ? 0 : 1000));
  }

  @Test
  void anAnswerThatDoesNotFitIsRejectedAsTooLarge() throws Exception {
    pipeline.create(1, Map.of(pipeline.output, Map.of("max.message.bytes", "1000")));
    String root = Board.random(999, new Random(1)).root();
    pipeline.send("large", "{\"id\":1,\"root\":" + root + ",\"x\":1,\"scores\":true}");
    pipeline.send("small", "{\"root\":[1,2,3],\"x\":2,\"scores\":true}");

    var results = results();
    assertThat(results.get(0).value()).contains("\"id\":1", "too_large", "max.message.bytes");
    assertThat(results.get(1).value()).endsWith("\"scores\":[2,null,1]}");
    assertThat(pipeline.read(pipeline.dlq))
        .singleElement()
        .matches(letter -> letter.value().contains(root));
  }

  @Test
  void everyCompressionAndAYearOldTimestamp() throws Exception {
    // Or the broker may delete the old record before the next one joins its segment.
    pipeline.create(1, Map.of(pipeline.input, Map.of("retention.ms", "-1")));
    long now = System.currentTimeMillis();
    List<String> codecs = List.of("gzip", "snappy", "lz4", "zstd");
    for (String codec : codecs) {
      long yearAgo = now - Duration.ofDays(365).toMillis();
      var record =
          new ProducerRecord<>(
              pipeline.input, 0, codec.equals("gzip") ? yearAgo : now, codec, GOOD);
      pipeline.producer(Map.of("compression.type", codec)).send(record).get();
    }

    var results = results();
    assertThat(results).extracting(ConsumerRecord::key).isEqualTo(codecs);
    assertThat(results)
        .allMatch(result -> result.value().endsWith(ANSWER) && result.timestamp() >= now);
  }

  private List<ConsumerRecord<String, String>> results() throws Exception {
    pipeline.start("--until-end").assertExit(0);
    pipeline.awaitNothingPending();
    return pipeline.read(pipeline.output);
  }
}
