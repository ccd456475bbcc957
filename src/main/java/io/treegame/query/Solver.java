package io.treegame.query;

import io.treegame.game.Player;
import io.treegame.game.Territories;
import io.treegame.game.Tree;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns a draft into its outcome, by one path for every kind of query: check the fields, load the
 * board, play what was played, and read the result. Each thread needs a solver of its own.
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
    Question question = Validator.checkFields(draft, settings);
    QueryId id = QueryId.in(draft);
    Validator.requireFields(draft, id, settings);
    board.load(draft, question);
    Tree tree = board.tree;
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
      x = question.namesX() ? find(draft, Field.X) : tree.bestOpening();
      y = question.namesY() ? find(draft, Field.Y) : tree.bestReply(x);
      if (y == x) {
        throw new InvalidQueryException(
            ErrorCode.Y_EQUALS_X,
            "x and y are both " + board.labelOf(x) + ", but blue must take another node");
      }
      blue = y == Tree.NONE ? 0 : tree.blueScore(x, y);
    }
    return new Answer(
        id,
        tree.size(),
        board.labelOf(x),
        labelOrNull(y),
        blue,
        progress != null || question.rules() == Rules.OPEN,
        progress,
        question.scores() ? board.scores(x) : null,
        draft.kept());
  }

  /** Returns the answer together with its board and the moves that the query names. */
  public SolvedGame solveForDrawing(Draft draft, QuerySettings settings) {
    Answer answer = solve(draft, settings);
    Question question = Validator.checkFields(draft, settings);
    int openings = question.namesY() ? 2 : question.namesX() ? 1 : 0;
    Stream<Label> moves =
        question.isInProgress()
            ? IntStream.range(0, draft.moves.size()).mapToObj(draft.moves::label)
            : Stream.of(answer.x(), answer.y()).limit(openings).map(Objects::requireNonNull);
    return new SolvedGame(answer, board.levelOrder(), moves.toList());
  }

  private void play(Values moves) {
    game.restart();
    for (int move = 0; move < moves.size(); move++) {
      int node = board.find(moves, move);
      try {
        game.play(node);
      } catch (IllegalArgumentException illegal) {
        String reason = node == Tree.NONE ? board.lacks(moves, move) : illegal.getMessage();
        throw new InvalidQueryException(
            ErrorCode.ILLEGAL_MOVE,
            "moves[" + move + "] is " + moves.describe(move) + ", but " + reason);
      }
    }
  }

  private int find(Draft draft, Field opening) {
    Values values = draft.values;
    int index = draft.indexOf(opening);
    int node = board.find(values, index);
    if (node == Tree.NONE) {
      throw new InvalidQueryException(
          opening == Field.X ? ErrorCode.X_NOT_IN_TREE : ErrorCode.Y_NOT_IN_TREE,
          opening.label()
              + " is "
              + values.describe(index)
              + ", but "
              + board.lacks(values, index));
    }
    return node;
  }

  private @Nullable Label labelOrNull(int node) {
    return node == Tree.NONE ? null : board.labelOf(node);
  }
}
