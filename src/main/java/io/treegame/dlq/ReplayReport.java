package io.treegame.dlq;

import io.treegame.kafka.DeadLetters;
import io.treegame.output.UserText;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;

/** Counts what a replay does, and tells the user of each letter that it cannot replay. */
public final class ReplayReport {
  private final Consumer<String> user;
  private long replayed;
  private long failed;

  public ReplayReport(Consumer<String> user) {
    this.user = user;
  }

  void replayed(int letters) {
    replayed += letters;
  }

  void failed(StoredRecord letter, String reason) {
    failed++;
    String source = Objects.requireNonNullElse(letter.header(DeadLetters.SOURCE), "no source");
    user.accept(
        "cannot replay %s (from %s): %s"
            .formatted(letter.position(), UserText.shortened(source, 300), reason));
  }

  public boolean hasFailures() {
    return failed > 0;
  }

  /** Returns a count such as "3 dead letters to queries; 1 cannot be replayed". */
  public String summary(String topic) {
    return String.format(
            Locale.ROOT, "%,d dead letter%s to %s", replayed, replayed == 1 ? "" : "s", topic)
        + (hasFailures() ? String.format(Locale.ROOT, "; %,d cannot be replayed", failed) : "");
  }
}
