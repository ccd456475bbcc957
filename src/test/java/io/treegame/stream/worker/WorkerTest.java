package io.treegame.stream.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.micrometer.core.instrument.MockClock;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.treegame.config.Settings;
import io.treegame.config.StreamSettings;
import io.treegame.e2e.Pipeline;
import io.treegame.e2e.Program;
import io.treegame.kafka.KafkaFailure;
import io.treegame.kafka.KafkaSettings;
import io.treegame.kafka.TopicVersion;
import io.treegame.metrics.QueryMeters;
import io.treegame.stream.commit.CommitListener;
import io.treegame.stream.commit.KnownOffsets;
import io.treegame.stream.commit.TransactionCounts;
import io.treegame.stream.reply.FakeReplyProducer;
import io.treegame.stream.reply.ReplyReport;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.GroupAuthorizationException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.TransactionAbortableException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The rare orders of events, which a real broker does not produce on demand. */
class WorkerTest {
  private final MockKafka kafka = new MockKafka();
  private final MockClock clock = new MockClock();
  private final StopSignal stop = new StopSignal();
  private WorkerStatus status;
  private final List<String> transactions = new ArrayList<>();
  private final FlakyRegistry registry = new FlakyRegistry();
  private final FakeStarts starts = new FakeStarts();
  private Worker worker;

  @BeforeEach
  void start() {
    startWith(new Settings(Map.of()));
  }

  private void startWith(Settings settings) {
    var listener =
        new CommitListener() {
          @Override
          public void onCommitted(TransactionCounts counts) {
            QueryMeters meters = new QueryMeters(new SimpleMeterRegistry(), "");
            meters.add(counts.outcomes());
            transactions.add("committed " + (long) meters.outcome("blue_wins").count());
          }

          @Override
          public void onAborted() {
            transactions.add("aborted");
          }
        };
    var context =
        new WorkerContext(
            StreamSettings.from(settings, false, false),
            KafkaSettings.from(settings),
            registry,
            listener,
            new ReplyReport(new SimpleMeterRegistry(), clock),
            new KnownOffsets(),
            starts,
            () -> kafka.skipsMarkers,
            Map::of,
            stop,
            clock);
    status = new WorkerStatus("worker-0", clock);
    worker = new Worker(context, kafka, status);
    step(WorkerState.RUNNING);
    step(WorkerState.RUNNING);
    step(WorkerState.RUNNING);
    // The tests count what follows the commit of the partition's start.
    transactions.clear();
    kafka.producer().commitCalls = 0;
  }

  @Test
  void aStartIsCommittedAlthoughThereIsNothingToRead() {
    assertCommitted();
  }

  @Test
  void queriesAreFetchedWhileTheMarkersAreCheckedButNoResultIsSent() {
    CompletableFuture<Void> verdict = commitOneAndFetchTwoDuringTheCheck();

    verdict.complete(null);

    Program.await()
        .pollInSameThread()
        .untilAsserted(
            () -> {
              step(WorkerState.RUNNING);
              assertThat(kafka.committedResults()).containsExactly("a", "b", "c");
            });
    assertThat(transactions).containsExactly("committed 1", "committed 2");
  }

  @Test
  void resultsThatWaitForACheckThatFailsAreSentOnlyAfterTheRepair() {
    CompletableFuture<Void> verdict = commitOneAndFetchTwoDuringTheCheck();
    var first = kafka.producer();

    kafka.coordinator.setLeader(true);
    verdict.complete(null);

    Program.await()
        .pollInSameThread()
        .untilAsserted(
            () -> {
              worker.runOnce();
              assertThat(kafka.committedResults()).containsExactly("a", "b", "c");
            });
    assertThat(first.history()).hasSize(1);
    assertThat(first.uncommittedRecords()).isEmpty();
  }

  @Test
  void onceATracerHasBeenSeenNoResultWaitsToBeSent() {
    openTransactionWith("a", "b");
    assertThat(kafka.producer().uncommittedRecords()).hasSize(1);
    for (boolean isTracing : List.of(true, false)) {
      catchUp();
      kafka.isTracing = isTracing;
      openTransactionWith("c", "d");
      assertThat(kafka.producer().uncommittedRecords()).hasSize(2);
    }
  }

