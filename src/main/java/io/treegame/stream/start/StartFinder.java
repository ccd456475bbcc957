package io.treegame.stream.start;

import io.micrometer.core.instrument.Clock;
import io.treegame.config.StreamSettings;
import io.treegame.kafka.AdminOps;
import io.treegame.kafka.JobStamp;
import io.treegame.kafka.KafkaFailure;
import io.treegame.kafka.KafkaSettings;
import io.treegame.kafka.RecordAddress;
import io.treegame.kafka.TopicVersion;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.CoordinatorLoadInProgressException;
import org.apache.kafka.common.errors.UnknownTopicIdException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finds the start of partitions that have no offset, on a thread of its own, so that the workers
 * stay in their group however long it takes.
 *
 * <p>A worker asks only once it owns a partition, and commits the answer before any result. So no
 * other process can add results for that partition meanwhile, and any number may start at once.
 */
public final class StartFinder implements Starts, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(StartFinder.class);

  /** A scan that has not reported for this long is standing still, or has ended. */
  private static final Duration REPORT_LIFE = Duration.ofSeconds(10);

  private record Report(String text, long nanoTime) {}

  private final StreamSettings settings;
  private final KafkaSettings kafka;
  private final Clock clock;
  private final AdminOps admin;
  private final ExecutorService thread =
      Executors.newSingleThreadExecutor(
          task -> {
            Thread daemon = new Thread(task, "start");
            daemon.setDaemon(true);
            return daemon;
          });
  private final Map<TopicVersion, ResultTrail> trails = new HashMap<>();
  private final Set<Map.Entry<TopicPartition, Long>> reported = new HashSet<>();
  private volatile Uuid outputId = Uuid.ZERO_UUID;
  private volatile @Nullable GroupHistory history;
  private volatile @Nullable Report report;

  public StartFinder(StreamSettings settings, KafkaSettings kafka, Clock clock) {
    this.settings = settings;
    this.kafka = kafka;
    this.clock = clock;
    admin = new AdminOps(kafka);
  }

  /**
   * Takes the topics as the process first finds them, before any worker starts.
   *
   * @throws KafkaFailure if the output topic was recreated since the group's last commit
   */
  public void onFirstTopics(
      AdminOps callersAdmin, TopicDescription input, TopicDescription output) {
    StartCheck check = new StartCheck(settings, kafka, callersAdmin, input, output);
    check.requireSameOutput();
    outputId = output.topicId();
    history = check.history();
  }

  /** Takes an input topic that was created while the process ran. None of it is to be skipped. */
  public void onRecreatedInput(TopicVersion version) {
    GroupHistory fresh = new GroupHistory(version, 0, Map.of());
    fresh.onNewJob();
    history = fresh;
  }

  /** Learns from the group's offsets, given all the partitions that this version has. */
  public void observe(
      TopicVersion version,
      Map<TopicPartition, OffsetAndMetadata> committed,
      List<TopicPartition> partitions) {
    historyOf(version).ifPresent(known -> known.observe(committed, partitions));
  }

  /** Says how far the reading of the results has come, while it advances and for a moment after. */
  public Optional<String> progress() {
    return Optional.ofNullable(report)
        .filter(latest -> clock.monotonicTime() - latest.nanoTime < REPORT_LIFE.toNanos())
        .map(latest -> "looking for where the job stands; " + latest.text);
  }

  @Override
  public JobStamp stamp(TopicVersion version) {
    int begun = historyOf(version).map(GroupHistory::begunPartitions).orElse(0);
    return new JobStamp(begun, settings.topics().output(), outputId);
  }

  @Override
  public void onLostOffset(TopicVersion version) {
    historyOf(version).ifPresent(GroupHistory::onLoss);
  }

  @Override
  public Future<Map<TopicPartition, Long>> find(
      TopicVersion version, Set<TopicPartition> partitions) {
    return thread.submit(
        () -> {
          // This is rare, so no connection is kept.
          try (admin) {
            return decide(version, partitions);
          }
        });
  }

  /** Call this after the workers have stopped. */
  @Override
  public void close() {
    thread.shutdownNow();
  }

  private Map<TopicPartition, Long> decide(TopicVersion version, Set<TopicPartition> asked) {
    String topic = settings.topics().input();
    TopicDescription input = admin.describeTopics(List.of(topic)).get(topic);
    GroupHistory known =
        historyOf(version)
            .filter(any -> input != null && input.topicId().equals(version.topicId()))
            .orElseThrow(() -> new UnknownTopicIdException("the input topic has just changed"));
    List<TopicPartition> all = AdminOps.partitions(Objects.requireNonNull(input));
    Map<TopicPartition, Long> starts = new HashMap<>();
    // All lost partitions are decided together. If one cannot be, no process writes for any.
    List<TopicPartition> lost = lostAmong(all, known);
    if (!Collections.disjoint(lost, asked)) {
      try {
        starts.putAll(recover(all, known));
      } catch (ResultTrail.UnreadableException unreadable) {
        throw cannotTell(lost, unreadable);
      }
    }
    starts.keySet().retainAll(asked);
    // A rebalance can make a worker ask again.
    if (reported.addAll(Map.copyOf(starts).entrySet())) {
      warnOfRecovery(starts);
    }
    var committed = admin.committedOffsets(settings.group());
    Map<TopicPartition, Long> unbegun = new HashMap<>();
    for (TopicPartition partition : asked) {
      if (!starts.containsKey(partition)) {
        unbegun.put(partition, firstOffset(partition, committed.get(partition), known));
      }
    }
    if (!unbegun.isEmpty()) {
      LOG.info("new partitions start at {}", addresses(unbegun));
    }
    starts.putAll(unbegun);
    return starts;
  }

  private Map<TopicPartition, Long> recover(List<TopicPartition> all, GroupHistory known) {
    ResultTrail trail = trails.computeIfAbsent(known.version, this::newTrail);
    trail.catchUp();
    if (trail.showsNewJob()) {
      known.onNewJob();
    }
    // Another process may have found the job new meanwhile, and the results may be its first.
    List<TopicPartition> lost = lostAmong(all, known);
    return lost.isEmpty() ? Map.of() : trail.follow(lost);
  }

  private ResultTrail newTrail(TopicVersion version) {
    LOG.info(
        "offsets are missing; reading {} to see whether the job has run before",
        settings.topics().output());
    return new ResultTrail(settings, kafka, admin, version, this::onProgress);
  }

  private List<TopicPartition> lostAmong(List<TopicPartition> all, GroupHistory known) {
    boolean hadOffsets = known.hasSeenOffsets();
    var committed = admin.committedOffsets(settings.group());
    known.observe(committed, all);
    if (hadOffsets && all.stream().noneMatch(committed::containsKey)) {
      known.onLoss();
    }
    return all.stream().filter(it -> !committed.containsKey(it) && known.mayHaveBegun(it)).toList();
  }

  private static long firstOffset(
      TopicPartition partition, @Nullable OffsetAndMetadata offset, GroupHistory known) {
    if (offset == null && !known.mayHaveBegun(partition)) {
      return known.firstOffset(partition);
    }
    if (offset == null || !known.version.disowns(offset)) {
      throw new CoordinatorLoadInProgressException(
          "the group's coordinator has an offset at one moment and none at the next; it may still"
              + " be loading");
    }
    LOG.warn(
        "{}: the committed offset belongs to a topic that was deleted and recreated; reading the"
            + " new topic from its beginning",
        partition);
    return 0;
  }

  private void onProgress(String text) {
    LOG.info("{}", text);
    report = new Report(text, clock.monotonicTime());
  }

  private Optional<GroupHistory> historyOf(TopicVersion version) {
    return Optional.ofNullable(history).filter(known -> known.version.equals(version));
  }

  private void warnOfRecovery(Map<TopicPartition, Long> starts) {
    LOG.warn(
        "group {} has lost its offsets, which Kafka forgets after 7 idle days or when they are"
            + " deleted. Going on after the last result in {}, or from the beginning of a partition"
            + " that has none{}: {}",
        settings.group(),
        settings.topics().output(),
        settings.startFromIsGiven() ? ", so --from is ignored" : "",
        addresses(starts));
  }

  private static List<String> addresses(Map<TopicPartition, Long> offsets) {
    return offsets.entrySet().stream()
        .map(it -> new RecordAddress(it.getKey(), it.getValue()).toString())
        .sorted()
        .toList();
  }

  private KafkaFailure cannotTell(List<TopicPartition> lost, RuntimeException why) {
    return new KafkaFailure(
        ("group %s has no offset for %d partition(s) of %s, and the results in %s cannot show where"
                    + " they stand: %s. Going on could skip queries or answer them twice. Stop"
                    + " every process of the job, choose one of these, and start the job again.")
                .formatted(
                    settings.group(),
                    lost.size(),
                    settings.topics().input(),
                    settings.topics().output(),
                    why.getMessage())
            + new OffsetChoices(kafka, settings.group(), lost).forUnknownPlace());
  }
}
