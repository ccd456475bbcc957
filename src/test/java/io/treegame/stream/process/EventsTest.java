package io.treegame.stream.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.micrometer.core.instrument.MockClock;
import io.treegame.config.Settings;
import io.treegame.config.StreamSettings;
import io.treegame.e2e.Pipeline;
import io.treegame.format.PlainDecoder;
import io.treegame.format.avro.AvroDecoder;
import io.treegame.format.json.JsonEncoder;
import io.treegame.format.spi.Decoder;
import io.treegame.format.spi.Encoder;
import io.treegame.kafka.KafkaSettings;
import io.treegame.kafka.TopicVersion;
import io.treegame.kafka.internal.FetchedRecord;
import io.treegame.output.Slice;
import io.treegame.query.QuerySettings;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the job makes of CloudEvents and of Debezium's change events. */
class EventsTest {
  private static final String EVENT = "ce_specversion=1.0";
  private static final String OLD_TIME = "ce_time=2020-01-01T00:00:00Z";
  private static final String OLD_TYPE = "content-type=text/plain";
  private static final String DELETE = "{'before':Q,'after':null,'op':'d'}";

  private final Map<String, String> given = new HashMap<>();
  private Decoder decoder = PlainDecoder.INSTANCE;

  @ParameterizedTest
  @CsvSource({"Q", "junk", "'[Q,{}]'"})
  void theResultOfAnEventHasItsOwnTypeAndTime(String value) {
    Instant before = Instant.ofEpochMilli(System.currentTimeMillis());
    var headers = headers(process(value, OLD_TIME, OLD_TYPE, EVENT).result());
    assertThat(headers).containsEntry("content-type", "application/json");
    assertThat(headers.get("ce_time")).matches(".{19}\\.\\d{3}Z");
    assertThat(Instant.parse(headers.get("ce_time"))).isBetween(before, Instant.now());
  }

  @Test
  void aDeadLetterStaysTheEventThatItWas() {
    assertThat(headers(process("junk", EVENT, OLD_TIME, OLD_TYPE).deadLetter()))
        .containsEntry("content-type", "text/plain")
        .containsEntry("ce_time", "2020-01-01T00:00:00Z");
  }

  @Test
  void anEventWithoutDataHasNoContentType() {
    given.put("output.drop.headers", "");
    assertThat(headers(process(null, EVENT, OLD_TYPE).result()))
        .containsKey("ce_time")
        .doesNotContainKey("content-type");
  }

  @ParameterizedTest
  @CsvSource({"json-schema, application/json", "avro, application/avro"})
  void theContentTypeFollowsTheOutputFormat(String format, String type) {
    given.putAll(
        Map.of(
            "output.format",
            format,
            "schema.registry.url",
            "http://unused",
            "output.drop.headers",
            ""));
    assertThat(headers(process("Q", EVENT, OLD_TYPE).result())).containsEntry("content-type", type);
  }

  @Test
  void droppedAttributesStayAway() {
    given.put("output.drop.headers", "ce_time");
    assertThat(headers(process("Q", EVENT, OLD_TIME).result()))
        .containsKey("content-type")
        .doesNotContainKey("ce_time");
    given.put("output.drop.headers", "ce_*");
    assertThat(headers(process("Q", EVENT, OLD_TIME).result()))
        .containsOnlyKeys("treegame.source", "treegame.input.id");
  }

