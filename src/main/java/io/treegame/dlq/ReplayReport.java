package io.treegame.dlq;

import io.treegame.kafka.AddedHeaders;
import io.treegame.output.UserText;
import io.treegame.scan.StoredRecord;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;

/** Counts what a replay does, and tells the user of each letter that it cannot replay. */
public final class ReplayReport {
  private final Consumer<String> user;
  private long replayed;
  private long failed;
  private long replayedBefore;
  private long foreign;
  private long unsentEdits;
  private long rehearsed;
  private long rejectedAgain;

  public ReplayReport(Consumer<String> user) {
    this.user = user;
  }

  void onReplayed(int letters) {
    replayed += letters;
  }

  /** Counts a letter that a dry run has processed as the job would. */
  void onRehearsed(boolean isRejected) {
    replayed++;
    rehearsed++;
    rejectedAgain += isRejected ? 1 : 0;
  }

  void onReplayedBefore() {
    replayedBefore++;
  }

  void onUnsentEdit() {
    unsentEdits++;
  }

  void onForeign() {
    foreign++;
  }

  /** Takes the letter as {@link #nameOf} gives it. */
  void onFailed(String letter, String reason) {
    failed++;
    user.accept("cannot replay " + letter + ": " + reason);
  }

  static String nameOf(StoredRecord letter) {
    String source = Objects.requireNonNullElse(letter.header(AddedHeaders.SOURCE), "no source");
    return letter.address() + " (from " + UserText.shortened(source, 300) + ")";
  }

  public boolean hasFailures() {
    return failed > 0;
  }

  /** Tells the user the totals, after a verb such as "replayed". */
  public void finish(String verb, String topic) {
    if (foreign > 0) {
      user.accept(format("left %s from other input topics than %s", letters(foreign), topic));
    }
    if (unsentEdits > 0) {
      user.accept(
          format(
              "left %s of the file that the filters exclude, or that an earlier replay has dealt"
                  + " with; see --again",
              letters(unsentEdits)));
    } else if (replayedBefore > 0 && replayed == 0) {
      user.accept(
          format(
              "left %s that an earlier replay has dealt with; see --again",
              letters(replayedBefore)));
    }
    String forecast =
        format(
            "; %,d would be answered now, %,d rejected again",
            rehearsed - rejectedAgain, rejectedAgain);
    user.accept(
        format("%s %s to %s", verb, letters(replayed), topic)
            + (rehearsed > 0 ? forecast : "")
            + (hasFailures() ? format("; %,d cannot be replayed", failed) : ""));
  }

  private static String letters(long count) {
    return format("%,d dead letter%s", count, count == 1 ? "" : "s");
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency of its own.
  private static String format(String pattern, Object... values) {
    return String.format(Locale.ROOT, pattern, values);
  }
}