  private CompletableFuture<Void> commitOneAndFetchTwoDuringTheCheck() {
    kafka.skipsMarkers = true;
    startWith(new Settings(Map.of()));
    kafka.append("a", Pipeline.GOOD);
    CompletableFuture<Void> verdict = new CompletableFuture<>();
    kafka.beforeCommit.add(() -> kafka.coordinator.onQuestion = verdict::join);
    Program.await()
        .pollInSameThread()
        .until(
            () -> {
              step(WorkerState.RUNNING);
              return !kafka.committedResults().isEmpty();
            });
    for (String key : List.of("b", "c")) {
      kafka.append(key, Pipeline.GOOD);
      catchUp();
    }
    assertThat(kafka.consumer().position(MockKafka.PARTITION)).isEqualTo(3);
    assertThat(kafka.producer().transactionInFlight()).isFalse();
    assertThat(kafka.committedResults()).containsExactly("a");
    return verdict;
  }

  @Test
  void aReplyLeavesBeforeTheCommitWhichWaitsForItsAcknowledgement() {
    var replies = startWithReplies();
    request("a");

    FakeReplyProducer.assertWaits(
        this::catchUp,
        () -> {
          assertThat(kafka.committedResults()).isEmpty();
          replies.completeNext(null);
        });

    assertCommitted("a");
  }

  @Test
  void repliedQueriesWaitForTheCommitIntervalUnlessAnotherQueryJoinsThem() {
    var replies = startWithReplies();
    request("first, which looks the topic up");
    FakeReplyProducer.assertWaits(this::catchUp, () -> replies.completeNext(null));
    transactions.clear();

    request("a");
    step(WorkerState.RUNNING);
    replies.completeNext(null);
    step(WorkerState.RUNNING);
    assertThat(transactions).isEmpty();
    clock.add(Duration.ofMillis(100));
    step(WorkerState.RUNNING);
    assertThat(transactions).containsExactly("committed 1");

    request("b");
    step(WorkerState.RUNNING);
    replies.completeNext(null);
    kafka.append("c", Pipeline.GOOD);
    step(WorkerState.RUNNING);
    assertThat(transactions).containsExactly("committed 1", "committed 2");
  }

  @Test
  void anIdlePartitionIsCommittedAgainWhenTheJobsStampChanges() {
    starts.begunPartitions = 1;
    catchUp();
    assertThat(kafka.version.jobStamp(kafka.committed)).contains(starts.stamp(kafka.version));
    assertThat(transactions).containsExactly("committed 0");
  }

  @Test
  void aLostOffsetIsSoughtForAnyTimeAndCommittedBeforeAnyResult() {
    answer("a");
    loseTheOffset();
    kafka.append("answered by another process", Pipeline.GOOD);
    kafka.append("b", Pipeline.GOOD);
    for (int i = 0; i < 20; i++) {
      catchUp();
    }
    assertThat(status.whyNotLive()).isEmpty();
    assertThat(starts.knowsOfLoss).isTrue();

    starts.answer.complete(Map.of(MockKafka.PARTITION, 2L));
    catchUp();
    assertThat(kafka.committedResults()).containsExactly("a", "b");
    assertThat(transactions).containsExactly("committed 1", "committed 0", "committed 1");
  }

  /** Without a broker, each further send would hold the worker for max.block.ms. */
  @Test
  void nothingMoreIsSentAfterASendHasFailed() {
    var failing = kafka.producer();
    failing.sendFailure = new TimeoutException("no metadata");
    List.of("a", "b", "c").forEach(key -> kafka.append(key, Pipeline.GOOD));
    worker.runOnce();
    assertThat(failing.failedSends).isEqualTo(1);

    failing.sendFailure = null;
    catchUp();
    assertCommitted("a", "b", "c");
  }

  @Test
  void aStartWhoseCommitFailsLetsTheRebalanceEnd() {
    kafka.consumer().revokeInNextPoll();
    catchUp();
    kafka.committed = new OffsetAndMetadata(0);
    kafka.consumer().assignInNextPoll();
    step(WorkerState.RUNNING);
    kafka.producer().sendOffsetsToTransactionException = new CommitFailedException();
    kafka
        .consumer()
        .schedulePollTask(() -> kafka.producer().sendOffsetsToTransactionException = null);
    catchUp();
    assertThat(kafka.version.owns(kafka.committed)).isTrue();
  }

  @Test
  void aLostOffsetThatCannotBeFoundEndsTheWorkerWithNothingWritten() {
    loseTheOffset();
    kafka.append("a", Pipeline.GOOD);
    starts.answer.completeExceptionally(new KafkaFailure("cannot show"));
    assertThatThrownBy(this::catchUp).isInstanceOf(KafkaFailure.class).hasMessage("cannot show");
    assertThat(transactions).isEmpty();
  }

