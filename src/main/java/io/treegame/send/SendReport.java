package io.treegame.send;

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

  synchronized void acknowledged(int queriesInRecord) {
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
