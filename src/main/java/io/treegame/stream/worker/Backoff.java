package io.treegame.stream.worker;

import io.micrometer.core.instrument.Clock;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Slows down a worker that keeps failing, so that it floods neither the broker nor the log. The
 * first recovery starts at once. If it fails, or the worker soon fails again, the pause grows from
 * 50 ms to 2 s.
 */
final class Backoff {
  private static final Logger LOG = LoggerFactory.getLogger(Backoff.class);
  private static final long WARNING_INTERVAL_NANOS = Duration.ofSeconds(30).toNanos();
  private static final long MAX_PAUSE_MS = 2_000;

  /** A worker that has run for this long since its last recovery starts again without a pause. */
  private static final long STABLE_NANOS = Duration.ofSeconds(5).toNanos();

  private final Clock clock;
  private final Map<WorkerState, Long> warnedAt = new EnumMap<>(WorkerState.class);
  private long recoveredAt;
  private long pauseMs;

  Backoff(Clock clock) {
    this.clock = clock;
    recoveredAt = clock.monotonicTime();
  }

  /** Notes a failure that takes the worker from one state to another. */
  void onFailure(WorkerState from, WorkerState to, String cause) {
    long now = clock.monotonicTime();
    boolean repeated = from != WorkerState.RUNNING || now - recoveredAt < STABLE_NANOS;
    // An abort is routine, for example after an oversized record, so it needs no pause.
    pauseMs = repeated && to != WorkerState.ABORTING ? Math.min(2 * pauseMs + 50, MAX_PAUSE_MS) : 0;
    Long lastWarning = warnedAt.get(to);
    if (lastWarning == null || now - lastWarning >= WARNING_INTERVAL_NANOS) {
      warnedAt.put(to, now);
      LOG.warn("{}: {}", action(to), cause);
    }
  }

  void onRecovered() {
    recoveredAt = clock.monotonicTime();
  }

  /** Returns how long to wait before the next attempt to recover. */
  Duration pause() {
    return Duration.ofMillis(pauseMs);
  }

  private static String action(WorkerState state) {
    return switch (state) {
      case ABORTING -> "aborting the uncommitted work and redoing it";
      case REPLACING_PRODUCER -> "starting a new producer";
      default -> "starting new clients";
    };
  }
}