  @Test
  void aRevocationCommitsTheOpenTransaction() {
    openTransactionWith("a", "b");
    kafka.consumer().revokeInNextPoll();
    step(WorkerState.RUNNING);
    assertCommitted("a", "b");
    assertThat(status.partitions()).isEmpty();
  }

  @Test
  void aCommitThatFailsDuringARevocationIsAbortedAndRedone() {
    openTransactionWith("a", "b");
    failNextCommit(new CommitFailedException());
    kafka.consumer().revokeInNextPoll();
    step(WorkerState.ABORTING);
    step(WorkerState.RUNNING);
    assertThat(kafka.producer().abortCalls).isOne();
    assertThat(kafka.committedResults()).isEmpty();

    kafka.consumer().assignInNextPoll();
    catchUp();
    assertCommitted("a", "b");
    assertThat(transactions).containsExactly("aborted", "committed 2");
  }

  @Test
  void recordsFromThePollInWhichACommitFailedAreNotProcessedBeforeTheRewind() {
    openTransactionWith("a");
    failNextCommit(new CommitFailedException());
    kafka.append("b", Pipeline.GOOD);
    kafka.consumer().revokeInNextPoll();
    kafka.consumer().assignInNextPoll();
    step(WorkerState.ABORTING);
    catchUp();
    assertCommitted("a", "b");
  }

  @Test
  void partitionsLostInMidTransactionAreNeverCommitted() {
    openTransactionWith("a");
    kafka.consumer().loseInNextPoll();
    step(WorkerState.ABORTING);
    catchUp();
    assertThat(kafka.producer().commitCalls).isZero();
    assertThat(kafka.producer().abortCalls).isOne();
  }

  @Test
  void aCommitThatTimesOutIsRepeatedAndCountedOnce() {
    openTransactionWith("a");
    failNextCommit(new TimeoutException());
    catchUp();
    assertCommitted("a");
    assertThat(kafka.producer().commitCalls).isEqualTo(2);
    assertThat(transactions).containsExactly("committed 1");
  }

  @Test
  void aCommitThatKeepsTimingOutGetsANewProducerAndNoAbort() {
    openTransactionWith("a");
    kafka.beforeCommit.add(
        () -> {
          clock.addSeconds(61);
          throw new TimeoutException("no answer");
        });
    kafka.lag = 0;
    step(WorkerState.REPLACING_PRODUCER);
    assertThat(status.whyNotReady()).contains("worker-0 is recovering: no answer");
    catchUp();
    assertThat(kafka.producers).hasSize(2).allMatch(producer -> producer.abortCalls == 0);
    assertThat(kafka.producers.get(0).closed()).isTrue();
    assertCommitted("a");
    assertThat(status.whyNotReady()).isEmpty();
  }

  @Test
  void aFencedProducerIsReplacedAndItsWorkRedone() {
    kafka.append("a", Pipeline.GOOD);
    catchUp();
    openTransactionWith("b");
    kafka.producer().fenceProducer();
    kafka.lag = 0;
    step(WorkerState.REPLACING_PRODUCER);
    catchUp();
    assertCommitted("a", "b");
    assertThat(kafka.consumers).hasSize(1);
  }

  @Test
  void anAbortThatFailsGetsANewProducer() {
    openTransactionWith("a");
    failNextCommit(new CommitFailedException());
    kafka.producer().abortTransactionException = new TransactionAbortableException("again");
    kafka.lag = 0;
    step(WorkerState.ABORTING);
    step(WorkerState.REPLACING_PRODUCER);
    catchUp();
    assertCommitted("a");
  }

  @Test
  void anUnknownFailureReplacesBothClients() {
    openTransactionWith("a");
    kafka.consumer().setPollException(new KafkaException("unknown"));
    step(WorkerState.REPLACING_CLIENTS);
    catchUp();
    assertThat(kafka.consumers).hasSize(2);
    assertCommitted("a");
  }

  @Test
  void aFatalErrorWithATransactionOpenCommitsNothing() {
    openTransactionWith("a");
    kafka.consumer().setPollException(new GroupAuthorizationException("not allowed"));
    assertThatThrownBy(worker::run).isInstanceOf(KafkaFailure.class).hasMessageContaining("ACLs");
    assertClosedWithoutACommit();
  }

