package io.treegame.dlq;

import io.treegame.dlq.Recovered.Failure;
import io.treegame.dlq.Recovered.Query;
import io.treegame.kafka.KafkaFailure;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Replays one partition's letters in batches, and commits the progress with each batch. */
final class PartitionReplay {
  private static final int BATCH_LETTERS = 500;
  private static final int BATCH_BYTES = 4 << 20;
  private static final Failure TOO_LARGE =
      new Failure(
          "it is over the input topic's max.message.bytes or kafka.producer.max.request.size",
          true);

  private record Entry(StoredRecord letter, Recovered query) {}

  private final TopicPartition partition;
  private final ReplayProgress progress;
  private final @Nullable String filter;
  private final String inputTopic;
  private final ReplayWriter writer;
  private final ReplayReport report;
  private final List<Entry> batch = new ArrayList<>();
  private long batchBytes;

  PartitionReplay(
      TopicPartition partition,
      ReplayProgress progress,
      @Nullable String filter,
      String inputTopic,
      ReplayWriter writer,
      ReplayReport report) {
    this.partition = partition;
    this.progress = progress;
    this.filter = filter;
    this.inputTopic = inputTopic;
    this.writer = writer;
    this.report = report;
  }

  void add(StoredRecord letter, Recovered query) {
    batch.add(new Entry(letter, query));
    batchBytes += letter.memory() + (query instanceof Query found ? found.record().memory() : 0);
    // A stub keeps its whole fetch in memory, so it does not wait for more.
    if (batch.size() >= BATCH_LETTERS || batchBytes >= BATCH_BYTES || !letter.isWhole()) {
      flush(letter.offset() + 1);
    }
  }

  /** Sends what is waiting, and records that the run has come to this offset. */
  void flush(long next) {
    replay(batch, next);
    batch.clear();
    batchBytes = 0;
  }

  private void replay(List<Entry> entries, long next) {
    List<ProducerRecord<byte[], byte[]>> records = new ArrayList<>();
    for (Entry entry : entries) {
      if (entry.query instanceof Query query) {
        records.add(query.record().copyTo(inputTopic));
      }
    }
    BitSet refused = writer.send(records);
    if (!refused.isEmpty() && writer.isAllOrNothing() && records.size() > 1) {
      // The errors of an aborted transaction do not show which record caused it. Halving does.
      int half = entries.size() / 2;
      replay(entries.subList(0, half), entries.get(half).letter.offset());
      replay(entries.subList(half, entries.size()), next);
      return;
    }
    // Failures are reported before the commit, so that a kill cannot hide one.
    int sent = 0;
    for (Entry entry : entries) {
      progress.settle(entry.letter.offset());
      if (entry.query instanceof Failure failure) {
        fail(entry.letter, failure);
      } else if (refused.get(sent++)) {
        fail(entry.letter, TOO_LARGE);
      }
    }
    progress.advance(filter, next);
    writer.commit(Map.of(partition, progress.toOffset()));
    report.replayed(records.size() - refused.cardinality());
  }

  private void fail(StoredRecord letter, Failure failure) {
    boolean kept = failure.isCurable();
    if (kept && !progress.retryLater(letter.offset())) {
      throw new KafkaFailure(
          partition
              + " has too many letters that cannot be replayed yet; fix the cause and run the"
              + " replay again: "
              + failure.reason());
    }
    report.failed(
        letter,
        failure.reason() + (kept ? " (the next replay tries again)" : " (skipped for good)"));
  }
}
