package io.treegame.faults;

import static io.treegame.e2e.Pipeline.ANSWER;
import static io.treegame.e2e.Pipeline.GOOD;
import static io.treegame.e2e.Pipeline.headers;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.e2e.OnSharedBroker;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Records that are small on the broker and huge in memory, for a job with a heap of 256 MB. */
@Tag("slow")
class DecompressionBombsIT extends OnSharedBroker {
  private static final Map<String, String> ROOMY = Map.of("max.message.bytes", "40000000");
  private static final List<Header> TRACE = List.of(new RecordHeader("trace", new byte[] {'t'}));

  private final List<Future<?>> sends = new ArrayList<>();
  private KafkaProducer<String, String> producer;

  @ParameterizedTest(name = "{0} worker(s), {1}")
  @CsvSource({"1, UseSerialGC", "4, UseG1GC"})
  void eachIsRejectedAndTheNextRecordIsAnswered(int workers, String collector) throws Exception {
    create(workers, "zstd");
    Map<String, String> bombs =
        Map.of(
            "ones",
            "{\"id\":7,\"x\":1,\"root\":[" + "1,".repeat(8 << 20) + "1]}",
            "tree",
            treeWithScores(4_000_001),
            "junk",
            "?".repeat(100 << 20),
            "string",
            "{\"id\":7,\"root\":\"\u20ac" + "a".repeat(30 << 20) + "\"}");
    for (int partition = 0; partition < workers; partition++) {
      for (var bomb : bombs.entrySet()) {
        send(partition, bomb.getKey(), bomb.getValue(), TRACE);
      }
      send(partition, "headers", GOOD, emptyHeaders(4_000_000));
      send(partition, "good", GOOD, TRACE);
    }

    var results = run(collector, "--workers=" + workers);
    assertThat(results).hasSize(6 * workers);
    for (var result : results) {
      switch (result.key()) {
        case "good" -> assertThat(result.value()).endsWith(ANSWER);
        case "junk", "headers" -> assertThat(result.value()).contains("too_large", pipeline.input);
        default -> assertThat(result.value()).contains("\"id\":7", "too_large", pipeline.input);
      }
    }
    var letters = pipeline.read(pipeline.dlq);
    assertThat(letters).hasSize(5 * workers);
    for (var letter : letters) {
      int size = bombs.getOrDefault(letter.key(), GOOD).getBytes(UTF_8).length;
      assertThat(letter.value()).isEmpty();
      assertThat(headers(letter))
          .containsEntry("treegame.omitted.bytes", "" + size)
          .doesNotContainKey("treegame.large.record");
      assertThat(headers(letter).containsKey("trace")).isEqualTo(bombs.containsKey(letter.key()));
    }
  }

  @ParameterizedTest
  @CsvSource({"gzip", "snappy", "lz4", "zstd"})
  void theNeighboursOfARecordLargerThanTheHeapAreAnswered(String codec) throws Exception {
    create(1, codec, Map.of("batch.size", 100 << 20, "linger.ms", 60_000));
    send(0, "before", GOOD, TRACE);
    send(0, "bomb", "?".repeat(80 << 20), TRACE);
    send(0, "padded", GOOD + " ".repeat(2_000_000), TRACE);
    send(0, "after", GOOD, TRACE);

    assertThat(runWith("-Xmx64m"))
        .allMatch(result -> headers(result).containsKey("trace"))
        .extracting(result -> result.key() + " " + result.value().endsWith(ANSWER))
        .containsExactly("before true", "bomb false", "padded true", "after true");
  }

  @Test
  void whatTheHeapCanHoldIsAnswered() throws Exception {
    create(1, "zstd");
    send(0, "scores", treeWithScores(1_000_001), TRACE);
    send(0, "tree", treeWithScores(3_000_001).replace("true", "false"), TRACE);
    send(0, "padded", GOOD + " ".repeat(60 << 20), TRACE);
    send(0, "string", "{\"root\":\"\u20ac" + "a".repeat(14 << 20) + "\"}", TRACE);
    send(0, "most scores", treeWithScores(1_800_001), TRACE);

    var results =
        run("UseSerialGC").stream().collect(toMap(ConsumerRecord::key, ConsumerRecord::value));
    assertThat(results.get("scores").substring(0, 200)).contains("\"n\":1000001", "\"scores\":[");
    assertThat(results.get("tree")).contains("\"n\":3000001");
    assertThat(results.get("padded")).endsWith(ANSWER);
    assertThat(results.get("string")).contains("invalid_field");
    assertThat(results.get("most scores").substring(0, 100)).contains("\"id\":7");
  }

