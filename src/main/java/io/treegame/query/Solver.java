package io.treegame.query;

import io.treegame.game.Player;
import io.treegame.game.Territories;
import io.treegame.game.Tree;
import io.treegame.query.Validator.Question;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns a draft into its answer, by one path for every kind of query: check the fields, load the
 * board, and ask the tree or the game on it. Each thread needs a solver of its own.
 */
public final class Solver {
  private final Board board;
  private final Territories game;

  public Solver(MemoryLimit memory) {
    board = new Board(memory);
    game = new Territories(board.tree);
  }

  /** Returns the answer, or throws the query's {@link InvalidQueryException}. */
  public Answer solve(Draft draft, QuerySettings settings) {
    QueryId id = QueryId.in(draft);
    Question question = Validator.check(draft, id, settings);
    Tree tree = board.load(draft, question);
    int x;
    int y;
    int blue;
    Answer.Progress progress = null;
    if (question.isInProgress()) {
      play(draft.moves);
      x = game.opening(Player.RED);
      y = game.opening(Player.BLUE);
      blue = game.blueScore();
      progress = new Answer.Progress(game.turn(), labelOrNull(game.bestMove()));
    } else {
      x =
          question.x() == null
              ? tree.bestOpening()
              : board.find(question.x(), "x", ErrorCode.X_NOT_IN_TREE);
      y =
          question.y() == null
              ? tree.bestReply(x)
              : board.find(question.y(), "y", ErrorCode.Y_NOT_IN_TREE);
      if (y == x) {
        String reason =
            "x and y are both " + board.labelOf(x) + ", but blue must take another node";
        throw new InvalidQueryException(ErrorCode.Y_EQUALS_X, reason);
      }
      blue = y == Tree.NONE ? 0 : tree.blueScore(x, y);
    }
    boolean namesWinner = progress != null || question.rules() == Rules.OPEN;
    int[] scores = question.scores() ? board.scores(x) : null;
    return new Answer(
        id,
        tree.size(),
        board.labelOf(x),
        labelOrNull(y),
        blue,
        namesWinner,
        progress,
        scores,
        draft.kept());
  }

  /** Returns the answer together with its board and the moves that the query names. */
  public SolvedGame solveForDrawing(Draft draft, QuerySettings settings) {
    draft.startGameIfUnopened();
    Answer answer = solve(draft, settings);
    Question question = Validator.check(draft, answer.id(), settings);
    int openings = question.y() != null ? 2 : question.x() != null ? 1 : 0;
    Stream<Label> moves =
        question.isInProgress()
            ? IntStream.range(0, draft.moves.size).mapToObj(move -> draft.moves.get(move).label())
            : Stream.of(answer.x(), answer.y()).limit(openings).map(Objects::requireNonNull);
    return new SolvedGame(answer, board.levelOrder(), moves.toList());
  }

  private void play(Values moves) {
    game.restart();
    for (int move = 0; move < moves.size; move++) {
      int node = board.find(moves.get(move));
      try {
        game.play(node);
      } catch (IllegalArgumentException illegal) {
        String reason = node == Tree.NONE ? board.lacks(moves.get(move)) : illegal.getMessage();
        throw new InvalidQueryException(
            ErrorCode.ILLEGAL_MOVE,
            "moves[" + move + "] is " + moves.get(move) + ", but " + reason);
      }
    }
  }

  private @Nullable Label labelOrNull(int node) {
    return node == Tree.NONE ? null : board.labelOf(node);
  }
}
