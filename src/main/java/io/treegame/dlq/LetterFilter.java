package io.treegame.dlq;

import io.treegame.kafka.AddedHeaders;
import io.treegame.query.Rejection;
import io.treegame.scan.JobTopics;
import io.treegame.scan.StoredRecord;
import io.treegame.scan.TimeWindow;
import io.treegame.stream.process.Rehearsal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Chooses dead letters by their time and their error code. */
public final class LetterFilter {
  private final @Nullable String code;
  private final TimeWindow window;
  private final Rehearsal rehearsal;

  /** A null code stands for every code. */
  public LetterFilter(JobTopics job, @Nullable String code, TimeWindow window) {
    this.code = code;
    this.window = window;
    rehearsal = new Rehearsal(job.settings(), job.kafka());
  }

  TimeWindow window() {
    return window;
  }

  boolean matches(StoredRecord letter) {
    return window.contains(letter.time()) && (code == null || hasCode(letter, code));
  }

  private boolean hasCode(StoredRecord letter, String wanted) {
    if (wanted.equals(letter.header(AddedHeaders.ERROR_CODE))) {
      return true;
    }
    String codes = letter.header(AddedHeaders.ERROR_CODES);
    if (codes != null) {
      return List.of(codes.split(",", 0)).contains(wanted);
    }
    // A batch's letter of release 0.1.0 names only its first code. Its queries tell the others.
    String rejected = letter.header(AddedHeaders.REJECTED);
    return rejected != null
        && !rejected.equals("1")
        && Rejection.among(rehearsal.process(letter.content()).outcomes()).stream()
            .anyMatch(rejection -> rejection.code().label().equals(wanted));
  }
}
