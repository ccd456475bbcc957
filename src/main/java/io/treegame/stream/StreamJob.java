package io.treegame.stream;

import io.micrometer.core.instrument.Clock;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.treegame.config.StreamSettings;
import io.treegame.config.Topics;
import io.treegame.kafka.FailureClassifier;
import io.treegame.kafka.KafkaFailure;
import io.treegame.kafka.KafkaSettings;
import io.treegame.stream.commit.KnownOffsets;
import io.treegame.stream.monitor.ClusterMonitor;
import io.treegame.stream.process.WireFormats;
import io.treegame.stream.reply.ReplyReport;
import io.treegame.stream.start.StartFinder;
import io.treegame.stream.worker.StopSignal;
import io.treegame.stream.worker.WorkerContext;
import io.treegame.stream.worker.WorkerStatus;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The Kafka job: waits for the broker, starts the workers, and watches them until the end.
 *
 * <p>It runs on a thread of its own. The workers share what is in {@link WorkerContext}, and
 * Kafka's consumer group divides the input partitions among the workers of all processes.
 */
public final class StreamJob {
  private static final Logger LOG = LoggerFactory.getLogger(StreamJob.class);
  private static final Duration CHECK_INTERVAL = Duration.ofSeconds(1);
  private static final Duration REPORT_INTERVAL = Duration.ofSeconds(10);
  private static final Duration IDLE_CHECK_INTERVAL = Duration.ofSeconds(5);
  private static final Duration UNTIL_END_OUTAGE_LIMIT = Duration.ofMinutes(1);

  private final StreamSettings settings;
  private final KafkaSettings kafka;
  private final Clock clock;
  private final JobMetrics metrics;
  private final ReplyReport replies;
  private final ClusterMonitor cluster;
  private final StartFinder starts;
  private final WireFormats formats;
  private final WorkerPool workers;
  private final StopSignal stop = new StopSignal();

  /** Why the cluster keeps the job from being ready. */
  private volatile Optional<String> clusterProblem = Optional.of("connecting to the broker");

  private Optional<String> lastWarning = Optional.empty();
  private boolean inOutage;
  private boolean reachedEnd;

  /** When a check last found nothing that keeps the job from working. */
  private long unobstructedAt;

  private long checkedAt;
  private long queriesAtCheck;
  private Set<TopicPartition> partitionsAtCheck = Set.of();

  public StreamJob(
      StreamSettings settings, KafkaSettings kafka, PrometheusMeterRegistry registry, Clock clock) {
    kafka.requireTimeFor(settings.commitInterval());
    this.settings = settings;
    this.kafka = kafka;
    this.clock = clock;
    formats = WireFormats.ofJob(settings, clock);
    metrics = new JobMetrics(registry, clock);
    replies = new ReplyReport(registry, clock);
    starts = new StartFinder(settings, kafka, clock);
    cluster = new ClusterMonitor(settings, kafka, starts, registry, clock);
    var context =
        new WorkerContext(
            settings,
            kafka,
            formats,
            metrics,
            replies,
            new KnownOffsets(),
            starts,
            cluster::brokersMaySkipMarkers,
            cluster::topicSizeLimits,
            new StopSignal(),
            clock);
    workers = new WorkerPool(context, registry, stop::raise);
    unobstructedAt = clock.monotonicTime();
    Gauge.builder("treegame.ready", () -> whyNotReady().isEmpty() ? 1 : 0)
        .description("1 while /readyz answers 200")
        .register(registry);
  }

  /**
   * Runs until {@link #stop} is called or, with {@code --until-end}, until the end of the input.
   *
   * @throws KafkaFailure if the job cannot go on, or is stopped before that end
   */
  public void run() throws InterruptedException {
    Topics topics = settings.topics();
    LOG.info(
        "reading {} at {} as group {} with {} worker(s); results to {}, dead letters to {}",
        topics.input(),
        kafka.bootstrapServers(),
        settings.group(),
        settings.workers(),
        topics.output(),
        topics.dlq());
    JobProgress reported = progress();
    try (cluster) {
      do {
        formats.check();
        if (isCheckDue()) {
          checkCluster();
        }
        if (!inOutage && hasPassed(REPORT_INTERVAL, reported.nanoTime())) {
          JobProgress now = progress();
          now.logSince(reported, LOG);
          reported = now;
        }
      } while (!stop.await(CHECK_INTERVAL));
    } finally {
      stop();
      workers.join();
      starts.close();
    }
    workers.throwIfOneDied();
    progress().logTotals(LOG);
    if (settings.untilEnd() && !reachedEnd) {
      throw new KafkaFailure(
          "stopped before the end of " + topics.input() + "; run the same command again to go on");
    }
  }

