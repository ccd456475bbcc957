package io.treegame.audit;

import io.treegame.kafka.RecordAddress;
import io.treegame.kafka.TopicVersion;
import io.treegame.scan.JobTopics;
import io.treegame.scan.Range;
import io.treegame.scan.ResultIndex;
import io.treegame.scan.StoredRecord;
import io.treegame.scan.TopicScan;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.TopicPartition;

/** A job's offsets and results at one moment, which give each input record its status. */
final class Ledger {
  /** Is shown the results of this input topic. It may see one more than once. */
  interface ResultListener {
    void onResult(RecordAddress source, StoredRecord result, TopicScan scan);
  }

  private final JobTopics job;
  private final TopicVersion version;
  private final ResultListener listener;
  private final Map<Integer, Long> committed = new HashMap<>();
  private final Map<TopicPartition, Long> outputEnds;
  private final Set<String> explainedDoubts = new HashSet<>();
  private ResultIndex index;
  private boolean hasReadAll;

  /**
   * Reads the offsets and the results.
   *
   * @param resultsSince the time from which the results of interest are expected. The earlier ones
   *     are read only if one of those is not found.
   */
  Ledger(JobTopics job, TopicDescription input, long resultsSince, ResultListener listener) {
    this.job = job;
    this.listener = listener;
    version = job.versionOf(input);
    TopicDescription output = job.admin().describeTopic(job.names().output());
    // The committed offsets are read before the ends of the output. The result of every record
    // below those offsets then lies before those ends, even while the job is running.
    job.admin()
        .committedOffsets(job.settings().group())
        .forEach(
            (partition, offset) -> {
              if (partition.topic().equals(input.name()) && !version.disowns(offset)) {
                committed.put(partition.partition(), offset.offset());
              }
            });
    outputEnds = job.writtenEnds(output);
    index =
        read(
            resultsSince > 0 ? job.admin().offsetsAt(outputEnds.keySet(), resultsSince) : Map.of());
  }

  /** Tells the user of results that cannot be checked, since one of them could be a repeat. */
  void tellOfNamelessResults() {
    if (index.nameless() > 0) {
      job.user()
          .accept(
              String.format(
                  Locale.ROOT,
                  "%,d result(s) in %s name no source, so a repeat among them cannot be seen",
                  index.nameless(),
                  job.names().output()));
    }
  }

  /** Returns the offset from which a partition's records are waiting, if the group has one. */
  OptionalLong committed(int partition) {
    Long offset = committed.get(partition);
    return offset == null ? OptionalLong.empty() : OptionalLong.of(offset);
  }

  Status statusOf(int partition, long offset, long time) {
    Long next = committed.get(partition);
    if (index.hasSeveralResults(partition, offset)) {
      return Status.REPEATED;
    }
    if (next != null && offset >= next) {
      return Status.WAITING;
    }
    if (index.hasResult(partition, offset)) {
      return Status.ANSWERED;
    }
    if (!hasReadAll) {
      // The result may lie before the part that was read, if the clock of the query's producer was
      // ahead. So read the whole output before calling it missing.
      index = read(Map.of());
      return statusOf(partition, offset, time);
    }
    Optional<String> doubt = index.doubt(partition, offset, time);
    if (doubt.isPresent()) {
      if (explainedDoubts.add(doubt.get())) {
        job.user()
            .accept("some queries are unknown: in " + job.names().output() + ", " + doubt.get());
      }
      return Status.UNKNOWN;
    }
    // If the group has no offset, the job would resume after the last answered record, so the
    // records from there on are still waiting.
    return next == null && offset >= index.afterLastAnswered(partition)
        ? Status.WAITING
        : Status.MISSING;
  }

  private ResultIndex read(Map<TopicPartition, Long> starts) {
    ResultIndex fresh = new ResultIndex(job.names().input(), version);
    hasReadAll = starts.values().stream().allMatch(start -> start == 0);
    try (TopicScan scan = job.newScan()) {
      scan.read(
          Range.between(starts, outputEnds),
          new TopicScan.Visitor() {
            @Override
            public void onRecord(StoredRecord result) {
              RecordAddress source = fresh.add(result);
              if (source != null) {
                listener.onResult(source, result, scan);
              }
            }

            @Override
            public void onGap(int partition, long offset, long time) {
              fresh.onGap(partition, offset, time);
            }
          });
    }
    return fresh;
  }
}
