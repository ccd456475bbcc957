package io.treegame.stream.monitor;

import io.micrometer.core.instrument.Clock;
import io.micrometer.core.instrument.MeterRegistry;
import io.treegame.config.Guarantee;
import io.treegame.config.StreamSettings;
import io.treegame.kafka.AdminOps;
import io.treegame.kafka.KafkaFailure;
import io.treegame.kafka.KafkaSettings;
import io.treegame.kafka.TopicVersion;
import io.treegame.stream.start.StartFinder;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Checks the cluster for the job. One thread calls it, about once a second. */
public final class ClusterMonitor implements AutoCloseable {
  /**
   * What one check has found.
   *
   * @param obstacle what keeps the job from working, in whole or in part
   * @param blockedReaders what keeps readers from seeing its results
   * @param finished whether {@code --until-end} has reached the end
   */
  public record Report(
      Optional<String> obstacle,
      Optional<String> blockedReaders,
      Map<TopicPartition, Long> lag,
      boolean finished) {}

  private final StreamSettings settings;
  private final AdminOps admin;
  private final Preflight preflight;
  private final TopicWatch topics;
  private final HangingTransactions hanging;
  private final QuotaWatch quotas;
  private final StartFinder starts;
  private @Nullable String clusterId;
  private @Nullable TopicVersion inputVersion;
  private @Nullable LagMonitor lagMonitor;
  private int inputBrokers = 1;
  private volatile Map<String, Integer> topicSizeLimits = Map.of();

  public ClusterMonitor(
      StreamSettings settings,
      KafkaSettings kafka,
      StartFinder starts,
      MeterRegistry registry,
      Clock clock) {
    this.settings = settings;
    this.starts = starts;
    admin = new AdminOps(kafka);
    preflight = new Preflight(admin, settings, kafka);
    topics = new TopicWatch(settings.topics(), clock);
    hanging = new HangingTransactions(admin, settings, kafka.transactionTimeout(), clock);
    quotas = new QuotaWatch(registry, clock);
  }

  /**
   * Checks the cluster, and measures the lag of these input partitions.
   *
   * @throws KafkaException if the cluster does not answer
   * @throws KafkaFailure if the job cannot go on
   */
  public Report check(Collection<TopicPartition> assigned) {
    quotas.check();
    if (clusterId == null) {
      topicSizeLimits = preflight.run();
      clusterId = admin.clusterId();
    }
    if (settings.guarantee() == Guarantee.EXACTLY_ONCE) {
      hanging.checkBrokerVersion();
    }
    var existing = admin.describeTopics(settings.topics().all());
    Optional<String> obstacle = topics.check(existing);
    TopicDescription input = existing.remove(settings.topics().input());
    TopicDescription output = existing.get(settings.topics().output());
    if (input != null && output != null && inputVersion == null) {
      starts.onFirstTopics(admin, input, output);
      inputVersion = new TopicVersion(clusterId, input.topicId());
    }
    if (input == null || inputVersion == null) {
      return new Report(obstacle, Optional.empty(), Map.of(), false);
    }
    long replicaHosts =
        input.partitions().stream()
            .flatMap(it -> it.replicas().stream())
            .map(Node::id)
            .distinct()
            .count();
    inputBrokers = (int) Math.max(1, Math.min(replicaHosts, input.partitions().size()));
    TopicVersion version = new TopicVersion(clusterId, input.topicId());
    LagMonitor monitor = lagMonitorFor(input, version);
    monitor.readEnds(assigned, Set.copyOf(withLeader(input)));
    // The offsets are read after the ends. In the other order, what arrives between the two calls
    // would count as lag, even for a job that keeps up.
    var committed = admin.committedOffsets(settings.group());
    starts.observe(version, committed, AdminOps.partitions(input));
    committed.values().removeIf(version::disowns);
    var lag = monitor.lag(committed, Set.copyOf(withLeader(input)));
    return new Report(
        obstacle.or(monitor::silentLeader),
        hanging.check(
            existing.values().stream().flatMap(topic -> withLeader(topic).stream()).toList()),
        lag,
        settings.untilEnd() && obstacle.isEmpty() && monitor.hasFinished(committed));
  }

  /** Returns whether a check has got far enough for the workers to start. */
  public boolean hasSeenInput() {
    return lagMonitor != null;
  }

  /** Returns how many brokers can lead partitions of the input topic at the same time. */
  public int inputBrokers() {
    return inputBrokers;
  }

  public boolean outputWasReplaced() {
    return topics.outputWasReplaced();
  }

  /** Any thread may call this. */
  public boolean brokersMaySkipMarkers() {
    return hanging.needsGuard();
  }

  /** Returns the size limit of each topic that the job writes to, where the cluster showed it. */
  public Map<String, Integer> topicSizeLimits() {
    return topicSizeLimits;
  }

  /** Says how a quota has throttled the job in the last minute. Any thread may call this. */
  public Optional<String> throttling() {
    return quotas.throttling();
  }

  /** Returns the message for a check that failed, and makes the next one connect afresh. */
  public String onFailure(KafkaException failure) {
    admin.close();
    return admin.explain(failure);
  }

  @Override
  public void close() {
    admin.close();
  }

  private LagMonitor lagMonitorFor(TopicDescription input, TopicVersion version) {
    if (!version.equals(inputVersion)) {
      inputVersion = version;
      starts.onRecreatedInput(version);
    }
    if (lagMonitor == null || !lagMonitor.version().equals(version)) {
      LagMonitor fresh = new LagMonitor(admin, version);
      if (settings.untilEnd()) {
        fresh.drawFinishLine(AdminOps.partitions(input));
      }
      lagMonitor = fresh;
    }
    return lagMonitor;
  }

  private static List<TopicPartition> withLeader(TopicDescription topic) {
    return AdminOps.partitions(topic, partition -> partition.leader() != null);
  }
}
