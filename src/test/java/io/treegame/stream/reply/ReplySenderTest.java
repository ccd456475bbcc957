package io.treegame.stream.reply;

import static io.treegame.stream.reply.FakeReplyProducer.assertWaits;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.micrometer.core.instrument.MockClock;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.treegame.config.Settings;
import io.treegame.config.StreamSettings;
import io.treegame.e2e.Pipeline;
import io.treegame.kafka.KafkaSettings;
import io.treegame.kafka.TopicVersion;
import io.treegame.kafka.internal.FetchedRecord;
import io.treegame.stream.process.Origin;
import io.treegame.stream.process.ProcessedRecord;
import io.treegame.stream.process.RecordProcessor;
import io.treegame.stream.process.TopicLimits;
import io.treegame.stream.process.WireFormats;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.NotEnoughReplicasException;
import org.apache.kafka.common.errors.NotLeaderOrFollowerException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.TimeoutException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.json.JsonMapper;

/** The clock stands still, so a wait that should not happen never ends, and fails its test. */
@Timeout(30)
class ReplySenderTest {
  private static final String PARTITION = "kafka_replyPartition";
  private static final Duration TICK = Duration.ofMillis(500);

  private final Settings settings =
      new Settings(
          Map.of("reply.topics", "r*", "output.drop.headers", "kafka_correlationId,dropped"));
  private final StreamSettings stream = StreamSettings.from(settings, false, false);
  private final MockClock clock = new MockClock();
  private final SimpleMeterRegistry meters = new SimpleMeterRegistry();
  private final FakeReplyProducer producer = new FakeReplyProducer().withTopic("r", 2);
  private boolean isStopping;
  private final ReplySender replies =
      new ReplySender(
          stream.replyTopics(),
          () -> producer,
          new ReplyReport(meters, clock),
          clock,
          () -> isStopping);
  private final RecordProcessor processor =
      new RecordProcessor(
          stream,
          new TopicLimits(KafkaSettings.from(settings), Map.of(), clock),
          WireFormats.ofCommand(stream, "in").newFormat());
  private final Origin origin =
      new Origin(new TopicPartition("in", 0), new TopicVersion("c", Uuid.ONE_UUID), offset -> 0);

  @BeforeEach
  void start() {
    replies.startProducer();
  }

  @Test
  void aReplyIsTheResultWithTheHeadersThatCallersNeedAndNoneThatAskForAnother() {
    var result =
        ask(
                "r",
                Pipeline.GOOD,
                PARTITION,
                "1",
                "kafka_correlationId",
                "id",
                "own",
                "kept",
                "dropped",
                "",
                "kafka_nest-err",
                "forged")
            .result()
            .record();
    settle();

    assertThat(lastSent().value()).isEqualTo(result.value());
    assertThat(lastSent().partition()).isEqualTo(1);
    assertThat(headers(lastSent()))
        .containsOnlyKeys(
            "own",
            "treegame.source",
            "treegame.input.id",
            "kafka_correlationId",
            "kafka_nest-is-disposed")
        .containsEntry("kafka_correlationId", "id");
    assertThat(headers(result))
        .containsKey("kafka_replyTopic")
        .doesNotContainKey("kafka_nest-is-disposed");
    assertThat(count("sent")).isEqualTo(1);
  }

  @Test
  void onlyARecordThatIsRejectedWholeIsAnError() {
    ask("r", "{\"root\":[1],\"x\":\"\\\"\"}");
    ask("r", "[" + Pipeline.GOOD + ",{\"root\":[1],\"x\":9}]");
    ask("r", null);
    settle();

    var json = new JsonMapper();
    assertThat(json.readTree(headers(producer.sent.get(0)).get("kafka_nest-err")))
        .isEqualTo(json.readTree(producer.sent.get(0).value()).get("error"));
    assertThat(headers(producer.sent.get(1)))
        .containsKey("treegame.rejected")
        .doesNotContainKey("kafka_nest-err");
    assertThat(producer.sent.get(2).value()).isNull();
    assertThat(headers(producer.sent.get(2))).doesNotContainKey("kafka_nest-err");
  }

