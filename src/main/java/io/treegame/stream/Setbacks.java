package io.treegame.stream;

import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Paces a worker that keeps failing: it backs off, and it does not flood the log. */
final class Setbacks {
  private static final Logger LOG = LoggerFactory.getLogger(Setbacks.class);
  private static final long QUIET_NANOS = Duration.ofSeconds(30).toNanos();
  private static final long CALM_NANOS = Duration.ofSeconds(5).toNanos();
  private static final long MAX_PAUSE_MS = 2_000;

  private final StopSignal stop;
  private final Map<Recovery, Long> loggedAt = new EnumMap<>(Recovery.class);
  private long recoveredAt = System.nanoTime();
  private long pauseMs;
  private boolean recovering;

  Setbacks(StopSignal stop) {
    this.stop = stop;
  }

  void note(Throwable failure, Recovery recovery, WorkerStatus status) {
    long now = System.nanoTime();
    String cause = KafkaFailure.describe(failure);
    if (recovery != Recovery.ABORT) {
      boolean again = recovering || now - recoveredAt < CALM_NANOS;
      pauseMs = again ? Math.min(2 * pauseMs + 50, MAX_PAUSE_MS) : 0;
      status.setTrouble(cause);
    } else {
      pauseMs = 0;
    }
    if (now - loggedAt.getOrDefault(recovery, now - QUIET_NANOS) >= QUIET_NANOS) {
      loggedAt.put(recovery, now);
      String action =
          switch (recovery) {
            case ABORT -> "aborting the transaction and redoing it";
            case NEW_PRODUCER -> "starting a new producer";
            case NEW_CLIENTS -> "starting new clients";
          };
      LOG.warn("{}: {}", action, cause);
    }
  }

  /** Waits before a recovery. */
  void backOff() {
    recovering = true;
    stop.await(Duration.ofMillis(pauseMs));
  }

  boolean isRecovering() {
    return recovering;
  }

  void recovered(WorkerStatus status) {
    recovering = false;
    recoveredAt = System.nanoTime();
    status.setTrouble(null);
  }
}
