package io.treegame.registry;

import io.micrometer.core.instrument.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/**
 * Keeps a stream of unknown ids away from the registry. Any bytes that start with a zero look like
 * a framed value, so there may be as many ids as records.
 *
 * <p>A miss is remembered for a few seconds, and is paid from a budget. While the budget is empty,
 * new ids count as unknown without a lookup. A registry numbers its schemas upwards, so the ids up
 * to a little over the highest known one are likely to be real. They have a budget of their own,
 * which garbage seldom touches.
 */
final class UnknownIds {
  private static final long MEMORY_NANOS = Duration.ofSeconds(3).toNanos();
  private static final long NANOS_PER_MISS = Duration.ofMillis(500).toNanos();
  private static final int BURST = 20;
  private static final int LIKELY_IDS_AHEAD = 100;

  private record Miss(long at, UnknownSchemaException reason) {}

  /** A token bucket, kept as the time at which it will be full again. */
  private final class Budget {
    private long fullAt = clock.monotonicTime();

    boolean isEmpty() {
      return fullAt - clock.monotonicTime() > (BURST - 1) * NANOS_PER_MISS;
    }

    void spend() {
      long now = clock.monotonicTime();
      fullAt = now + Math.max(0, fullAt - now) + NANOS_PER_MISS;
    }
  }

  private final Clock clock;
  private final Budget forLikelyIds;
  private final Budget forOtherIds;

  /** The budgets keep this small. */
  private final Map<Integer, Miss> misses = new HashMap<>();

  private long highestKnown;

  UnknownIds(Clock clock) {
    this.clock = clock;
    forLikelyIds = new Budget();
    forOtherIds = new Budget();
  }

  /** Throws an {@link UnknownSchemaException} if the registry should not be asked for this id. */
  synchronized void requireWorthAsking(int id) {
    Miss miss = misses.get(id);
    if (miss != null && !isOld(miss)) {
      throw miss.reason();
    }
    if (id < 0) {
      throw new UnknownSchemaException(id, "but no schema registry has negative ids");
    }
    if (budgetFor(id).isEmpty()) {
      throw new UnknownSchemaException(
          id,
          "which was not looked up, because too many records have ids that the schema registry"
              + " does not know; if this one is real, replay the record");
    }
  }

  synchronized void onMiss(int id, UnknownSchemaException reason) {
    misses.values().removeIf(this::isOld);
    misses.put(id, new Miss(clock.monotonicTime(), reason));
    budgetFor(id).spend();
  }

  synchronized void onKnown(int id) {
    highestKnown = Math.max(highestKnown, id);
  }

  private Budget budgetFor(int id) {
    return id <= highestKnown + LIKELY_IDS_AHEAD ? forLikelyIds : forOtherIds;
  }

  private boolean isOld(Miss miss) {
    return clock.monotonicTime() - miss.at() > MEMORY_NANOS;
  }
}
