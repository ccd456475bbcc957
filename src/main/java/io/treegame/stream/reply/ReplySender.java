package io.treegame.stream.reply;

import io.micrometer.core.instrument.Clock;
import io.treegame.config.ReplyTopics;
import io.treegame.kafka.KafkaFailure;
import io.treegame.kafka.KafkaSettings;
import io.treegame.kafka.internal.FetchedRecord;
import io.treegame.kafka.internal.ReplyProducer;
import io.treegame.stream.process.ProcessedRecord;
import java.time.Duration;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.kafka.common.Cluster;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.jspecify.annotations.Nullable;

/**
 * Sends replies through a producer of their own, outside the transaction.
 *
 * <p>Callers choose where replies go, so one rule protects them from each other: <b>only replies to
 * healthy partitions hold the worker up, or take room in the producer.</b> {@link Destinations}
 * tells which those are. All other replies are {@link WaitingReplies}, which are bounded in size
 * and in age.
 */
public final class ReplySender implements Replies {
  /** A partition that takes longer than this to acknowledge a reply is not healthy. */
  static final Duration PATIENCE = Duration.ofSeconds(2);

  /** Long enough for a leader election or a broker's restart. Few callers wait longer. */
  static final Duration MAX_AGE = Duration.ofSeconds(30);

  static final Duration RETRY_INTERVAL = Duration.ofMillis(250);
  static final long MAX_WAITING_BYTES = 4 << 20;

  /**
   * The worker waits for acknowledgements after this much. The producer's buffer then cannot run
   * out, even if every reply takes a batch of its own.
   */
  static final long WINDOW_BYTES =
      KafkaSettings.REPLY_BUFFER_BYTES / KafkaSettings.REPLY_BATCH_BYTES * Reply.OVERHEAD_BYTES;

  /** The producer does not tell when a partition loses its leader, so a wait looks this often. */
  private static final Duration LEADER_CHECK_INTERVAL = Duration.ofMillis(20);

  private static final String DENIED = "denied; grant Write on it to the producer's user";

  private final ReplyTopics allowed;
  private final Supplier<ReplyProducer> newProducer;
  private final ReplyReport report;
  private final Clock clock;
  private final Destinations destinations = new Destinations();
  private final WaitingReplies waiting = new WaitingReplies();

  /** What the producer's thread has left for the worker's thread to do. */
  private final BlockingQueue<Runnable> events = new LinkedBlockingQueue<>();

  private @Nullable ReplyProducer producer;
  private long bytesSinceWait;
  private long retriedAt;

  public ReplySender(
      ReplyTopics allowed, Supplier<ReplyProducer> newProducer, ReplyReport report, Clock clock) {
    this.allowed = allowed;
    this.newProducer = newProducer;
    this.report = report;
    this.clock = clock;
    retriedAt = clock.monotonicTime();
  }