  @Test
  void keysHeadersAndTombstonesAreBoundedToo() throws Exception {
    create(1, "zstd");
    send(0, "k".repeat(90 << 20), GOOD, TRACE);
    send(0, "header", GOOD, List.of(new RecordHeader("h", new byte[90 << 20])));
    send(0, "tombstone", null, emptyHeaders(4_000_000));
    // The job drops these headers from its results, which keeps this test's own heap small.
    List<Header> dropped = Collections.nCopies(5000, new RecordHeader("treegame.", null));
    for (int i = 0; i < 1000; i++) {
      send(0, null, i < 500 ? null : GOOD, dropped);
    }

    var results = run("UseSerialGC");
    assertThat(results).hasSize(1003);
    assertThat(results.subList(0, 3))
        .extracting(ConsumerRecord::key)
        .containsExactly(null, "header", "tombstone");
    assertThat(results.subList(0, 2)).allMatch(result -> result.value().contains("and headers"));
    assertThat(results.subList(2, 503)).allMatch(result -> result.value() == null);
    assertThat(results.subList(503, 1003)).allMatch(result -> result.value().endsWith(ANSWER));
  }

  @Test
  void fourWorkersGetThroughManyMediumRecords() throws Exception {
    create(4, "zstd");
    List<String> values =
        List.of(
            "{\"x\":1,\"root\":[" + "1,".repeat(500_000) + "1]}",
            "?".repeat(7_000_000),
            GOOD + " ".repeat(1_000_000));
    for (int i = 0; i < 180; i++) {
      send(i % 4, "" + i, values.get(i % 3), TRACE);
    }

    assertThat(run("UseG1GC", "--workers=4"))
        .hasSize(180)
        .filteredOn(result -> result.value().endsWith(ANSWER))
        .hasSize(60);
  }

  private void create(int partitions, String codec) throws Exception {
    create(partitions, codec, Map.of());
  }

  private void create(int partitions, String codec, Map<String, Object> more) throws Exception {
    pipeline.create(
        partitions, Map.of(pipeline.input, ROOMY, pipeline.output, ROOMY, pipeline.dlq, ROOMY));
    Map<String, Object> settings = new HashMap<>(more);
    settings.put("compression.type", codec);
    settings.put("max.request.size", 200 << 20);
    settings.put("buffer.memory", 200 << 20);
    producer = pipeline.producer(settings);
  }

  private void send(int partition, String key, String value, List<Header> headers) {
    sends.add(producer.send(new ProducerRecord<>(pipeline.input, partition, key, value, headers)));
  }

  private List<ConsumerRecord<String, String>> run(String collector, String... arguments)
      throws Exception {
    return runWith("-Xmx256m -XX:+" + collector, arguments);
  }

  private List<ConsumerRecord<String, String>> runWith(String javaOptions, String... arguments)
      throws Exception {
    producer.flush();
    for (Future<?> send : sends) {
      send.get();
    }
    List<String> all = new ArrayList<>(List.of(arguments));
    all.add("--until-end");
    pipeline
        .start(Map.of("JAVA_OPTS", javaOptions), pipeline.broker, all.toArray(String[]::new))
        .assertExit(0);
    pipeline.awaitNothingPending();
    return pipeline.read(pipeline.output);
  }

  private static List<Header> emptyHeaders(int count) {
    return Collections.nCopies(count, new RecordHeader("", null));
  }

  private static String treeWithScores(int nodes) {
    return IntStream.rangeClosed(1, nodes)
        .mapToObj(Integer::toString)
        .collect(joining(",", "{\"id\":7,\"x\":2,\"scores\":true,\"root\":[", "]}"));
  }
}
