package io.treegame.stream.commit;

import io.treegame.kafka.internal.FetchedRecord;
import io.treegame.metrics.OutcomeCounts;
import io.treegame.query.Outcome;
import io.treegame.query.Rejection;
import io.treegame.stream.process.ProcessedRecord;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.OptionalInt;

/**
 * What one transaction has processed. The counts reach the metrics only if it commits, so work that
 * is redone is not counted twice, and the workers touch the shared meters once for each commit.
 */
public final class TransactionCounts {
  /** Is told that so many input records in a row had this timestamp. */
  public interface TimestampVisitor {
    void visit(long timestamp, int records);
  }

  private final OutcomeCounts outcomeCounts = new OutcomeCounts();
  private final Deque<RejectedRecord> rejectedRecords = new ArrayDeque<>();
  private long records;
  private long tombstones;
  private long inputBytes;
  private long skippedOffsets;

  // Neighbouring records mostly share a timestamp, so the timestamps are run-length encoded.
  private long[] timestamps = new long[64];
  private int[] runLengths = new int[64];
  private int runs;

  void add(FetchedRecord in, ProcessedRecord processed) {
    List<Outcome> outcomes = processed.outcomes();
    for (int i = 0; i < outcomes.size(); i++) {
      outcomeCounts.add(outcomes.get(i));
      if (outcomes.get(i) instanceof Rejection rejection) {
        OptionalInt index = processed.isBatch() ? OptionalInt.of(i) : OptionalInt.empty();
        rejectedRecords.addLast(RejectedRecord.of(in, index, rejection));
        if (rejectedRecords.size() > RejectedRecord.SHOWN && !RejectedRecord.isEachLogged()) {
          rejectedRecords.removeFirst();
        }
      }
    }
    records++;
    tombstones += processed.isTombstone() ? 1 : 0;
    inputBytes += Math.max(0, in.valueSize());
    addTimestamp(in.timestamp());
  }

  void addSkippedOffsets(long count) {
    skippedOffsets += count;
  }

  public OutcomeCounts outcomes() {
    return outcomeCounts;
  }

  /** Returns the last few rejections in order, or all of them if the log has a line for each. */
  public Collection<RejectedRecord> rejectedRecords() {
    return rejectedRecords;
  }

  public long records() {
    return records;
  }

  public long tombstones() {
    return tombstones;
  }

  public long inputBytes() {
    return inputBytes;
  }

  public long skippedOffsets() {
    return skippedOffsets;
  }

  public void forEachTimestamp(TimestampVisitor visitor) {
    for (int run = 0; run < runs; run++) {
      visitor.visit(timestamps[run], runLengths[run]);
    }
  }

  private void addTimestamp(long timestamp) {
    if (runs > 0 && timestamps[runs - 1] == timestamp) {
      runLengths[runs - 1]++;
    } else if (timestamp >= 0) {
      if (runs == timestamps.length) {
        timestamps = Arrays.copyOf(timestamps, 2 * runs);
        runLengths = Arrays.copyOf(runLengths, 2 * runs);
      }
      timestamps[runs] = timestamp;
      runLengths[runs++] = 1;
    }
  }
}
