package io.treegame.query;

import io.treegame.game.Player;
import io.treegame.game.Position;
import io.treegame.game.Tree;
import io.treegame.query.outcome.Answer;
import io.treegame.query.outcome.ErrorCode;
import io.treegame.query.outcome.Label;
import io.treegame.query.outcome.Scores;
import io.treegame.query.parsed.Field;
import io.treegame.query.parsed.InvalidQueryException;
import io.treegame.query.parsed.ParsedQuery;
import java.util.List;
import java.util.Objects;

/** Answers the queries that a {@link Tree} cannot: those with open rules, or with moves. */
final class PositionSolver {
  private final ParsedQuery query;
  private final Validation validation;

  PositionSolver(ParsedQuery query, Validation validation) {
    this.query = query;
    this.validation = validation;
  }

  Answer answer() {
    query.memory.requireLabels(query.nodes + query.labels().moves.size());
    Position<Label> start = validation.startPosition();
    Position<Label> position = query.hasMoves() ? afterMoves(start) : afterOpenings(start);
    boolean namesWinner = true;
    return new Answer(
        query.id(),
        position.size(),
        position.opening(Player.RED).orElseThrow(),
        position.opening(Player.BLUE).orElse(null),
        position.score(Player.BLUE),
        namesWinner,
        query.hasMoves()
            ? new Answer.Progress(position.turn().orElse(null), position.bestMove().orElse(null))
            : null,
        query.scores ? scores(position) : null,
        query.kept);
  }

  private Position<Label> afterMoves(Position<Label> start) {
    try {
      return start.playAll(query.labels().moves);
    } catch (IllegalArgumentException illegal) {
      throw new InvalidQueryException(
          ErrorCode.ILLEGAL_MOVE, illegal.getMessage() + hintIfOtherKind(query.labels().moves));
    }
  }

  private Position<Label> afterOpenings(Position<Label> start) {
    Label x = Objects.requireNonNullElseGet(query.labels().x, () -> start.bestMove().orElseThrow());
    Label y = query.labels().y;
    Position<Label> afterX = playOpening(start, Field.X, x);
    if (x.equals(y)) {
      throw Validation.yEqualsX(x);
    }
    return y == null ? afterX : playOpening(afterX, Field.Y, y);
  }

  private Position<Label> playOpening(Position<Label> position, Field field, Label node) {
    try {
      return position.play(node);
    } catch (IllegalArgumentException noSuchNode) {

      throw new InvalidQueryException(
          field == Field.X ? ErrorCode.X_NOT_IN_TREE : ErrorCode.Y_NOT_IN_TREE,
          field.label()
              + " is "
              + node
              + ", but the tree has no such node"
              + hintIfOtherKind(List.of(node)));
    }
  }

  /** 7 and "7" are different labels, which is easy to miss. */
  private String hintIfOtherKind(List<Label> named) {
    boolean hasNumbers = validation.label(0).isNumber();
    return named.stream().allMatch(label -> label.isNumber() == hasNumbers)
        ? ""
        : "; its labels are " + (hasNumbers ? "integers" : "strings");
  }

  private Scores scores(Position<Label> position) {
    // Counting each node twice stands in for the labels, which are in memory beside the scores.
    query.memory.requireScores(2 * query.nodes);
    int[] inLevelOrder = position.replyScores();
    if (query.isOpen()) {
      return new Scores(inLevelOrder);
    }
    int[] byValue = new int[query.nodes];
    for (int node = 0; node < byValue.length; node++) {
      byValue[query.values[node] - 1] = inLevelOrder[node];
    }
    return new Scores(byValue);
  }
}
