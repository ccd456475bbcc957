package io.treegame.metrics;

import io.treegame.query.Answer;
import io.treegame.query.ErrorCode;
import io.treegame.query.Outcome;
import io.treegame.query.Rejection;
import java.util.EnumMap;
import java.util.Map;

/** The outcomes of one transaction or one request. Only one thread may use it. */
public final class OutcomeCounts {
  final Map<ErrorCode, Integer> rejections = new EnumMap<>(ErrorCode.class);
  long blueWins;
  long redWins;
  long draws;
  long nodes;

  public void add(Outcome outcome) {
    if (outcome instanceof Answer answer) {
      nodes += answer.n();
      blueWins += answer.blueWins() ? 1 : 0;
      redWins += answer.red() > answer.blue() ? 1 : 0;
      draws += answer.isDraw() ? 1 : 0;
    } else if (outcome instanceof Rejection rejection) {
      rejections.merge(rejection.code(), 1, Integer::sum);
    }
  }
}
