package io.treegame.stream.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.micrometer.core.instrument.MockClock;
import io.treegame.Board;
import io.treegame.config.Settings;
import io.treegame.config.StreamSettings;
import io.treegame.e2e.Pipeline;
import io.treegame.format.PlainDecoder;
import io.treegame.format.json.JsonEncoder;
import io.treegame.format.spi.Cursor;
import io.treegame.format.spi.Decoder;
import io.treegame.format.spi.Encoder;
import io.treegame.kafka.KafkaFailure;
import io.treegame.kafka.KafkaSettings;
import io.treegame.kafka.TopicVersion;
import io.treegame.kafka.internal.FetchedRecord;
import io.treegame.output.Slice;
import io.treegame.query.Answer;
import io.treegame.query.Outcome;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class RecordProcessorTest {
  private static final String GOOD = "{\"id\":1,\"root\":[1,2,3],\"x\":2}";
  private static final String SOURCE = "treegame.source";
  private static final String INPUT_ID = "treegame.input.id";
  private static final TopicVersion VERSION = new TopicVersion("cluster", Uuid.ONE_UUID);

  private final Settings settings = new Settings(Map.of("output.topic", "out", "dlq.topic", "dlq"));
  private final MockClock clock = new MockClock();
  private final TopicLimits limits = new TopicLimits(KafkaSettings.from(settings), Map.of(), clock);
  private RecordProcessor processor =
      new RecordProcessor(
          StreamSettings.from(settings, false, false),
          limits,
          new LocalWireFormat(PlainDecoder.INSTANCE, JsonEncoder.PLAIN));

  @Test
  void anAnswerKeepsTheKeyAndTheHeadersThatDoNotDescribeTheQuery() {
    ProcessedRecord processed = process(GOOD, "trace", "content-type", "treegame.source");
    assertThat(processed.result().record().key()).asString(UTF_8).isEqualTo("key");
    assertThat(value(processed.result())).isEqualTo("{\"id\":1," + Pipeline.ANSWER);
    assertThat(headerNames(processed.result())).containsExactly("trace", SOURCE, INPUT_ID);
    assertThat(header(processed.result(), SOURCE)).isEqualTo("in-0@7");
    assertThat(processed.deadLetter()).isNull();
  }

  @Test
  void aRejectionHasADeadLetterWithTheOriginalBytes() {
    ProcessedRecord processed = process("?", "content-type");
    assertThat(value(processed.result())).contains("\"source\":\"in-0@7\"", "malformed");
    assertThat(value(processed.deadLetter())).isEqualTo("?");
    assertThat(headerNames(processed.deadLetter()))
        .containsExactly(
            "content-type", "treegame.error.code", "treegame.error.message", SOURCE, INPUT_ID);
  }

  @Test
  void anOutcomeIsNotChangedByTheNextRecord() {
    Outcome first =
        process("{\"id\":1,\"root\":[1,2,3],\"x\":2,\"scores\":true}").outcomes().get(0);
    process("{\"id\":2,\"root\":[3,2,1],\"x\":1,\"scores\":true}");
    assertThat(first.id().text()).isEqualTo("1");
    assertThat(((Answer) first).scores()[0]).isEqualTo(2);
  }

  @Test
  void anAnswerThatDoesNotFitIsRejectedUntilTheLimitIsForgotten() {
    String root = Board.random(999, new Random(1)).root();
    String query = "{\"root\":" + root + ",\"x\":1,\"scores\":true}";
    limits.learn(new FailedSend("out", 1000, true, new RecordTooLargeException()));
    assertThat(value(process(query).result())).contains("too_large");
    assertThat(value(process(query).deadLetter())).isEqualTo(query);
    clock.addSeconds(61);
    assertThat(process(query).outcomes()).singleElement().isInstanceOf(Answer.class);
  }

  @Test
  void aDeadLetterThatDoesNotFitLosesItsValueFirst() {
    limits.learn(new FailedSend("dlq", 1000, true, new RecordTooLargeException()));
    OutputRecord letter = process("?".repeat(2000), "trace").deadLetter();
    assertThat(value(letter)).isEmpty();
    assertThat(headerNames(letter)).contains("trace", "treegame.omitted.bytes");
  }

  @Test
  void aResultThatLosesItsCopiedHeadersKeepsItsSource() {
    limits.learn(new FailedSend("out", 1000, true, new RecordTooLargeException()));
    assertThat(headerNames(process(GOOD, "h".repeat(2000)).result()))
        .containsExactly(SOURCE, INPUT_ID);
  }

  @Test
  void aReplayedQueryPassesItsFirstSourceOn() {
    ProcessedRecord processed = process("?", "treegame.replay.of");
    assertThat(header(processed.result(), "treegame.replay.of")).isEqualTo("v");
    assertThat(header(processed.deadLetter(), "treegame.replay.of")).isEqualTo("v");
  }

  @Test
  void aTopicThatTakesNothingIsFatal() {
    limits.learn(new FailedSend("out", 1, true, new RecordTooLargeException()));
    assertThatThrownBy(() -> process(GOOD))
        .isInstanceOf(KafkaFailure.class)
        .hasMessageContaining("topic out refuses even the smallest record");
  }

  @Test
  void aBinaryCloudEventGivesAnEventOfItsOwn() {
    OutputRecord result =
        process(GOOD, "ce_id", "ce_type", "ce_source", "ce_dataschema", "apicurio.value.globalId")
            .result();
    assertThat(headerNames(result))
        .containsExactly("ce_id", "ce_type", "ce_source", SOURCE, INPUT_ID);
    assertThat(header(result, "ce_type")).isEqualTo("io.treegame.result");
    assertThat(header(result, "ce_source")).isEqualTo("v/treegame");
  }

  @Test
  void aBadQueryInABatchCostsOnlyItsOwnPlace() {
    String bad = "{ \"root\":[1,2],\"x\":1,\"note\":\"],\\\"\"}";
    ProcessedRecord batch =
        process("\0\0\0\0\1[" + GOOD + ",\n" + bad + " , \"[1,2,3] 3 2\",null]\n");
    JsonNode results = JsonMapper.shared().readTree(value(batch.result()));
    assertThat(
            results
                .valueStream()
                .map(it -> it.path("source").asString("") + it.at("/error/code").asString("")))
        .containsExactly("", "in-0@7#1even_n", "in-0@7#2", "in-0@7#3malformed");
    assertThat(headerNames(batch.result())).containsExactly("treegame.rejected", SOURCE, INPUT_ID);
    assertThat(header(batch.result(), "treegame.rejected")).isEqualTo("2");
    assertThat(value(batch.deadLetter())).isEqualTo("\0\0\0\0\1[" + bad + ",null]");
    assertThat(header(batch.deadLetter(), "treegame.error.code")).isEqualTo("even_n");
    assertThat(header(batch.deadLetter(), "treegame.error.codes")).isEqualTo("even_n,malformed");
    assertThat(header(batch.deadLetter(), "treegame.source")).isEqualTo("in-0@7");
  }

  @Test
  void aGoodBatchHasNoDeadLetter() {
    ProcessedRecord batch = process("[" + GOOD + "," + GOOD + "]");
    String answer = value(process(GOOD).result());
    assertThat(value(batch.result())).isEqualTo("[" + answer + "," + answer + "]");
    assertThat(headerNames(batch.result())).containsExactly(SOURCE, INPUT_ID);
    assertThat(batch.deadLetter()).isNull();
    assertThat(value(process(" [ ] ").result())).isEqualTo("[]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[Q",
        "[Q,",
        "[Q,]",
        "[Q,,Q]",
        "[Q Q]",
        "[Q]x",
        "[Q]\n[Q]",
        "[]\n[Q]",
        "[]Q",
        "[] \"[1] 1 1\"",
        "[\"[1] 1 1\"]\n[Q]",
        "[Q,{\"x\":}]",
        "[Q,[1] 1 1]",
        "[Q,{1} 1 1]",
        "[Q,\"a]"
      })
  void aMalformedBatchIsRejectedWhole(String template) {
    String batch = template.replace("Q", GOOD);
    ProcessedRecord processed = process(batch);
    assertThat(value(processed.result()))
        .startsWith("{\"source\":\"in-0@7\",\"error\":{\"code\":\"malformed\"");
    assertThat(value(processed.deadLetter())).isEqualTo(batch);
  }

  @Test
  void aBatchWhoseResultsDoNotFitIsRejectedWhole() {
    String tiny = "[" + "{},".repeat(300_000) + "{}]";
    assertThat(value(process(tiny).result())).contains("too_large", "smaller batches");
    limits.learn(new FailedSend("out", 1000, true, new RecordTooLargeException()));
    String batch = "[" + (GOOD + ",").repeat(30) + GOOD + "]";
    assertThat(value(process(batch).result())).contains("too_large");
    assertThat(value(process(batch).deadLetter())).isEqualTo(batch);
  }

  @Test
  void aBugInADecoderIsAnInternalErrorForThatRecord() {
    Decoder failsToOpen = Decoder.failingWith(new ArrayIndexOutOfBoundsException());
    Decoder overflowsTheStack =
        new Decoder() {
          @Override
          public Cursor open(Slice value) {
            return PlainDecoder.INSTANCE.open(value);
          }

          @Override
          public Batch openBatch(Slice value) {
            throw new StackOverflowError();
          }
        };
    for (Decoder broken : List.of(failsToOpen, overflowsTheStack)) {
      WireFormat format =
          new WireFormat() {
            @Override
            public Decoder decoderFor(Slice value, Headers headers, long writtenBy) {
              return value.at(0) == '?' ? broken : PlainDecoder.INSTANCE;
            }

            @Override
            public Encoder encoder() {
              return JsonEncoder.PLAIN;
            }
          };
      processor = new RecordProcessor(StreamSettings.from(settings, false, false), limits, format);
      assertThat(header(process("?").deadLetter(), "treegame.error.code"))
          .isEqualTo("internal_error");
      assertThat(value(process(GOOD).result())).endsWith(Pipeline.ANSWER);
    }
  }

  private static String header(OutputRecord output, String name) {
    return new String(output.record().headers().lastHeader(name).value(), UTF_8);
  }

  private ProcessedRecord process(String value, String... headers) {
    var record =
        new ConsumerRecord<>(
            "in", 0, 7, "key".getBytes(UTF_8), ByteBuffer.wrap(value.getBytes(UTF_8)));
    for (String name : headers) {
      record.headers().add(name, new byte[] {'v'});
    }
    return processor.process(
        FetchedRecord.of(record), new Origin(new TopicPartition("in", 0), VERSION, offset -> 0));
  }

  private static String value(OutputRecord output) {
    return new String(output.record().value(), UTF_8);
  }

  private static List<String> headerNames(OutputRecord output) {
    return Stream.of(output.record().headers().toArray()).map(Header::key).toList();
  }
}
