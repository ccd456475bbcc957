package io.treegame.dlq;

import io.treegame.dlq.Recovered.Failure;
import io.treegame.dlq.Recovered.Query;
import io.treegame.kafka.AddedHeaders;
import io.treegame.kafka.RecordAddress;
import io.treegame.scan.JobTopics;
import io.treegame.scan.Range;
import io.treegame.scan.ResultIndex;
import io.treegame.scan.StoredRecord;
import io.treegame.scan.TimeWindow;
import io.treegame.scan.TopicScan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.kafka.clients.admin.TopicDescription;
import org.jspecify.annotations.Nullable;

/** Finds the query behind a dead letter: in the letter, or at its source if it was omitted. */
final class QueryFinder implements AutoCloseable {
  private static final Failure GONE =
      new Failure("its value was omitted, and its source no longer exists", false);
  private static final Failure OVER_HEAP =
      new Failure("it is too large for this heap; raise -Xmx in JAVA_OPTS", true);

  private final JobTopics job;
  private final TopicDescription input;
  private final String inputTag;
  private final TopicScan scan;
  private @Nullable List<Range> ranges;

  QueryFinder(JobTopics job, TopicDescription input) {
    this.job = job;
    this.input = input;
    inputTag = job.versionOf(input).tag();
    scan = job.newScan();
  }

  /** Takes a letter that has been loaded, and whose source is not in another topic. */
  Recovered find(StoredRecord letter) {
    RecordAddress source = letter.source();
    if (!letter.isWhole()) {
      return OVER_HEAP;
    }
    if (source == null || letter.header(AddedHeaders.ERROR_CODE) == null) {
      return new Failure("it has no error code or no source, so it is not a dead letter", false);
    }
    return letter.header(AddedHeaders.OMITTED_BYTES) == null
        ? Query.in(letter)
        : atSource(letter, source);
  }

  @Override
  public void close() {
    scan.close();
  }

  private Recovered atSource(StoredRecord letter, RecordAddress source) {
    if (ranges == null) {
      // These ends are later than those of the letters, and so lie after every source.
      ranges = job.committed(job.admin().describeTopic(input.name()), TimeWindow.ALL);
    }
    List<StoredRecord> found = new ArrayList<>();
    scan.read(Range.only(source, ranges), query -> found.add(scan.load(query)));
    if (found.isEmpty()) {
      return GONE;
    }
    StoredRecord query = found.get(0);
    if (!isSourceOf(letter, query)) {
      return new Failure(
          "its value was omitted, and the record at its source is not that value; was the topic"
              + " recreated?",
          false);
    }
    return query.isWhole() ? Query.in(query) : OVER_HEAP;
  }

  private boolean isSourceOf(StoredRecord letter, StoredRecord query) {
    String tag = letter.header(AddedHeaders.INPUT_ID);
    if (tag != null) {
      return tag.equals(inputTag);
    }
    // A letter of release 0.1.0 does not name the input topic's id, so the record must match it in
    // size, time and key. One that was too large may also have lost its key.
    return String.valueOf(query.valueSize()).equals(letter.header(AddedHeaders.OMITTED_BYTES))
        && query.time() <= letter.time() + ResultIndex.CLOCK_SKEW
        && (letter.key() == null || !query.isWhole() || Arrays.equals(letter.key(), query.key()));
  }
}