  @ParameterizedTest
  @CsvSource({
    "00000000,0",
    "00000102,258",
    "37,7",
    "31323334,1234",
    "ffffffff,",
    "2d31,",
    "'',",
    "0001,",
    "39393939393939393939,"
  })
  void aPartitionIsDigitsOrFourBytes(String hex, Integer expected) {
    assertThat(ReplyHeaders.partition(HexFormat.of().parseHex(hex)).stream().boxed())
        .containsExactlyElementsOf(Stream.ofNullable(expected).toList());
  }

  @Test
  void aReplyThatIsNotAllowedNeverReachesTheProducer() {
    ask("other", Pipeline.GOOD);
    ask("r", Pipeline.GOOD, PARTITION, "one");
    replies.awaitHealthy();

    assertThat(count("not_allowed")).isEqualTo(2);
    assertThat(producer.lookups).isZero();
  }

  @Test
  void theFirstReplyToATopicIsAwaitedLikeAnyOther() {
    ask("r", Pipeline.GOOD);
    assertWaits(replies::awaitHealthy, () -> producer.completeNext(null));
    assertThat(count("sent")).isEqualTo(1);
  }

  @Test
  void whatIsMissingOrHiddenHoldsNothingUpAndGetsAMomentToAppear() {
    producer.denied.add("r-hidden");
    ask("r-late", Pipeline.GOOD);
    ask("r-never", Pipeline.GOOD);
    ask("r-hidden", Pipeline.GOOD);
    ask("r", Pipeline.GOOD, PARTITION, "2");
    replies.awaitHealthy();
    producer.withTopic("r-late", 1);
    settleAfter(ReplySender.TIME_TO_APPEAR);

    assertThat(producer.sent).extracting(ProducerRecord::topic).containsExactly("r-late");
    assertThat(count("missing")).isEqualTo(2);
    assertThat(count("failed")).isEqualTo(1);
  }

  @Test
  void madeUpNamesShareLookupsAndABoundedMemory() {
    for (int i = 0; i < 10_000; i++) {
      ask("r" + i, Pipeline.GOOD);
    }
    replies.awaitHealthy();

    assertThat(producer.lookups).isLessThan(100);
    assertThat(10_000 - count("missing"))
        .isLessThan(ReplySender.MAX_DEFERRED_BYTES / Reply.OVERHEAD_BYTES);
    assertThat(producer.sent).isEmpty();
  }

  @Test
  void aReplyOutlastsALeaderElectionButNotALongOutage() {
    producer.withTopic("r", 2, 0, 1);
    ask("r", Pipeline.GOOD, PARTITION, "0");
    ask("r", Pipeline.GOOD, PARTITION, "1");
    replies.awaitHealthy();
    settleAfter(Duration.ofSeconds(20));
    producer.withTopic("r", 2, 1);
    settleAfter(Duration.ofSeconds(1));
    settleAfter(ReplySender.MAX_AGE);

    assertThat(producer.sent).extracting(ProducerRecord::partition).containsExactly(0);
    assertThat(count("failed")).isEqualTo(1);
  }

  @Test
  void aReplyWithoutKeyOrPartitionAvoidsOneWithoutALeader() {
    producer.withTopic("r", 3, 0, 1);
    ask("r", Pipeline.GOOD);
    settle();
    assertThat(lastSent().partition()).isEqualTo(2);
  }

  @Test
  void aSilentPartitionIsAwaitedOnceAndTakesOneReplyAtATimeUntilItRecovers() {
    ask("r", Pipeline.GOOD, PARTITION, "0");
    assertThat(timeToCommit()).isBetween(Destinations.SILENCE, Duration.ofSeconds(4));
    for (int i = 0; i < 5; i++) {
      ask("r", Pipeline.GOOD, PARTITION, "0");
      replies.awaitHealthy();
    }
    assertThat(producer.sent).hasSize(1);

    producer.completeNext(null);
    settleAfter(ReplySender.RETRY_INTERVAL);
    assertThat(producer.sent).hasSize(2);
    settleAfter(ReplySender.RETRY_INTERVAL);
    assertThat(count("sent")).isEqualTo(6);
  }

