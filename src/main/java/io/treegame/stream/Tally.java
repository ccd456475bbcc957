package io.treegame.stream;

import io.treegame.query.ErrorCode;
import io.treegame.query.Result;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;

/** What one transaction has done, in plain fields: the shared meters are touched once a commit. */
final class Tally {
  final Map<ErrorCode, Integer> rejections = new EnumMap<>(ErrorCode.class);
  long blueWins;
  long redWins;
  long tombstones;
  long nodes;
  long inputBytes;
  long skippedOffsets;

  // The input records' timestamps. Neighbours mostly share one, so they are kept as runs.
  long[] timestamps = new long[64];
  int[] runLengths = new int[64];
  int runs;

  void add(Result result, int bytes, long timestamp) {
    ErrorCode error = result.error();
    if (error != null) {
      rejections.merge(error, 1, Integer::sum);
    } else {
      nodes += result.tree().size();
      blueWins += result.blueWins() ? 1 : 0;
      redWins += result.blueWins() ? 0 : 1;
    }
    inputBytes += bytes;
    addTimestamp(timestamp);
  }

  void addTombstone(long timestamp) {
    tombstones++;
    addTimestamp(timestamp);
  }

  void clear() {
    rejections.clear();
    blueWins = redWins = tombstones = nodes = inputBytes = skippedOffsets = 0;
    runs = 0;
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
