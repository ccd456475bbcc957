package io.treegame.registry;

import io.micrometer.core.instrument.Clock;
import io.treegame.format.spi.SchemaId;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The ids for which the registry had no schema, and when it may be asked again.
 *
 * <p>A producer registers its schema before it writes a record, but a replica of the registry may
 * learn of it a moment later. So a record is rejected only if its id is still missing once the
 * replica lag has passed, counted both from when the record was written and from the id's first
 * miss. One such answer counts for all older records, so a backlog is rejected at full speed. But a
 * steady trickle of unknown ids delays the other queries of its partition, by 2 to 5 s at the job's
 * lag of 2 s.
 *
 * <p>Any value that starts with a zero byte looks as if it had a schema id, so there may be as many
 * unknown ids as records. To spare the registry, a process asks for at most 20 missing ids a
 * second. Each id takes two lookups, so records that all have different unknown ids are rejected at
 * under 10 a second.
 */
final class UnknownIds {
  private static final long NANOS_PER_MISS = Duration.ofMillis(50).toNanos();
  private static final int MAX_ENTRIES = 20_000;

  private record Miss(long firstAskedAt, long askedAt, String reason) {}

  private final long replicaLagNanos;
  private final Clock clock;
  private final Map<SchemaId, Miss> oldestFirst = new LinkedHashMap<>();
  private long nextTurn;

  UnknownIds(Duration replicaLag, Clock clock) {
    replicaLagNanos = replicaLag.toNanos();
    this.clock = clock;
    nextTurn = clock.monotonicTime();
  }

  synchronized boolean hasMissed(SchemaId id) {
    return oldestFirst.containsKey(id);
  }

  /** Returns why a record that existed at this time has no schema, or null if that is not sure. */
  synchronized @Nullable String confirmedReason(SchemaId id, long writtenBy) {
    Miss miss = oldestFirst.get(id);
    return miss != null && miss.askedAt() - confirmableAt(miss, writtenBy) >= 0
        ? miss.reason()
        : null;
  }

  /** Returns the earliest time at which a lookup for such a record is allowed, and of use. */
  synchronized long nextLookupAt(SchemaId id, long writtenBy) {
    Miss miss = oldestFirst.get(id);
    return miss == null ? nextTurn : later(nextTurn, confirmableAt(miss, writtenBy));
  }

  synchronized long nextTurn() {
    return nextTurn;
  }

  synchronized void onMiss(SchemaId id, long askedAt, String reason) {
    Miss last = oldestFirst.remove(id);
    oldestFirst.put(id, new Miss(last == null ? askedAt : last.firstAskedAt(), askedAt, reason));
    if (oldestFirst.size() > MAX_ENTRIES) {
      oldestFirst.remove(oldestFirst.keySet().iterator().next());
    }
    nextTurn = later(nextTurn, clock.monotonicTime()) + NANOS_PER_MISS;
  }

  synchronized void onFound(SchemaId id) {
    oldestFirst.remove(id);
  }

  private long confirmableAt(Miss miss, long writtenBy) {
    return later(miss.firstAskedAt(), writtenBy) + replicaLagNanos;
  }

  private static long later(long time, long other) {
    return time - other > 0 ? time : other;
  }
}
