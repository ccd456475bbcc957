package io.treegame.dlq;

import io.treegame.dlq.Recovered.Failure;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.common.TopicPartition;

/**
 * Sends one partition's letters in batches, and commits with each batch the {@link Receipts} that
 * record them as replayed.
 */
final class PartitionReplay {
  private static final int BATCH_LETTERS = 500;
  private static final int BATCH_BYTES = 4 << 20;
  private static final Failure TOO_LARGE =
      new Failure(
          "it is over the input topic's max.message.bytes or kafka.producer.max.request.size",
          true);

  private final TopicPartition partition;
  private final ReplayProgress progress;
  private final LetterSet replayed;
  private final ReplayWriter writer;
  private final ReplayReport report;
  private final List<Step> batch = new ArrayList<>();
  private long batchBytes;

  /** Takes the letters that have a receipt, and adds to them. */
  PartitionReplay(
      TopicPartition partition,
      ReplayProgress progress,
      LetterSet replayed,
      ReplayWriter writer,
      ReplayReport report) {
    this.partition = partition;
    this.progress = progress;
    this.replayed = replayed;
    this.writer = writer;
    this.report = report;
  }

  /** Takes every letter of the partition, in order. */
  void add(Step step) {
    batch.add(step);
    batchBytes += step.memory();
    if (batch.size() >= BATCH_LETTERS || batchBytes >= BATCH_BYTES) {
      flush(false);
    }
  }

  /**
   * Sends the last batch. It commits even without letters, because Kafka would otherwise expire the
   * offset that holds the {@link ReplayProgress}.
   */
  void finish() {
    flush(true);
  }

  private void flush(boolean mustCommit) {
    replay(batch, mustCommit);
    batch.clear();
    batchBytes = 0;
  }

  private void replay(List<Step> steps, boolean mustCommit) {
    var records = steps.stream().map(Step::record).filter(Objects::nonNull).toList();
    BitSet refused = records.isEmpty() ? new BitSet() : writer.send(records);
    if (!refused.isEmpty() && writer.isAllOrNothing() && records.size() > 1) {
      // The errors of an aborted transaction do not show which record caused it. Halving does.
      int half = steps.size() / 2;
      replay(steps.subList(0, half), false);
      replay(steps.subList(half, steps.size()), mustCommit);
      return;
    }
    List<LetterId> receipts = new ArrayList<>();
    int sent = 0;
    for (Step step : steps) {
      Failure failure = step.record() != null && refused.get(sent++) ? TOO_LARGE : step.failure();
      // Failures are reported before the commit, so that a kill cannot hide one.
      if (failure != null) {
        String next =
            failure.isCurable() ? " (the next replay tries again)" : " (skipped for good)";
        report.onFailed(step.name(), failure.reason() + next);
      }
      boolean isDone =
          step.wasDone() || (failure == null ? step.record() != null : !failure.isCurable());
      LetterId id = step.id();
      if (id != null && isDone && replayed.add(id)) {
        receipts.add(id);
      }
      progress.pass(step.offset(), step.code(), id == null ? isDone : replayed.contains(id));
    }
    if (mustCommit || !records.isEmpty() || !receipts.isEmpty()) {
      writer.commit(receipts, Map.of(partition, progress.toOffset()));
    }
    report.onReplayed(records.size() - refused.cardinality());
  }
}