  /** Asks the job to commit what it has, leave the group and return from {@link #run}. */
  public void stop() {
    stop.raise();
    workers.stop();
  }

  public JobProgress progress() {
    return metrics.progress(replies.undelivered());
  }

  public LatestRejections latestRejections() {
    return metrics.latestRejections();
  }

  public Optional<String> whyNotReady() {
    if (stop.isRaised()) {
      return Optional.of("stopping");
    }
    return formats
        .whyNotReady()
        .or(() -> clusterProblem)
        .or(this::whyAWorkerIsNotReady)
        .map(reason -> reason + cluster.throttling().map(quota -> "; " + quota).orElse(""));
  }

  /**
   * While {@link StartFinder} reads the output topic to find lost offsets, the workers wait for it.
   * Its progress then says more than the worker's own reason.
   */
  private Optional<String> whyAWorkerIsNotReady() {
    return workers.firstProblem(WorkerStatus::whyNotReady).map(it -> starts.progress().orElse(it));
  }

  public Optional<String> whyNotLive() {
    return workers.firstProblem(WorkerStatus::whyNotLive);
  }

  /** A job that is healthy and has nothing to do checks less often, to spare the brokers. */
  private boolean isCheckDue() {
    JobProgress now = progress();
    boolean idle =
        !settings.untilEnd()
            && whyNotReady().isEmpty()
            && now.hasCaughtUp()
            && now.queries() == queriesAtCheck
            && partitionsAtCheck.equals(Set.copyOf(workers.partitions()));
    return !idle || hasPassed(IDLE_CHECK_INTERVAL, checkedAt);
  }

  private void checkCluster() {
    checkedAt = clock.monotonicTime();
    queriesAtCheck = progress().queries();
    partitionsAtCheck = Set.copyOf(workers.partitions());
    try {
      onReport(cluster.check(partitionsAtCheck));
    } catch (KafkaException failure) {
      FailureClassifier.throwIfFatal(failure);
      metrics.showLag(new Lag(partitionsAtCheck.size(), Map.of()));
      String reason = cluster.onFailure(failure);
      clusterProblem = Optional.of(reason);
      if (!inOutage) {
        LOG.warn("waiting: {}", reason);
      }
      inOutage = true;
    }
    if (cluster.outputWasReplaced()) {
      workers.stop();
    }
    if (settings.untilEnd() && hasPassed(UNTIL_END_OUTAGE_LIMIT, unobstructedAt)) {
      throw new KafkaFailure("gave up after a minute: " + whyNotReady().orElse(""));
    }
  }

  private void onReport(ClusterMonitor.Report report) {
    if (inOutage) {
      LOG.info("the broker answers now");
      inOutage = false;
    }
    if (!workers.isStarted() && cluster.hasSeenInput() && formats.canEncode()) {
      workers.start(cluster.inputBrokers());
    }
    // Workers also stand still while the schema registry is down, or while StartFinder reads the
    // output topic. Both log their own messages, so they are not reported as a stall too.
    boolean registryAnswers = formats.whyNotReady().isEmpty();
    Optional<String> stall =
        workers
            .firstProblem(WorkerStatus::whyStalled)
            .filter(any -> registryAnswers && starts.progress().isEmpty());
    if (report.obstacle().isEmpty() && stall.isEmpty() && registryAnswers) {
      unobstructedAt = clock.monotonicTime();
    }
    Optional<String> problem = report.obstacle().or(report::blockedReaders);
    // A topic that was just created is briefly unknown or leaderless, so a problem is logged only
    // if two checks in a row find it.
    if (problem.equals(clusterProblem)) {
      warnOnce(problem.or(() -> stall));
    }
    clusterProblem = problem;
    metrics.showLag(new Lag(partitionsAtCheck.size(), report.lag()));
    workers.warnOfIdleOnes();
    if (report.finished()) {
      if (report.blockedReaders().isPresent()) {
        throw new KafkaFailure(report.blockedReaders().get());
      }
      reachedEnd = true;
      LOG.info("reached the end of {}", settings.topics().input());
      stop();
    }
  }

  private void warnOnce(Optional<String> problem) {
    if (!problem.equals(lastWarning)) {
      problem.ifPresent(reason -> LOG.warn("not ready: {}", reason));
    }
    lastWarning = problem;
  }

  private boolean hasPassed(Duration duration, long sinceNanoTime) {
    return clock.monotonicTime() - sinceNanoTime > duration.toNanos();
  }
}
