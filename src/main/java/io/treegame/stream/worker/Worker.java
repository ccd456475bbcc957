package io.treegame.stream.worker;

import io.micrometer.core.instrument.Clock;
import io.treegame.config.StreamSettings;
import io.treegame.kafka.ClientFactory;
import io.treegame.kafka.FailureClassifier;
import io.treegame.kafka.KafkaFailure;
import io.treegame.kafka.MarkerGuard;
import io.treegame.kafka.Recovery;
import io.treegame.kafka.internal.FetchedRecord;
import io.treegame.kafka.internal.Poll;
import io.treegame.stream.commit.AtLeastOnceCommitter;
import io.treegame.stream.commit.CommitPolicy;
import io.treegame.stream.commit.Committer;
import io.treegame.stream.commit.PendingWork;
import io.treegame.stream.commit.TransactionalCommitter;
import io.treegame.stream.commit.TrialSends;
import io.treegame.stream.process.FailedSend;
import io.treegame.stream.process.Origin;
import io.treegame.stream.process.ProcessedRecord;
import io.treegame.stream.process.RecordProcessor;
import io.treegame.stream.process.SchemaUnavailableException;
import io.treegame.stream.process.TopicLimits;
import io.treegame.stream.reply.Replies;
import io.treegame.stream.reply.ReplySender;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One thread's loop: poll, process, send, commit. {@link WorkerState} shows its states.
 *
 * <p>Three invariants give each query exactly one result:
 *
 * <ol>
 *   <li>Results are committed only together with the offsets of their queries. So the worker
 *       commits only while it is RUNNING, and only where the pending offsets cover every record
 *       that was sent.
 *   <li>A failure discards the pending work, and the worker seeks back to the committed offsets
 *       before it is RUNNING again.
 *   <li>No pending work outlives a partition's assignment. It is committed when partitions are
 *       revoked, and discarded when they are lost.
 * </ol>
 *
 * <p>Every failure takes the same path. For example, a fenced producer's commit throws {@code
 * ProducerFencedException}. {@link #onFailure} discards the pending work and moves to the state
 * that the failure calls for, here REPLACING_PRODUCER. The next {@link #runOnce} starts a new
 * producer, seeks back, and returns to RUNNING.
 *
 * <p>A record takes this way: {@link InputConsumer} polls it, {@link RecordProcessor} solves it and
 * builds its output, and {@link PendingWork} sends that output and commits it with the offset.
 */
public final class Worker implements Runnable {
  private static final Logger LOG = LoggerFactory.getLogger(Worker.class);

  /**
   * How long after a poll the worker waits for the schema registry. After that, a partition whose
   * record lacks its schema is paused. That lets the others go on, but its records must be fetched
   * again.
   */
  private static final Duration SCHEMA_PATIENCE = Duration.ofMillis(250);

  private final String instanceId;
  private final Clock clock;
  private final StopSignal stop;
  private final WorkerStatus status;
  private final Committer committer;
  private final Replies replies;
  private final PendingWork work;
  private final InputConsumer input;
  private final TopicLimits limits;
  private final RecordProcessor processor;
  private final Backoff backoff;
  private final RepeatedFailures repeatedFailures;

  /** Whether partitions were resumed whose start offsets may still have to be committed. */
  private boolean hasUncommittedStarts;

  public Worker(WorkerContext context, ClientFactory clients, WorkerStatus status) {
    StreamSettings settings = context.settings();
    clock = context.clock();
    this.stop = context.stop();
    this.status = status;
    instanceId = settings.instanceId();
    input = new InputConsumer(clients, context);
    limits = new TopicLimits(context.kafka(), context.topicSizeLimits().get(), clock);
    committer =
        switch (settings.guarantee()) {
          case EXACTLY_ONCE ->
              new TransactionalCommitter(
                  clients,
                  new MarkerGuard(clients::newCoordinator, context.brokersMaySkipMarkers()),
                  clock,
                  stop::isRaised);
          case AT_LEAST_ONCE ->
              new AtLeastOnceCommitter(clients, input::commitSync, clock, stop::isRaised);
        };
    replies =
        settings.replyTopics().isEmpty()
            ? Replies.OFF
            : new ReplySender(
                settings.replyTopics(),
                clients::newReplyProducer,
                context.replyReport(),
                clock,
                stop::isRaised);
    work =
        new PendingWork(
            committer,
            committer instanceof AtLeastOnceCommitter plain ? new TrialSends(plain, limits) : null,
            replies,
            settings.commitIntervalIsFixed()
                ? CommitPolicy.fixed(settings.commitInterval())
                : CommitPolicy.adaptive(
                    settings.commitInterval(), context.kafka().transactionTimeout()),
            context.listener(),
            context.knownOffsets(),
            clock);
    processor = new RecordProcessor(settings, limits, context.formats().newFormat());
    backoff = new Backoff(clock);
    repeatedFailures = new RepeatedFailures(context);
  }

  /** Runs until the stop signal, or throws the fatal error. */
  @Override
  public void run() {
    try {
      while (!status.state().isFinal()) {
        runOnce();
      }
    } finally {
      // Closing the consumer revokes its partitions. After a fatal error the pending work may hold
      // results without their offsets, so the state must keep the listener from committing it.
      if (status.state() != WorkerState.STOPPED) {
        status.moveTo(WorkerState.FAILED);
      }
      try (replies) {
        closeClients();
      }
    }
  }

  /** Takes one step in the current state. */
  void runOnce() {
    status.heartbeat();
    if (stop.isRaised()) {
      commitAndStop();
      return;
    }
    try {
      switch (status.state()) {
        case RUNNING -> pollAndProcess();
        case STARTING, REPLACING_CLIENTS -> resumeAfter(this::startClients);
        case ABORTING -> resumeAfter(committer::abort, input.positions()::rewind);
        case REPLACING_PRODUCER -> resumeAfter(this::startProducers, input.positions()::rewind);
        case STOPPED, FAILED -> {}
      }
    } catch (KafkaException | IllegalStateException failure) {
      // The clients throw IllegalStateException when an earlier failure has left them unusable.
      onFailure(failure);
    }
  }

  private void pollAndProcess() {
    // The check of the last transaction's markers (see MarkerGuard) runs while the next records are
    // fetched and solved. If it has failed, this throws, so that an idle worker repairs its markers
    // too.
    committer.tryConfirmLastEnd();
    InputPositions positions = input.positions();
    positions.restamp(work);
    hasUncommittedStarts |= positions.resumePaused(work);
    positions.releaseHeld();
    try {
      long polledAt = clock.monotonicTime();
      var records = input.poll(work.pollTimeout());
      long pollNanos = clock.monotonicTime() - polledAt;
      if (canUsePoll()) {
        process(records, pollNanos, positions);
      }
      replies.poll();
    } catch (OffsetOutOfRangeException outOfRange) {
      if (canUsePoll()) {
        positions.onOutOfRange(outOfRange, work);
      }
    }
  }

  /**
   * Returns whether the worker may process what the poll brought. If not, those records are read
   * again after the recovery.
   */
  private boolean canUsePoll() {
    if (status.state() == WorkerState.RUNNING && input.positions().topicWasRecreated()) {
      LOG.warn("the input topic was deleted and recreated; reading the new one from its beginning");
      commit();
      // A new consumer has none of the old topic's positions, leader epochs or prefetched records.
      status.moveTo(WorkerState.REPLACING_CLIENTS);
    }
    // The state also changes if the rebalance listener meets a failure.
    return status.state() == WorkerState.RUNNING;
  }

  private void process(Poll records, long pollNanos, InputPositions positions) {
    // A partition's start offset is committed before any result, so that results never exist
    // without an offset. This comes after the poll, because only a poll ends a rebalance, during
    // which commits fail.
    if (hasUncommittedStarts) {
      hasUncommittedStarts = false;
      commitUnlessRebalancing();
    }
    Map<TopicPartition, OffsetAndMetadata> nextOffsets = positions.nextOffsets(records);
    long patientUntil = clock.monotonicTime() + SCHEMA_PATIENCE.toNanos();
    for (var next : nextOffsets.entrySet()) {
      TopicPartition partition = next.getKey();
      if (!processPartition(partition, records.records(partition), next.getValue(), patientUntil)) {
        return;
      }
    }
    if (work.decideAfterPoll(pollNanos, positions::hasCaughtUp)) {
      commitUnlessRebalancing();
    } else if (work.isEmpty() && status.isInGroup() && positions.isAtEnd()) {
      onProgress();
    }
  }

  /** Returns false if the worker is to stop, and has left records unprocessed. */
  private boolean processPartition(
      TopicPartition partition,
      List<FetchedRecord> records,
      OffsetAndMetadata next,
      long patientUntil) {
    InputPositions positions = input.positions();
    Origin origin = positions.originOf(partition, next.offset());
    for (FetchedRecord record : records) {
      try {
        add(record, origin, patientUntil);
      } catch (SchemaUnavailableException pending) {
        // Nothing was sent for this record. It is read again when the lookup has ended.
        work.advance(partition, positions.holdAt(partition, record, pending));
        processor.lookAhead(records);
        return true;
      }
      if (work.isFull()) {
        work.advance(partition, positions.advance(partition, InputPositions.after(record)));
        commitUnlessRebalancing();
        if (stop.isRaised()) {
          return false;
        }
      }
    }
    work.advance(partition, positions.advance(partition, next));
    return true;
  }

  private void add(FetchedRecord record, Origin origin, long patientUntil) {
    Supplier<ProcessedRecord> process = () -> processor.process(record, origin);
    try {
      work.add(record, process);
    } catch (SchemaUnavailableException pending) {
      if (!pending.await(Duration.ofNanos(patientUntil - clock.monotonicTime()))) {
        throw pending;
      }
      work.add(record, process);
    }
  }

  /**
   * Commits, or keeps the work for later if a rebalance is under way. Only a commit without
   * transactions is refused for that reason, and discarding the work there would repeat the results
   * that it has sent.
   */
  private void commitUnlessRebalancing() {
    try {
      commit();
    } catch (RebalanceInProgressException notNow) {
      work.postponeCommit();
    }
  }

  private void commit() {
    if (status.state() == WorkerState.RUNNING && !work.isEmpty()) {
      work.commit(input.groupMetadata());
      status.heartbeat();
      if (!input.positions().isStuck()) {
        onProgress();
      }
    }
  }

  private void onProgress() {
    status.onProgress();
    repeatedFailures.onProgress();
  }

  private void commitAndStop() {
    try {
      if (status.state() == WorkerState.RUNNING) {
        input.positions().restamp(work);
      }
      commit();
    } catch (KafkaException | IllegalStateException failure) {
      // Nothing is lost: the partitions' next owner answers these queries.
      work.discard();
    }
    status.moveTo(WorkerState.STOPPED);
    try {
      committer.settle();
    } catch (KafkaException failure) {
      LOG.warn(
          "stopping, although {}. If readers of the output stall, start a process with"
              + " instance.id={}",
          KafkaFailure.describe(failure),
          instanceId);
    }
  }

  /**
   * Discards the pending work, and moves to the state that recovers from the failure. A fatal one
   * is thrown on. If that happens in the rebalance listener, the poll throws it, and it comes here
   * again.
   */
  private void onFailure(RuntimeException failure) {
    WorkerState from = status.state();
    OptionalLong transactionAge = work.ageNanos();
    Optional<FailedSend> avoidable = work.discard().filter(limits::learn);
    WorkerState to =
        from.after(avoidable.isPresent() ? Recovery.ABORT : FailureClassifier.classify(failure));
    status.moveTo(to);
    String cause;
    if (avoidable.isPresent()) {
      cause = KafkaFailure.describe(avoidable.get().cause());
    } else {
      FailureClassifier.throwIfFatal(failure);
      cause = repeatedFailures.explainOrGiveUp(failure, transactionAge);
    }
    backoff.onFailure(from, to, cause);
    status.onFailure(cause);
  }

  private void resumeAfter(Runnable... steps) {
    stop.await(backoff.pause());
    for (Runnable step : steps) {
      step.run();
    }
    backoff.onRecovered();
    status.moveTo(WorkerState.RUNNING);
  }

  /** The producer starts first, so that the worker never holds a partition without one. */
  private void startClients() {
    closeClients();
    startProducers();
    input.open(new RebalanceListener());
  }

  /** Both are replaced together, because both may have lost all the brokers that they know. */
  private void startProducers() {
    committer.startProducer();
    replies.startProducer();
  }

  private void closeClients() {
    try (input) {
      committer.close();
    }
    status.onLeftGroup();
  }

  /** The consumer calls this on the worker's thread, from inside {@code poll} and {@code close}. */
  private final class RebalanceListener implements ConsumerRebalanceListener {
    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> added) {
      status.onAssigned(added);
      input.positions().onAssigned(added);
    }

    /** The next owner waits for this method, and then starts at the offsets that it commits. */
    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> revoked) {
      try {
        commit();
      } catch (KafkaException | IllegalStateException failure) {
        onFailure(failure);
      }
      status.onRevoked(revoked);
      input.positions().onRemoved(revoked);
    }

    /** Another worker may own the partitions already, so it is too late to commit. */
    @Override
    public void onPartitionsLost(Collection<TopicPartition> lost) {
      status.onLeftGroup();
      input.positions().onRemoved(lost);
      if (status.state() == WorkerState.RUNNING && !work.isEmpty()) {
        onFailure(new CommitFailedException("the group gave this worker's partitions away"));
      }
    }
  }
}
