package io.treegame.stream.reply;

import io.micrometer.core.instrument.Clock;
import io.treegame.config.ReplyTopics;
import io.treegame.kafka.KafkaFailure;
import io.treegame.kafka.KafkaSettings;
import io.treegame.kafka.internal.FetchedRecord;
import io.treegame.kafka.internal.ReplyProducer;
import io.treegame.stream.process.ProcessedRecord;
import io.treegame.stream.reply.Destinations.Route;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.apache.kafka.common.Cluster;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.InvalidMetadataException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.jspecify.annotations.Nullable;

/**
 * Sends replies through a producer of their own, outside the transaction.
 *
 * <p>Callers choose where replies go, so one rule protects them from each other: <b>a reply holds
 * the worker up until it is acknowledged, or until there is evidence that its partition is not
 * healthy.</b> That evidence is a lookup's answer, or comes from {@link Destinations}. The reply is
 * then deferred among the {@link WaitingReplies}, for a bounded time and in a bounded space.
 *
 * <p>The commit waits for the replies, so a crash loses none to a healthy partition. Deferred
 * replies are only in memory, and a crash or a stop loses them. A reply may be repeated, because a
 * transaction that is aborted has already sent it. This class has no thread: the producer's
 * callbacks leave their work in a queue for the worker.
 */
public final class ReplySender implements Replies {
  /**
   * How long a reply waits for a topic or partition that does not exist. News of one that was just
   * created takes a moment to reach every broker.
   */
  static final Duration TIME_TO_APPEAR = Duration.ofSeconds(2);

  /**
   * When a deferred reply is given up. That is long enough for a leader election or a broker's
   * restart, and few callers wait longer.
   */
  static final Duration MAX_AGE = Duration.ofSeconds(30);

  /** A longer wait fails the worker's transaction, well before the group or a probe gives up. */
  static final Duration MAX_WAIT = Duration.ofSeconds(30);

  static final Duration MAX_WAIT_WHEN_STOPPING = Duration.ofSeconds(5);
  static final Duration RETRY_INTERVAL = Duration.ofMillis(250);
  static final long MAX_DEFERRED_BYTES = 4 << 20;

  /**
   * Each time the worker has made this many bytes of replies, it handles the acknowledgements so
   * far, and waits if too many replies are on their way. One poll can bring thousands of queries.
   */
  private static final long STEP_BYTES = 256 << 10;

  /** The producer does not tell when a partition loses its leader, so a wait looks this often. */
  private static final Duration LEADER_CHECK_INTERVAL = Duration.ofMillis(20);

  private static final String DENIED = "denied; grant Write on it to the producer's user";

  private final ReplyTopics allowed;
  private final Supplier<ReplyProducer> newProducer;
  private final ReplyReport report;
  private final Clock clock;
  private final BooleanSupplier isStopping;
  private final Destinations destinations;
  private final WaitingReplies waiting = new WaitingReplies();

  /** What the producer's thread has left for the worker's thread to do. */
  private final BlockingQueue<Runnable> events = new LinkedBlockingQueue<>();

  private @Nullable ReplyProducer producer;
  private long bytesInStep;
  private long retriedAt;

  /**
   * Counts the calls of {@link #awaitHealthy} that have returned, after each of which the worker
   * may have committed its offsets.
   */
  private long commits;

  public ReplySender(
      ReplyTopics allowed,
      Supplier<ReplyProducer> newProducer,
      ReplyReport report,
      Clock clock,
      BooleanSupplier isStopping) {
    this.allowed = allowed;
    this.newProducer = newProducer;
    this.report = report;
    this.clock = clock;
    this.isStopping = isStopping;
    retriedAt = clock.monotonicTime();
    destinations = new Destinations(retriedAt);
  }

  @Override
  public void startProducer() {
    closeProducer().forEach(waiting::defer);
    producer = newProducer.get();
  }

