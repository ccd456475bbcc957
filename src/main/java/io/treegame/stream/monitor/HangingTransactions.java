package io.treegame.stream.monitor;

import static org.apache.kafka.common.IsolationLevel.READ_COMMITTED;
import static org.apache.kafka.common.IsolationLevel.READ_UNCOMMITTED;

import io.micrometer.core.instrument.Clock;
import io.treegame.config.StreamSettings;
import io.treegame.kafka.AdminOps;
import io.treegame.kafka.MarkerRisk;
import io.treegame.output.UserText;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.ApiException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finds a transaction that is still open on the output because the broker skipped its marker, as
 * {@link io.treegame.kafka.MarkerGuard} describes. A running worker repairs its own, but nobody
 * repairs that of a process that is gone, and it blocks every read_committed consumer.
 */
final class HangingTransactions {
  private static final Logger LOG = LoggerFactory.getLogger(HangingTransactions.class);
  private static final Duration CHECK_INTERVAL = Duration.ofSeconds(5);

  /** A rolling upgrade can bring the fault into a running cluster. */
  private static final Duration VERSION_INTERVAL = Duration.ofMinutes(1);

  /** The broker looks for timed-out transactions every 10 s, and needs a moment to abort them. */
  private static final Duration ABORT_DELAY = Duration.ofSeconds(15);

  private record Blocked(long offset, long since) {}

  private final AdminOps admin;
  private final StreamSettings settings;
  private final long limitNanos;
  private final Clock clock;
  private final Map<TopicPartition, Blocked> blocked = new HashMap<>();
  private volatile MarkerRisk risk = MarkerRisk.NONE;
  private long nextVersionCheckAt;
  private long nextCheckAt;
  private Optional<String> problem = Optional.empty();

  HangingTransactions(
      AdminOps admin, StreamSettings settings, Duration transactionTimeout, Clock clock) {
    this.admin = admin;
    this.settings = settings;
    this.limitNanos = transactionTimeout.plus(ABORT_DELAY).toNanos();
    this.clock = clock;
    nextVersionCheckAt = clock.monotonicTime();
    nextCheckAt = nextVersionCheckAt;
  }

  boolean needsGuard() {
    return risk.needsGuard();
  }

  void checkBrokerVersion() {
    if (risk == MarkerRisk.AFFECTED || clock.monotonicTime() - nextVersionCheckAt < 0) {
      return;
    }
    MarkerRisk before = risk;
    risk = admin.markerRisk(settings.markerCheck());
    nextVersionCheckAt = clock.monotonicTime() + VERSION_INTERVAL.toNanos();
    if (risk == before) {
      return;
    }
    if (risk.needsGuard()) {
      LOG.warn(
          "{}. Set a stable instance.id, so that a restarted process can do so too", risk.reason());
    } else {
      LOG.info(risk.reason());
    }
  }

  /**
   * Returns a message if one of these partitions has been blocked for longer than any transaction
   * lasts.
   */
  Optional<String> check(List<TopicPartition> outputs) {
    long now = clock.monotonicTime();
    if (!risk.needsGuard()) {
      return Optional.empty();
    }
    if (now - nextCheckAt >= 0) {
      nextCheckAt = now + CHECK_INTERVAL.toNanos();
      var written = admin.offsets(outputs, OffsetSpec.latest(), READ_UNCOMMITTED);
      var stable = admin.offsets(outputs, OffsetSpec.latest(), READ_COMMITTED);
      stable.entrySet().removeIf(it -> it.getValue() >= written.getOrDefault(it.getKey(), 0L));
      blocked
          .entrySet()
          .removeIf(it -> it.getValue().offset != stable.getOrDefault(it.getKey(), -1L));
      stable.forEach(
          (partition, offset) -> blocked.putIfAbsent(partition, new Blocked(offset, now)));
      problem =
          blocked.entrySet().stream()
              .filter(it -> now - it.getValue().since > limitNanos)
              .findFirst()
              .map(it -> describe(it.getKey(), it.getValue().offset));
    }
    return problem;
  }

  private String describe(TopicPartition partition, long offset) {
    return "a transaction hangs on "
        + partition
        + " at offset "
        + offset
        + " and blocks its readers, probably because the broker skipped a marker (KAFKA-20734)."
        + " To repair it, start a process with "
        + owner(partition, offset).orElse("the instance.id of the process that wrote it")
        + "; do not abort it by hand. See docs/runbook.md";
  }

  private Optional<String> owner(TopicPartition partition, long offset) {
    try {
      return admin
          .transactionalIdAt(partition, offset)
          .map(Pattern.compile(Pattern.quote(settings.group()) + "-(.+)-(\\d{1,4})")::matcher)
          .filter(Matcher::matches)
          .map(
              id ->
                  "instance.id="
                      + UserText.printable(id.group(1))
                      + " and at least "
                      + (Integer.parseInt(id.group(2)) + 1)
                      + " worker(s)");
    } catch (ApiException notAllowed) {
      return Optional.empty();
    }
  }
}
