package io.treegame.send;

import io.treegame.kafka.KafkaFailure;
import io.treegame.kafka.TopicWriter;
import io.treegame.query.Source;
import java.util.Locale;
import java.util.function.Consumer;

/** Counts what the broker has acknowledged, and reports what was not sent. It is thread-safe. */
public final class SendReport {
  private final Consumer<String> problems;
  private long queries;
  private long records;
  private long notSent;

  public SendReport(Consumer<String> problems) {
    this.problems = problems;
  }

  /** Returns what counts or reports this record once the broker has answered for it. */
  TopicWriter.SendListener listenerFor(OutgoingRecord record, String topic) {
    // The listener must not refer to the record, or its bytes would stay in memory twice.
    Source source = record.source();
    long line = record.line();
    int count = record.queries();
    return new TopicWriter.SendListener() {
      @Override
      public void acknowledged() {
        countSent(count);
      }

      @Override
      public void tooLarge(Exception cause) {
        String what =
            count == 1 ? "the query" : "the batch of " + count + " queries that starts here";
        notSent(
            source.at(line),
            count,
            what + " is too large for " + topic + ": " + KafkaFailure.describe(cause));
      }
    };
  }

  private synchronized void countSent(int queriesInRecord) {
    queries += queriesInRecord;
    records++;
  }

  synchronized void notSent(String place, int count, String reason) {
    notSent += count;
    problems.accept(place + ": " + reason);
  }

  public synchronized boolean hasFailures() {
    return notSent > 0;
  }

  public synchronized String summary(String topic) {
    return "sent "
        + count(queries, "query", "queries")
        + (records == queries ? "" : " in " + count(records, "batch", "batches"))
        + " to "
        + topic
        + (notSent == 0 ? "" : "; " + count(notSent, "was", "were") + " not sent");
  }

  private static String count(long number, String one, String many) {
    return String.format(Locale.ROOT, "%,d %s", number, number == 1 ? one : many);
  }
}