  @Override
  public boolean send(FetchedRecord query, ProcessedRecord processed) {
    Reply reply = replyTo(query, processed);
    if (reply == null) {
      return false;
    }
    boolean hasLeft = trySend(reply);
    if (!hasLeft) {
      waiting.addAwaited(reply);
    }
    bytesInStep += reply.bytes;
    if (bytesInStep >= STEP_BYTES) {
      bytesInStep = 0;
      awaitAtMost(KafkaSettings.REPLY_WINDOW_BYTES - STEP_BYTES);
    }
    return hasLeft;
  }

  @Override
  public void poll() {
    ReplyProducer current = Objects.requireNonNull(producer, "the producer is not started");
    runEvents();
    destinations.review(current.cluster(), current.unthrottledFor(), clock.monotonicTime());
    waiting.dropDeferredWhile(
        reply ->
            waiting.deferredBytes() > MAX_DEFERRED_BYTES || hasPassed(MAX_AGE, reply.createdAt),
        report::onGivenUp);
    boolean isRetryDue = hasPassed(RETRY_INTERVAL, retriedAt);
    Set<String> topics = waiting.startLookup(isRetryDue);
    if (!topics.isEmpty()) {
      retriedAt = isRetryDue ? clock.monotonicTime() : retriedAt;
      current.lookUp(topics, denied -> events.add(() -> onLookedUp(denied)));
    }
  }

  @Override
  public void awaitHealthy() {
    awaitAtMost(0);
    commits++;
    destinations.rotate();
  }

  @Override
  public void close() {
    closeProducer().forEach(report::onGivenUp);
  }

  /** Waits until the replies that hold the worker up are down to this size. */
  private void awaitAtMost(long bytes) {
    long startedAt = clock.monotonicTime();
    poll();
    while (waiting.awaitedBytes() + destinations.awaitedBytes(cluster()) > bytes) {
      if (hasPassed(isStopping.getAsBoolean() ? MAX_WAIT_WHEN_STOPPING : MAX_WAIT, startedAt)) {
        throw new TimeoutException("the brokers have not taken the replies in time");
      }
      awaitEvent();
      poll();
    }
  }

  /** Returns null if the query asks for no reply, or for one that it may not have. */
  private @Nullable Reply replyTo(FetchedRecord query, ProcessedRecord processed) {
    byte[] name = FetchedRecord.lastValue(query.headers(), ReplyHeaders.TOPIC);
    if (name == null) {
      return null;
    }
    String topic = ReplyHeaders.text(name);
    byte[] number = FetchedRecord.lastValue(query.headers(), ReplyHeaders.PARTITION);
    OptionalInt partition = number == null ? OptionalInt.empty() : ReplyHeaders.partition(number);
    String problem;
    if (!allowed.allows(topic)) {
      problem = allowed.whyNot(topic);
    } else if (number != null && partition.isEmpty()) {
      problem = ReplyHeaders.PARTITION + " is not the number of a partition";
    } else {
      Integer chosen = partition.isPresent() ? partition.getAsInt() : null;
      return new Reply(topic, chosen, query, processed, clock.monotonicTime(), commits);
    }
    report.onUndelivered(ReplyResult.NOT_ALLOWED, Reply.sourceOf(query), topic, problem);
    return null;
  }

  /** Returns false if the reply's partition is not known to be ready for it. */
  private boolean trySend(Reply reply) {
    Cluster cluster = cluster();
    TopicPartition partition = destinations.choose(reply, cluster);
    Route route = partition == null ? null : Destinations.routeTo(partition, cluster);
    if (producer == null || route == null || !destinations.isReady(route)) {
      return false;
    }
    long sentAt = clock.monotonicTime();
    producer.send(
        reply.toRecord(route.partition().partition()),
        (metadata, failure) -> {
          boolean isPrompt = !hasPassed(Destinations.SILENCE, sentAt);
          events.add(() -> onCompleted(reply, route, failure, isPrompt));
        });
    destinations.onSent(route, reply, sentAt);
    return true;
  }

  private void onCompleted(
      Reply reply, Route route, @Nullable Exception failure, boolean isPrompt) {
    destinations.onCompleted(route, reply);
    if (!(failure instanceof TimeoutException)) {
      destinations.onAnswer(route, clock.monotonicTime());
    }
    if (failure != null) {
      onFailed(reply, route, failure);
      return;
    }
    report.onSent();
    // Under a quota, no reply is prompt.
    if (!destinations.isHealthy(route) && (isPrompt || wasJustThrottled())) {
      destinations.onPromptlyTaken(route);
    }
  }