  @Override
  public void startProducer() {
    closeProducer();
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
      waiting.addFresh(reply);
    }
    bytesSinceWait += reply.bytes;
    if (bytesSinceWait >= WINDOW_BYTES) {
      awaitHealthy();
    }
    return hasLeft;
  }

  @Override
  public void poll() {
    runEvents();
    boolean isRetryDue = hasPassed(RETRY_INTERVAL, retriedAt);
    Set<String> topics = waiting.startLookup(isRetryDue);
    if (!topics.isEmpty()) {
      retriedAt = isRetryDue ? clock.monotonicTime() : retriedAt;
      Objects.requireNonNull(producer, "the producer is not started")
          .lookUp(topics, denied -> events.add(() -> onLookedUp(denied)));
    }
    waiting.dropWhile(reply -> hasPassed(MAX_AGE, reply.createdAt), report::onGivenUp);
  }

  @Override
  public void awaitHealthy() {
    long startedAt = clock.monotonicTime();
    poll();
    while ((waiting.awaitsLookup() || destinations.awaitsHealthy(cluster()))
        && !hasPassed(PATIENCE, startedAt)) {
      awaitEvent();
      poll();
    }
    destinations.onWaitEnded(cluster());
    waiting.onWaitEnded();
    waiting.dropWhile(any -> waiting.bytes() > MAX_WAITING_BYTES, report::onGivenUp);
    bytesSinceWait = 0;
  }

  @Override
  public void close() {
    closeProducer();
    waiting.dropWhile(any -> true, report::onGivenUp);
  }

  /** Returns null if the query asks for no reply, or for one that it may not have. */
  private @Nullable Reply replyTo(FetchedRecord query, ProcessedRecord processed) {
    byte[] name = ReplyHeaders.value(query.headers(), ReplyHeaders.TOPIC);
    if (name == null) {
      return null;
    }
    String topic = ReplyHeaders.text(name);
    byte[] number = ReplyHeaders.value(query.headers(), ReplyHeaders.PARTITION);
    OptionalInt partition = number == null ? OptionalInt.empty() : ReplyHeaders.partition(number);
    String problem;
    if (!allowed.allows(topic)) {
      problem = "reply.topics does not allow it";
    } else if (number != null && partition.isEmpty()) {
      problem = ReplyHeaders.PARTITION + " is not the number of a partition";
    } else {
      Integer chosen = partition.isPresent() ? partition.getAsInt() : null;
      return new Reply(topic, chosen, query, processed, clock.monotonicTime());
    }
    report.onUndelivered(ReplyResult.NOT_ALLOWED, Reply.sourceOf(query), topic, problem);
    return null;
  }

  /** Returns false if the reply's partition is not known to be ready for it. */
  private boolean trySend(Reply reply) {
    Cluster cluster = cluster();
    TopicPartition partition = destinations.choose(reply, cluster);
    if (producer == null || partition == null || !destinations.isReady(partition, cluster)) {
      return false;
    }
    long sentAt = clock.monotonicTime();
    producer.send(
        reply.toRecord(partition.partition()),
        (metadata, failure) -> {
          boolean isSlow = failure instanceof RetriableException || hasPassed(PATIENCE, sentAt);
          events.add(
              () -> {
                destinations.onCompleted(partition, isSlow);
                onCompleted(reply, failure);
              });
        });
    destinations.onSent(partition);
    return true;
  }

  private void onCompleted(Reply reply, @Nullable Exception failure) {
    if (failure == null) {
      report.onSent();
      return;
    }
    reply.onProblem(
        ReplyResult.FAILED,
        failure instanceof TopicAuthorizationException ? DENIED : KafkaFailure.describe(failure));
    // A plain KafkaException is not about this reply: it shared a batch with a refused one, or its
    // producer was closed. An invalid record is most often one without a key, on a compacted topic.
    boolean mayPassNow =
        failure.getClass() == KafkaException.class
            || (failure instanceof InvalidRecordException && reply.addKey());
    if (hasPassed(MAX_AGE, reply.createdAt)
        || !(mayPassNow || failure instanceof RetriableException)) {
      report.onGivenUp(reply);
    } else if (!mayPassNow || !trySend(reply)) {
      waiting.defer(reply);
    }
  }

  private void onLookedUp(Set<String> denied) {
    for (Reply reply : waiting.endLookup()) {
      if (trySend(reply)) {
        continue;
      }
      TopicPartition partition = destinations.choose(reply, cluster());
      if (partition != null) {
        String state = Destinations.hasLeader(partition, cluster()) ? "is slow" : "has no leader";
        reply.onProblem(ReplyResult.FAILED, "partition " + partition.partition() + " " + state);
      } else if (denied.contains(reply.topic)) {
        reply.onProblem(ReplyResult.FAILED, DENIED);
      } else if (cluster().topics().contains(reply.topic)) {
        reply.onProblem(ReplyResult.MISSING, "it has no partition " + reply.partition);
      } else {
        reply.onProblem(ReplyResult.MISSING, "it does not exist");
      }
      // News of a topic that was just created takes a moment to reach every broker.
      if (hasPassed(partition == null ? PATIENCE : MAX_AGE, reply.createdAt)) {
        report.onGivenUp(reply);
      } else {
        waiting.defer(reply);
      }
    }
  }

  private void closeProducer() {
    if (producer != null) {
      producer.close();
      producer = null;
      // An answer that is still here tells nothing without its producer's metadata.
      waiting.endLookup().forEach(waiting::defer);
      runEvents();
    }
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