  @Test
  void aFatalErrorInTheCommitOfARevocationEndsTheWorker() {
    openTransactionWith("a");
    failNextCommit(new GroupAuthorizationException("not allowed"));
    kafka.consumer().revokeInNextPoll();
    assertThatThrownBy(worker::run).isInstanceOf(KafkaFailure.class).hasMessageContaining("ACLs");
    assertThat(kafka.committedResults()).isEmpty();
  }

  /** Unlike a Kafka failure, this leaves the work pending when the consumer revokes on close. */
  @Test
  void aBugWithATransactionOpenCommitsNothing() {
    openTransactionWith("a");
    ArithmeticException bug = new ArithmeticException();
    kafka
        .consumer()
        .schedulePollTask(
            () -> {
              throw bug;
            });
    assertThatThrownBy(worker::run).isSameAs(bug);
    assertClosedWithoutACommit();
  }

  @Test
  void aStopCommitsTheOpenTransaction() {
    openTransactionWith("a");
    stop.raise();
    worker.run();
    assertThat(status.state()).isEqualTo(WorkerState.STOPPED);
    assertCommitted("a");
  }

  @Test
  void aWorkerNeverGoesBackBehindWhatItHasCommitted() {
    answer("a");
    OffsetAndMetadata stale = kafka.committed;
    answer("b");
    openTransactionWith("c");
    failNextCommit(new CommitFailedException());
    kafka.lag = 0;
    step(WorkerState.ABORTING);
    kafka.committed = stale;
    catchUp();
    assertCommitted("a", "b", "c");
  }

  @Test
  void aStaleOffsetAfterACommitInDoubtIsNotGuessedAt() {
    answer("a");
    openTransactionWith("b");
    kafka.beforeCommit.add(
        () -> {
          clock.addSeconds(61);
          throw new TimeoutException();
        });
    kafka.lag = 0;
    step(WorkerState.REPLACING_PRODUCER);
    OffsetAndMetadata real = kafka.committed;
    kafka.committed = null;
    catchUp();
    clock.addSeconds(30);
    step(WorkerState.REPLACING_PRODUCER);
    assertThat(status.whyNotReady())
        .get()
        .asString()
        .contains("is behind 1", "cannot say whether 2");
    kafka.committed = real;
    catchUp();
    assertCommitted("a", "b");
  }

  @Test
  void aFailureBeforeTheCommitLeavesNoDoubtToWaitOut() {
    openTransactionWith("a");
    kafka.producer().sendOffsetsToTransactionException = new TimeoutException();
    kafka.lag = 0;
    step(WorkerState.REPLACING_PRODUCER);
    for (int i = 0; i < 3; i++) {
      step(WorkerState.RUNNING);
    }
    assertCommitted("a");
  }

  @Test
  void aRecreatedTopicIsReadFromItsBeginning() {
    answer("old");
    recreateTopicWith("new1", "new2");
    assertThat(kafka.committedResults()).containsExactly("old", "new1", "new2");
  }

  @Test
  void anOffsetOfTheFirstReleaseIsUsedAndThenTiedToItsTopic() {
    kafka.consumer().revokeInNextPoll();
    catchUp();
    kafka.append("answered", Pipeline.GOOD);
    kafka.committed = new OffsetAndMetadata(1, Optional.of(0), "");
    kafka.consumer().assignInNextPoll();
    catchUp();
    recreateTopicWith("new1", "new2");
    assertCommitted("new1", "new2");
  }

  @Test
  void anOffsetPastTheEndIsFatal() {
    answer("a");
    kafka.log.clear();
    assertThatThrownBy(worker::run)
        .isInstanceOf(KafkaFailure.class)
        .hasMessageContainingAll("treegame-queries-0", "offset 1", "kafka-consumer-groups");
  }

  @Test
  void aPollWithoutNextOffsetsIsCommitted() {
    kafka.dropsNextOffsets = true;
    answer("a");
    assertCommitted("a");
  }

  @Test
  void aRecoveredWorkerIsNotReadyBeforeItCommits() {
    openTransactionWith("a");
    kafka.producer().fenceProducer();
    clock.addSeconds(1);
    step(WorkerState.REPLACING_PRODUCER);
    step(WorkerState.RUNNING);
    step(WorkerState.RUNNING);
    assertThat(status.whyNotReady()).isPresent();
    catchUp();
    assertThat(status.whyNotReady()).isEmpty();
  }

  @Test
  void aWorkerWhoseTransactionsAllAbortBecomesUnready() {
    openTransactionWith("a");
    failNextCommit(new CommitFailedException("the cause"));
    clock.addSeconds(31);
    step(WorkerState.ABORTING);
    assertThat(status.whyNotReady()).contains("worker-0 has made no progress for 30 s: the cause");
  }