  @Test
  void aPartitionThatCannotTakeWritesHoldsNothingUpWhileItsNeighbourDoes() {
    ask("r", Pipeline.GOOD, PARTITION, "0");
    lookUp();
    producer.completeNext(new NotEnoughReplicasException("full"));
    replies.awaitHealthy();
    ask("r", Pipeline.GOOD, PARTITION, "1");
    ask("r", Pipeline.GOOD, PARTITION, "0");

    assertWaits(replies::awaitHealthy, () -> producer.completeNext(null));
    assertThat(count("sent")).isEqualTo(1);
    assertThat(count("failed")).isZero();
  }

  @Test
  void aSilentLeaderIsNotHeldAgainstTheNextOne() {
    ask("r", Pipeline.GOOD, PARTITION, "0");
    timeToCommit();
    producer.leader = 2;
    producer.withTopic("r", 2);
    ask("r", Pipeline.GOOD, PARTITION, "0");

    assertWaits(replies::awaitHealthy, () -> producer.completeAll(null));
    assertThat(count("sent")).isEqualTo(2);
  }

  @Test
  void aTopicThatIsNotLookedUpYetHoldsTheCommitAndLosesNothing() {
    producer.answersLookups = false;
    // More than may be deferred, and less than a window.
    for (int i = 0; i < 3_000; i++) {
      ask("r", Pipeline.GOOD);
    }
    passTime(Duration.ofSeconds(40));
    assertWaits(
        replies::awaitHealthy,
        () -> {
          producer.onPoll = () -> producer.completeAll(null);
          producer.resumeLookups();
        });
    assertThat(count("sent")).isEqualTo(3_000);
  }

  @Test
  void aWaitWithoutEndFailsTheCommitAndSoonerOnAStop() {
    producer.answersLookups = false;
    ask("r", Pipeline.GOOD);
    assertThatThrownBy(this::timeToCommit).isInstanceOf(TimeoutException.class);

    isStopping = true;
    long stoppedAt = clock.monotonicTime();
    assertThatThrownBy(this::timeToCommit).isInstanceOf(TimeoutException.class);
    assertThat(Duration.ofNanos(clock.monotonicTime() - stoppedAt))
        .isLessThan(Duration.ofSeconds(7));
    assertThat(count("failed")).isZero();
  }

  @Test
  void aQuotaHoldsTheCommitEvenIfTheProducerTimesOut() {
    producer.unthrottledFor = Duration.ZERO;
    ask("r", Pipeline.GOOD, PARTITION, "0");
    passTime(Duration.ofSeconds(40));
    producer.completeNext(new TimeoutException("expired in the buffer"));

    assertWaits(replies::awaitHealthy, () -> producer.completeNext(null));
    assertThat(count("sent")).isEqualTo(1);
  }

  @Test
  void aPartitionIsHealthyWhileItsBrokerWorksThroughEarlierReplies() {
    for (String partition : List.of("0", "0", "0", "0", "1")) {
      ask("r", Pipeline.GOOD, PARTITION, partition);
    }
    for (int i = 0; i < 4; i++) {
      passTime(Duration.ofMillis(1_500));
      producer.completeNext(null);
    }
    assertWaits(replies::awaitHealthy, () -> producer.completeNext(null));
  }

  @Test
  void aPauseOfTheJobIsNotHeldAgainstABroker() {
    ask("r", Pipeline.GOOD);
    lookUp();
    clock.add(Duration.ofSeconds(5));
    assertWaits(replies::awaitHealthy, () -> producer.completeNext(null));
  }

  @Test
  void aLeaderThatWasOutOfDateGetsOneLookupBeforeItCountsAsUnhealthy() {
    ask("r", Pipeline.GOOD, PARTITION, "0");
    lookUp();
    producer.completeNext(new NotLeaderOrFollowerException());
    assertWaits(
        replies::awaitHealthy, () -> producer.completeNext(new NotLeaderOrFollowerException()));
    assertThat(producer.sent).hasSize(2);
  }

