package io.treegame.stream.worker;

import io.micrometer.core.instrument.Clock;

/**
 * Gives each record of one partition a time by which it had surely been written. A record is
 * rejected for an unknown schema id only if the registry still lacks that id some time after this,
 * since the schema may have been registered just before the record was sent.
 *
 * <p>A record's own timestamp will not do, because its producer chooses that. But all records
 * before the partition's end exist at the moment when that end is seen. So a whole backlog gets one
 * time, and one lookup of an unknown id counts for all of it.
 */
final class WriteTimes {
  private final Clock clock;
  private long latestEnd;

  // All records before this offset existed at this time.
  private long end;
  private long time;

  WriteTimes(Clock clock) {
    this.clock = clock;
  }

  /** Takes the partition's end, as the broker gave it with the records of a poll. */
  void onPoll(long partitionEnd) {
    latestEnd = partitionEnd;
  }

  /** Returns a time on the monotonic clock. A record that is read again gets the same one. */
  long writtenBy(long offset) {
    if (offset >= end) {
      end = Math.max(latestEnd, offset + 1);
      time = clock.monotonicTime();
    }
    return time;
  }
}