  @Test
  void aRegistryOutageHoldsThePartitionAtTheRecordThatNeedsASchema() {
    holdAtSecondOfThree();
    catchUp();
    assertCommitted("a");
    assertThat(registry.failedLookups).isOne();
    assertAllAnsweredAfterTheOutage();
    assertThat(transactions).containsExactly("committed 1", "committed 2");
  }

  @Test
  void aHeldPartitionIsNotAdvancedByAPollWithoutNextOffsets() {
    kafka.dropsNextOffsets = true;
    holdAtSecondOfThree();
    catchUp();
    assertCommitted("a");
    assertAllAnsweredAfterTheOutage();
  }

  @Test
  void theEndOfAnOutageDoesNotResumeAPartitionBeforeItsRewind() {
    failNextCommit(new CommitFailedException());
    holdAtSecondOfThree();
    assertThat(status.state()).isEqualTo(WorkerState.ABORTING);
    assertAllAnsweredAfterTheOutage();
  }

  @Test
  void aHeldPartitionCanBeRevokedAndAssignedAgain() {
    holdAtSecondOfThree();
    kafka.consumer().revokeInNextPoll();
    step(WorkerState.RUNNING);
    assertCommitted("a");
    registry.isDown = false;
    catchUp();
    kafka.consumer().assignInNextPoll();
    assertAllAnsweredAfterTheOutage();
  }

  @Test
  void aStopDuringAnOutageCommitsWhatCameBeforeTheHeldRecord() {
    holdAtSecondOfThree();
    stop.raise();
    worker.run();
    assertCommitted("a");
  }

  private void loseTheOffset() {
    kafka.consumer().revokeInNextPoll();
    catchUp();
    kafka.committed = null;
    starts.answer = new CompletableFuture<>();
    kafka.consumer().assignInNextPoll();
  }

  private void holdAtSecondOfThree() {
    registry.isDown = true;
    kafka.append("a", Pipeline.GOOD);
    kafka.append("b", "\0\0\0\0\1" + Pipeline.GOOD);
    kafka.append("c", Pipeline.GOOD);
    worker.runOnce();
  }

  private void assertAllAnsweredAfterTheOutage() {
    registry.isDown = false;
    catchUp();
    assertCommitted("a", "b", "c");
  }

  private FakeReplyProducer startWithReplies() {
    var replies = new FakeReplyProducer().withTopic("replies", 1);
    kafka.replyProducer = replies;
    startWith(new Settings(Map.of("reply.topics", "replies")));
    return replies;
  }

  private void request(String key) {
    kafka.append(key, Pipeline.GOOD);
    kafka
        .log
        .get(kafka.log.size() - 1)
        .headers()
        .add("kafka_replyTopic", "replies".getBytes(StandardCharsets.UTF_8));
  }

  private void answer(String key) {
    kafka.append(key, Pipeline.GOOD);
    catchUp();
  }

  private void recreateTopicWith(String... keys) {
    kafka.log.clear();
    kafka.version = new TopicVersion("cluster", Uuid.randomUuid());
    for (String key : keys) {
      kafka.append(key, Pipeline.GOOD);
    }
    step(WorkerState.REPLACING_CLIENTS);
    catchUp();
  }

  private void openTransactionWith(String... keys) {
    for (String key : keys) {
      kafka.append(key, Pipeline.GOOD);
    }
    kafka.lag = 1;
    step(WorkerState.RUNNING);
    assertThat(kafka.producer().transactionInFlight()).isTrue();
  }

  private void failNextCommit(RuntimeException failure) {
    kafka.beforeCommit.add(
        () -> {
          throw failure;
        });
  }

  private void step(WorkerState expected) {
    worker.runOnce();
    assertThat(status.state()).isEqualTo(expected);
  }

  private void catchUp() {
    kafka.lag = 0;
    for (int i = 0; i < 10; i++) {
      clock.addSeconds(1);
      step(WorkerState.RUNNING);
    }
  }

  private void assertCommitted(String... keys) {
    assertThat(kafka.committedResults()).containsExactly(keys);
    assertThat(kafka.committed.offset()).isEqualTo(keys.length);
  }

  private void assertClosedWithoutACommit() {
    assertThat(status.state()).isEqualTo(WorkerState.FAILED);
    assertThat(kafka.producer().commitCalls).isZero();
    assertThat(kafka.producer().closed()).isTrue();
    assertThat(kafka.consumer().closed()).isTrue();
  }
}
