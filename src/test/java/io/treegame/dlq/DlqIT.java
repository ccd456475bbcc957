package io.treegame.dlq;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.e2e.OnSharedBroker;
import io.treegame.e2e.Pipeline;
import io.treegame.e2e.Program;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DlqIT extends OnSharedBroker {
  private static final long TIME = Instant.parse("2100-01-02T03:04:05Z").toEpochMilli();

  /** Lets a test give its letters a fixed time that retention does not delete. */
  private static final Map<String, String> ANY_TIME =
      Map.of("message.timestamp.after.max.ms", String.valueOf(Long.MAX_VALUE));

  @Test
  void listsAndReplaysBytesThatAreNotText() throws Exception {
    pipeline.create(1, Map.of(pipeline.dlq, ANY_TIME));
    var binary = letter(0, TIME, "\u00ff", "\u00fe\u0000", "malformed", 0);
    binary.headers().add("h", new byte[] {-1}).add("h", null);
    write(List.of(binary, letter(0, TIME + 1000, null, "\"a\"\n\u001b", "even_n", 1)));
    String first =
        """
        {"source":"%s-0@0","code":"malformed","message":"why","time":"2100-01-02T03:04:05Z",\
        "keyBase64":"/w==","valueBase64":"/gA=",\
        "headers":[{"key":"h","valueBase64":"/w=="},{"key":"h","value":null}]}
        """
            .formatted(pipeline.input);
    String second =
        """
        {"source":"%s-0@1","code":"even_n","message":"why","time":"2100-01-02T03:04:06Z",\
        "key":null,"value":"\\"a\\"\\u000a\\u001b","headers":[]}
        """
            .formatted(pipeline.input);

    Program all = dlq("list", "--since=2100-01-02", "--workers=2", "--http-port=0", "--until-end");
    assertThat(all.assertExit(0).out()).isEqualTo(first + second);
    assertThat(all.err()).isEmpty();
    assertThat(dlq("list", "--since=2100-01-02T05:04:06+02:00").assertExit(0).out())
        .isEqualTo(second);
    assertThat(dlq("replay", "--dry-run", "--code=malformed").assertExit(0).out()).isEqualTo(first);
    assertThat(pipeline.read(pipeline.input)).isEmpty();
    dlq("replay").assertExit(0);
    pipeline.awaitRecords(pipeline.input, 2);

    // Listing the input topic shows the bytes that arrived there.
    String arrived =
        Program.treegame(
                "dlq", "list", "--bootstrap-server", pipeline.broker, "--dlq-topic", pipeline.input)
            .assertExit(0)
            .out();
    assertThat(arrived)
        .startsWith("{\"source\":null,\"code\":null,\"message\":null")
        .contains(first.substring(first.indexOf("\"key"), first.indexOf("]}")) + "," + replayOf(0))
        .endsWith(second.substring(second.indexOf("\"key"), second.indexOf("]}")) + replayOf(1));
  }

  @ParameterizedTest
  @Tag("slow")
  @ValueSource(strings = {"exactly-once", "at-least-once"})
  void replaysEachLetterOnceAndKeepsOneThatIsTooLargeForLater(String guarantee) throws Exception {
    pipeline.create(2, Map.of(pipeline.input, Map.of("max.message.bytes", "5000")));
    String mode = "--set=guarantee=" + guarantee;
    write(
        List.of(
            letter(0, null, "a", "v", "even_n", 0),
            letter(0, null, "b", "v", "malformed", 1),
            letter(0, null, "large", "v".repeat(9000), "malformed", 2),
            letter(0, null, "c", "v", "malformed", 3),
            letter(1, null, "d", "v", "even_n", 4)));

    assertThat(dlq("replay", mode, "--code=even_n").assertExit(0).err())
        .isEqualTo("treegame: replayed 2 dead letters to " + pipeline.input + "\n");
    write(List.of(letter(0, null, "e", "v", "even_n", 5)));
    assertThat(dlq("replay", mode).assertExit(1).err())
        .contains(pipeline.input + "-0@2", "max.message.bytes", "tries again")
        .endsWith("3 dead letters to " + pipeline.input + "; 1 cannot be replayed\n");
    dlq("replay", mode, "--code=malformed", "--set=kafka.compression.type=gzip").assertExit(0);

    assertThat(pipeline.awaitRecords(pipeline.input, 6))
        .extracting(ConsumerRecord::key)
        .containsExactlyInAnyOrder("a", "b", "c", "d", "e", "large");
  }

  @Test
  @Tag("slow")
  void fetchesAnOmittedValueWhileItsSourceExists() throws Exception {
    pipeline.create(1, Map.of(pipeline.dlq, Map.of("max.message.bytes", "2000")));
    String value = "x".repeat(5000);
    pipeline.send("gone", value);
    pipeline.send("kept", value, "own", "header");
    pipeline.start("--until-end").assertExit(0);
    assertThat(pipeline.awaitRecords(pipeline.dlq, 2)).allMatch(letter -> letter.value().isEmpty());
    pipeline.deleteRecords(pipeline.input, 0, 1);

    assertThat(dlq("replay").assertExit(1).err())
        .contains("(from " + pipeline.input + "-0@0)", "no longer exists", "1 dead letter to");

    var replayed = pipeline.awaitRecords(pipeline.input, 2).get(1);
    assertThat(replayed.key()).isEqualTo("kept");
    assertThat(replayed.value()).isEqualTo(value);
    assertThat(Pipeline.headers(replayed))
        .isEqualTo(Map.of("own", "header", "treegame.replay.of", pipeline.input + "-0@1"));
  }

  @Test
  @Tag("slow")
  void doesNotTakeARecreatedTopicsRecordsForTheSource() throws Exception {
    pipeline.create(1);
    long anHourAgo = System.currentTimeMillis() - 3_600_000;
    write(
        List.of(
            omitted(anHourAgo, "k", 0, 3),
            omitted(null, "k", 1, 4),
            omitted(null, "other", 2, 3),
            omitted(null, "k", 3, 3)));
    pipeline.recreate(pipeline.input, 1);
    for (int i = 0; i < 3; i++) {
      pipeline.send("k", "new");
    }

    List<String> report = dlq("replay").assertExit(1).err().lines().toList();

    assertThat(report).hasSize(5);
    assertThat(report.subList(0, 3)).allMatch(line -> line.contains("recreated"));
    assertThat(report.get(3)).contains("no longer exists");
    assertThat(pipeline.read(pipeline.input)).hasSize(3);
  }

  @Test
  @Tag("slow")
  void reportsASourceThatIsLargerThanTheHeap() throws Exception {
    pipeline.create(1);
    int size = 80 << 20;
    Map<String, Object> roomy =
        Map.of("compression.type", "zstd", "max.request.size", 2 * size, "buffer.memory", 2 * size);
    pipeline.producer(roomy).send(new ProducerRecord<>(pipeline.input, "x".repeat(size))).get();
    write(List.of(omitted(null, null, 0, size), letter(0, null, "small", "v", "even_n", 1)));

    Program replay = new Program(Map.of("JAVA_OPTS", "-Xmx64m"), command("replay"));

    assertThat(replay.assertExit(1).err()).contains("too large for this heap", "1 dead letter to");
  }

  @Test
  @Tag("slow")
  void aKilledReplayIsContinuedWithoutLossOrRepeats() throws Exception {
    pipeline.create(1);
    int count = 30_000;
    write(
        IntStream.range(0, count)
            .mapToObj(i -> letter(0, null, "k" + i, "v", i % 2 == 0 ? "even_n" : "malformed", i))
            .toList());
    for (String code : List.of("even_n", "malformed")) {
      long before = written();
      try (Program killed = dlq("replay", "--code", code)) {
        Program.await().until(() -> written() > before + 1200);
        killed.signal("KILL");
        killed.assertExit(137);
      }
    }
    assertThat(pipeline.read(pipeline.input).size()).isBetween(1000, count - 1);

    dlq("replay").assertExit(0);

    Program.await().until(() -> pipeline.hasNothingPending(pipeline.input));
    List<String> keys = pipeline.read(pipeline.input).stream().map(ConsumerRecord::key).toList();
    assertThat(keys.size()).isEqualTo(count);
    assertThat(keys.stream().distinct().count()).isEqualTo(count);
  }

  @Test
  void endsQuietlyWhenItsReaderDoes() throws Exception {
    pipeline.create(1);
    write(List.of(letter(0, null, "k", "v".repeat(900_000), "even_n", 0)));

    Program piped = Program.shell(Path.of("."), String.join(" ", command("list")) + " | head -c 9");

    assertThat(piped.assertExit(0).out()).isEqualTo("{\"source\"");
    assertThat(piped.err()).isEmpty();
  }

  @Test
  void namesWhatIsWrong() throws Exception {
    assertThat(dlq("replay", "--code=odd").assertExit(2).err()).contains("'odd'", "even_n");
    assertThat(dlq("list", "--since=2026-02-30").assertExit(2).err()).contains("--since");
    assertThat(dlq("list").assertExit(3).err()).contains(pipeline.dlq + " does not exist");
    assertThat(Program.treegame("dlq").assertExit(2).err()).contains("subcommand");
  }

  private String replayOf(int offset) {
    return "{\"key\":\"treegame.replay.of\",\"value\":\"%s-0@%d\"}]}\n"
        .formatted(pipeline.input, offset);
  }

  private Program dlq(String... arguments) throws Exception {
    return new Program(Map.of("JAVA_OPTS", "-XX:TieredStopAtLevel=1"), command(arguments));
  }

  private List<String> command(String... arguments) {
    List<String> command = new ArrayList<>(List.of(Program.LAUNCHER, "dlq"));
    command.addAll(List.of(arguments));
    command.addAll(List.of("--bootstrap-server", pipeline.broker, "--group", pipeline.group));
    command.addAll(List.of("--input-topic", pipeline.input, "--dlq-topic", pipeline.dlq));
    return command;
  }

  /** Returns the end of the input topic, with what is not committed. */
  private long written() throws Exception {
    var partition = new TopicPartition(pipeline.input, 0);
    var ends = pipeline.admin.listOffsets(Map.of(partition, OffsetSpec.latest()));
    return ends.partitionResult(partition).get().offset();
  }

  /** Returns a letter as release 0.1.0 wrote it. Each character of key and value is one byte. */
  private ProducerRecord<byte[], byte[]> letter(
      int partition, Long time, String key, String value, String code, int source) {
    byte[] keyBytes = key == null ? null : key.getBytes(ISO_8859_1);
    var letter =
        new ProducerRecord<>(pipeline.dlq, partition, time, keyBytes, value.getBytes(ISO_8859_1));
    letter
        .headers()
        .add("treegame.error.code", code.getBytes(UTF_8))
        .add("treegame.error.message", "why".getBytes(UTF_8))
        .add("treegame.source", (pipeline.input + "-0@" + source).getBytes(UTF_8));
    return letter;
  }

  private ProducerRecord<byte[], byte[]> omitted(Long time, String key, int source, int size) {
    var letter = letter(0, time, key, "", "too_large", source);
    letter.headers().add("treegame.omitted.bytes", String.valueOf(size).getBytes(UTF_8));
    return letter;
  }

  private void write(List<ProducerRecord<byte[], byte[]>> letters) throws Exception {
    Map<String, Object> config = Map.of("bootstrap.servers", pipeline.broker);
    var bytes = new ByteArraySerializer();
    try (var producer = new KafkaProducer<>(config, bytes, bytes)) {
      for (var reply : letters.stream().map(producer::send).toList()) {
        reply.get();
      }
    }
  }
}
