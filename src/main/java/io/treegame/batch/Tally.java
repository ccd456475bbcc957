package io.treegame.batch;

import io.treegame.query.Answer;
import io.treegame.query.ErrorCode;
import io.treegame.query.KeptField;
import io.treegame.query.Outcome;
import io.treegame.query.Rejection;
import io.treegame.query.Source;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What there is to report about a chunk, an input or a whole run. */
final class Tally {
  long queries;
  long rejected;
  long malformed;
  long tooLarge;
  long withMoves;
  long emptyRows;

  /** The kept fields that at least one query had. */
  final Set<String> kept = new HashSet<>();

  @Nullable String firstRejection;

  void count(Outcome outcome, Source source, long line) {
    queries++;
    if (outcome instanceof Rejection rejection) {
      rejected++;
      malformed += rejection.code() == ErrorCode.MALFORMED ? 1 : 0;
      tooLarge += rejection.code() == ErrorCode.TOO_LARGE ? 1 : 0;
      if (firstRejection == null) {
        firstRejection = source.at(line) + ": " + rejection.message();
      }
    } else if (outcome instanceof Answer answer && answer.progress() != null) {
      withMoves++;
    }
    if (!outcome.kept().isEmpty()) {
      for (KeptField field : outcome.kept()) {
        kept.add(field.name());
      }
    }
  }

  void add(Tally later) {
    queries += later.queries;
    rejected += later.rejected;
    malformed += later.malformed;
    tooLarge += later.tooLarge;
    withMoves += later.withMoves;
    emptyRows += later.emptyRows;
    kept.addAll(later.kept);
    firstRejection = firstRejection == null ? later.firstRejection : firstRejection;
  }
}