  @Test
  void aRecordWithoutAVersionIsNoEvent() {
    assertThat(headers(process("Q", OLD_TIME, OLD_TYPE).result()))
        .containsEntry("ce_time", "2020-01-01T00:00:00Z")
        .doesNotContainKey("content-type");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          /after         | {'before':Q,'after':null,'op':'d'}                       | true
          /after         | {'op':'d','before':Q}                                    | true
          /after         | {'schema':{},'payload':{'before':Q,'after':null,'op':'d'}} | true
          /payload/after | {'schema':{},'payload':{'before':Q,'after':null,'op':'d'}} | true
          /after/game    | {'before':{'game':Q},'after':null,'op':'d'}              | true
          /after         | {'source':{},'op':'t'}                                   | true
          /after         | {'op':'m','message':{'prefix':'p'}}                      | true
          /after         | {'before':Q,'after':null}                                | false
          /after         | {'before':Q,'after':null,'op':'u'}                       | false
          /after         | {'after':null,'op':'delete'}                             | false
          /after         | {'after':null,'source':{'op':'d'}}                       | false
          /after         | {'after':{},'op':'d'}                                    | false
          /after         | {'after':null,'after':Q,'op':'d'}                        | false
          /after         | {'after':null,'op':'d'} x                                | false
          /after/game    | {'after':{'game':null},'op':'c'}                         | false
          /before        | {'before':null,'after':Q,'op':'c'}                       | false
          /row           | {'before':Q,'after':null,'op':'d'}                       | false
          /data          | {'data':null,'op':'d'}                                   | false
          """)
  void onlyAChangeThatLeavesNoRowIsATombstone(String path, String value, boolean isTombstone) {
    given.put("query.path", path);
    ProcessedRecord processed = process(value);
    assertThat(processed.isTombstone()).isEqualTo(isTombstone);
    assertThat(processed.result().record().value() == null).isEqualTo(isTombstone);
    assertThat(processed.deadLetter() == null).isEqualTo(isTombstone);
    assertThat(processed.result().record().key()).asString(UTF_8).isEqualTo("key");
  }

  @Test
  void anAvroRowIsAnsweredAndItsDeleteIsATombstone() {
    given.put("query.path", "/after");
    String schema =
        """
        {"type":"record","name":"Envelope","fields":[
          {"name":"before","type":["null",{"type":"record","name":"Value","fields":[
            {"name":"root","type":"string"},{"name":"x","type":"int"}]}]},
          {"name":"after","type":["null","Value"]},{"name":"op","type":"string"}]}
        """;
    decoder = new AvroDecoder(schema, List.of(), QuerySettings.DEFAULT.withPath("/after"));
    String frame = "\0\0\0\0\1";
    String row = "\2\16[1,2,3]\4";
    assertThat(process(frame + "\0" + row + "\2c").result().record().value())
        .asString(UTF_8)
        .endsWith(Pipeline.ANSWER);
    assertThat(process(frame + row + "\0\2d").isTombstone()).isTrue();
  }

  @Test
  void aDeleteInABatchIsRejectedInItsPlace() {
    given.put("query.path", "/after");
    ProcessedRecord batch = process("[" + DELETE + ",{'after':Q}]");
    assertThat(batch.result().record().value())
        .asString(UTF_8)
        .contains("missing_field", "Debezium delete")
        .endsWith(Pipeline.ANSWER + "]");
    assertThat(headers(batch.deadLetter())).containsEntry("treegame.rejected", "1");
  }

  @Test
  void aReplayedDeleteCannotRemoveALaterResult() {
    given.put("query.path", "/after");
    ProcessedRecord replayed = process(DELETE, "treegame.replay.of=in-0@1");
    assertThat(replayed.isTombstone()).isTrue();
    assertThat(replayed.result().hasKey()).isFalse();
    assertThat(headers(replayed.result())).containsEntry("treegame.replay.of", "in-0@1");
  }

  /** Takes JSON with single quotes, where Q stands for a query, and headers as NAME=VALUE. */
  private ProcessedRecord process(String value, String... headers) {
    ByteBuffer bytes =
        value == null
            ? null
            : ByteBuffer.wrap(value.replace('\'', '"').replace("Q", Pipeline.GOOD).getBytes(UTF_8));
    var record = new ConsumerRecord<>("in", 0, 7, "key".getBytes(UTF_8), bytes);
    for (String header : headers) {
      String[] parts = header.split("=", 2);
      record.headers().add(parts[0], parts[1].getBytes(UTF_8));
    }
    WireFormat format =
        new WireFormat() {
          @Override
          public Decoder decoderFor(Slice value, Headers headers, long writtenBy) {
            return decoder;
          }

          @Override
          public Encoder encoder() {
            return JsonEncoder.PLAIN;
          }
        };
    Settings settings = new Settings(given);
    var limits = new TopicLimits(KafkaSettings.from(settings), Map.of(), new MockClock());
    var version = new TopicVersion("cluster", Uuid.ONE_UUID);
    return new RecordProcessor(StreamSettings.from(settings, false, false), limits, format)
        .process(
            FetchedRecord.of(record),
            new Origin(new TopicPartition("in", 0), version, offset -> 0));
  }

  /** Fails if a header comes twice. */
  private static Map<String, String> headers(OutputRecord output) {
    return Stream.of(output.record().headers().toArray())
        .collect(Collectors.toMap(Header::key, header -> new String(header.value(), UTF_8)));
  }
}
