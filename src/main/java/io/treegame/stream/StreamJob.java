package io.treegame.stream;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The Kafka job: waits for the broker, starts the workers, and watches over them until the end. */
public final class StreamJob {
  private static final Logger LOG = LoggerFactory.getLogger(StreamJob.class);
  private static final Duration ROUND = Duration.ofSeconds(1);
  private static final Duration REPORT_INTERVAL = Duration.ofSeconds(10);
  private static final Duration UNTIL_END_PATIENCE = Duration.ofMinutes(1);

  /** A broker that has just started, or just made a topic, may not know of it yet. */
  private static final Duration TOPIC_PATIENCE = Duration.ofSeconds(15);

  private final StreamSettings settings;
  private final Metrics metrics;
  private final Cluster cluster;
  private final Backlog backlog;
  private final Workers workers = new Workers();
  private final StopSignal stop = new StopSignal();

  private boolean topicsWereThere;
  private boolean started;
  private @Nullable Map<TopicPartition, Long> end;
  private long answeredAt = System.nanoTime();
  private @Nullable Long topicMissingSince;
  private boolean waiting;
  private volatile @Nullable String outage = "connecting to the broker";

  public StreamJob(StreamSettings settings, PrometheusMeterRegistry registry) {
    this.settings = settings;
    metrics = new Metrics(registry);
    cluster = new Cluster(settings.kafka());
    backlog = new Backlog(cluster, settings);
    Gauge.builder("treegame.ready", () -> whyNotReady().isEmpty() ? 1 : 0)
        .description("1 while /readyz answers 200")
        .register(registry);
  }

  /**
   * Runs until {@link #stop} or, if so set, the end of the input.
   *
   * @throws KafkaFailure if it cannot go on
   */
  public void run() throws InterruptedException {
    LOG.info(
        "reading {} at {} as group {} with {} worker(s); results to {}, dead letters to {}",
        settings.inputTopic(),
        settings.kafka().bootstrapServers(),
        settings.group(),
        settings.workers(),
        settings.outputTopic(),
        settings.dlqTopic());
    Totals reported = totals();
    try (cluster) {
      do {
        watch();
        Totals now = totals();
        if (started
            && !waiting
            && now.nanoTime() - reported.nanoTime() >= REPORT_INTERVAL.toNanos()) {
          LOG.info("{}", now.since(reported));
          reported = now;
        }
      } while (!stop.await(ROUND));
    } finally {
      stop.raise();
      workers.join();
    }
    workers.throwIfOneDied();
    Totals last = totals();
    LOG.info(
        String.format(
            Locale.ROOT,
            "stopped after %,d queries, %,d rejected",
            last.queries(),
            last.rejected()));
  }

  /** Asks the job to commit what it has, leave the group and return from {@link #run}. */
  public void stop() {
    stop.raise();
  }

  public Totals totals() {
    return metrics.totals();
  }

  public Optional<String> whyNotReady() {
    return Optional.ofNullable(stop.isRaised() ? "stopping" : outage)
        .or(() -> workers.firstProblem(WorkerStatus::whyNotReady));
  }

  public Optional<String> whyNotLive() {
    return workers.firstProblem(WorkerStatus::whyNotLive);
  }

  private void watch() {
    try {
      checkTopics();
      if (!started) {
        cluster.requireEnoughBrokers();
        end = settings.untilEnd() ? backlog.noteEnd() : null;
        workers.start(settings, metrics, stop);
        started = true;
      }
      metrics.showLag(backlog.lag(workers.partitions()));
      if (end != null && backlog.hasReached(end)) {
        LOG.info("reached the end of {}", settings.inputTopic());
        stop.raise();
      }
      brokerAnswered();
    } catch (KafkaException failure) {
      brokerFailed(failure);
    }
  }

  private void checkTopics() {
    for (String topic : settings.topics()) {
      if (!cluster.partitions(topic).isEmpty()) {
        continue;
      }
      if (settings.createTopics() && !started) {
        cluster.create(topic, settings.createPartitions());
        LOG.info("created topic {} with {} partition(s)", topic, settings.createPartitions());
        continue;
      }
      topicMissingSince = topicMissingSince == null ? System.nanoTime() : topicMissingSince;
      if (!topicsWereThere || hasPassed(TOPIC_PATIENCE, topicMissingSince)) {
        throw Cluster.missing(topic);
      }
      throw new UnknownTopicOrPartitionException("it does not know the topic " + topic);
    }
    topicsWereThere = true;
    topicMissingSince = null;
  }

  private void brokerAnswered() {
    if (waiting) {
      LOG.info("the broker answers now");
    }
    answeredAt = System.nanoTime();
    waiting = false;
    outage = null;
  }

  private void brokerFailed(KafkaException failure) {
    Recovery.throwIfFatal(failure);
    cluster.close();
    String reason = Cluster.unreachable(settings.kafka(), failure);
    outage = reason;
    if (settings.untilEnd() && hasPassed(UNTIL_END_PATIENCE, answeredAt)) {
      throw new KafkaFailure("gave up after a minute: " + reason);
    }
    if (!waiting) {
      LOG.warn("waiting: {}", reason);
    }
    waiting = true;
  }

  private static boolean hasPassed(Duration duration, long sinceNanoTime) {
    return System.nanoTime() - sinceNanoTime > duration.toNanos();
  }
}