  private void onFailed(Reply reply, Route route, Exception failure) {
    reply.onProblem(
        ReplyResult.FAILED,
        failure instanceof TopicAuthorizationException ? DENIED : KafkaFailure.describe(failure));
    // A plain KafkaException is not about this reply: it shared a batch with a refused one, or its
    // producer was closed. An invalid record is most often one without a key, on a compacted topic.
    if (failure.getClass() == KafkaException.class
        || (failure instanceof InvalidRecordException && reply.addKey())) {
      if (!trySend(reply)) {
        waiting.addAwaited(reply);
      }
    } else if (!(failure instanceof RetriableException)) {
      report.onGivenUp(reply);
    } else if (destinations.isHealthy(route) && mayBeOurFault(reply, failure)) {
      waiting.addAwaited(reply);
    } else {
      destinations.onRefused(route);
      deferUnlessOlder(MAX_AGE, reply);
    }
  }

  /**
   * Returns whether a failure may say nothing about the partition's health. The producer also times
   * out when its own buffer is full or a quota holds it back. And the leader that it knew may have
   * been out of date, which one lookup cures.
   */
  private static boolean mayBeOurFault(Reply reply, Exception failure) {
    return failure instanceof TimeoutException
        || (failure instanceof InvalidMetadataException && reply.useSecondChance());
  }

  private boolean wasJustThrottled() {
    return producer != null && producer.unthrottledFor().compareTo(Destinations.SILENCE) < 0;
  }

  private void onLookedUp(Set<String> denied) {
    for (Reply reply : waiting.endLookup()) {
      if (trySend(reply)) {
        continue;
      }
      TopicPartition partition = destinations.choose(reply, cluster());
      if (partition != null) {
        String state =
            Destinations.routeTo(partition, cluster()) == null
                ? "has no leader"
                : "takes no writes";
        reply.onProblem(ReplyResult.FAILED, "partition " + partition.partition() + " " + state);
      } else if (denied.contains(reply.topic)) {
        reply.onProblem(ReplyResult.FAILED, DENIED);
      } else if (cluster().topics().contains(reply.topic)) {
        reply.onProblem(ReplyResult.MISSING, "it has no partition " + reply.partition);
      } else {
        reply.onProblem(ReplyResult.MISSING, "it does not exist");
      }
      deferUnlessOlder(partition == null ? TIME_TO_APPEAR : MAX_AGE, reply);
    }
  }

  private void deferUnlessOlder(Duration limit, Reply reply) {
    if (hasPassed(limit, reply.createdAt)) {
      report.onGivenUp(reply);
    } else {
      waiting.defer(reply);
    }
  }

  /**
   * Returns the unsent replies whose queries may be committed. The other queries are read again,
   * and get new replies then.
   */
  private List<Reply> closeProducer() {
    // This comes first, because a lookup's answer tells nothing without its producer's metadata.
    List<Reply> unsent = waiting.removeAll();
    if (producer != null) {
      producer.close();
      producer = null;
      runEvents();
      unsent.addAll(waiting.removeAll());
    }
    unsent.removeIf(reply -> reply.commitsBefore == commits);
    return unsent;
  }

  private void runEvents() {
    for (Runnable event = events.poll(); event != null; event = events.poll()) {
      event.run();
    }
  }

  private void awaitEvent() {
    try {
      Runnable event = events.poll(LEADER_CHECK_INTERVAL.toNanos(), TimeUnit.NANOSECONDS);
      if (event != null) {
        event.run();
      }
    } catch (InterruptedException interrupted) {
      throw new InterruptException(interrupted);
    }
  }

  private Cluster cluster() {
    return producer == null ? Cluster.empty() : producer.cluster();
  }

  private boolean hasPassed(Duration duration, long sinceNanoTime) {
    return clock.monotonicTime() - sinceNanoTime >= duration.toNanos();
  }
}