  @Test
  void aFullWindowHoldsTheWorkerOnlyUntilSomeOfItIsAcknowledged() {
    long window = KafkaSettings.REPLY_WINDOW_BYTES / Reply.OVERHEAD_BYTES;
    Runnable askForAWindow =
        () -> LongStream.range(0, window).forEach(any -> ask("r", Pipeline.GOOD));
    assertWaits(
        askForAWindow,
        () -> LongStream.range(0, window / 2).forEach(any -> producer.completeNext(null)));
    assertThat(producer.sent).hasSize((int) window);
  }

  @Test
  void aRefusedReplyIsSentAgainOnlyIfThatCanHelp() {
    for (int i = 0; i < 3; i++) {
      ask("r", Pipeline.GOOD);
    }
    lookUp();
    producer.completeNext(new InvalidRecordException("without key"));
    producer.completeNext(new KafkaException("part of a batch with an invalid record"));
    producer.completeNext(new RecordTooLargeException());
    settle();

    assertThat(producer.sent.subList(3, 5))
        .extracting(ProducerRecord::key)
        .containsExactly("in-0@7".getBytes(UTF_8), null);
    assertThat(count("sent")).isEqualTo(2);
    assertThat(count("failed")).isEqualTo(1);
  }

  @Test
  void aNewProducerTakesOverWhatIsCommittedAndAStopCountsWhatIsLeftOfThat() {
    ask("r-late", Pipeline.GOOD);
    ask("r-never", Pipeline.GOOD);
    replies.awaitHealthy();
    ask("r", Pipeline.GOOD);
    lookUp();
    replies.startProducer();
    producer.withTopic("r-late", 1);
    settleAfter(ReplySender.RETRY_INTERVAL);
    ask("r", Pipeline.GOOD);
    replies.close();

    assertThat(count("sent")).isEqualTo(1);
    assertThat(lastSent().topic()).isEqualTo("r-late");
    assertThat(count("missing")).isEqualTo(1);
    assertThat(count("failed")).isZero();
  }

  /** Lets the clock run while the worker waits. */
  private Duration timeToCommit() {
    long startedAt = clock.monotonicTime();
    producer.onPoll = () -> clock.add(TICK);
    replies.awaitHealthy();
    producer.onPoll = () -> {};
    return Duration.ofNanos(clock.monotonicTime() - startedAt);
  }

  private void passTime(Duration time) {
    for (long tick = 0; tick < time.dividedBy(TICK); tick++) {
      clock.add(TICK);
      replies.poll();
    }
  }

  private ProcessedRecord ask(String topic, String query, String... headers) {
    ByteBuffer value = query == null ? null : ByteBuffer.wrap(query.getBytes(UTF_8));
    var record = new ConsumerRecord<byte[], ByteBuffer>("in", 0, 7, null, value);
    record.headers().add("kafka_replyTopic", topic.getBytes(UTF_8));
    for (int i = 0; i < headers.length; i += 2) {
      record.headers().add(headers[i], headers[i + 1].getBytes(UTF_8));
    }
    FetchedRecord fetched = FetchedRecord.of(record);
    ProcessedRecord processed = processor.process(fetched, origin);
    replies.send(fetched, processed);
    return processed;
  }

  /** One poll asks, and the next one acts on the answer. */
  private void lookUp() {
    replies.poll();
    replies.poll();
  }

  private void settle() {
    lookUp();
    producer.completeAll(null);
    replies.poll();
  }

  private void settleAfter(Duration time) {
    clock.add(time);
    settle();
  }

  private ProducerRecord<byte[], byte[]> lastSent() {
    return producer.sent.get(producer.sent.size() - 1);
  }

  private long count(String result) {
    return (long) meters.get("treegame.replies").tag("result", result).counter().count();
  }

  private static Map<String, String> headers(ProducerRecord<byte[], byte[]> record) {
    Map<String, String> headers = new LinkedHashMap<>();
    record
        .headers()
        .forEach(it -> assertThat(headers.put(it.key(), new String(it.value(), UTF_8))).isNull());
    return headers;
  }
}
