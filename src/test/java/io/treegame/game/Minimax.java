package io.treegame.game;

import io.treegame.Board;
import java.util.stream.IntStream;

/**
 * A test oracle that plays the game by trying every move. It uses none of the solver's reasoning
 * about subtrees.
 */
record Minimax(Board board) {
  int blueScore(int x, int y) {
    return play(1 << x, 1 << y, true);
  }

  /** Returns blue's final score. The sets of nodes are bit masks. */
  int play(int red, int blue, boolean redToMove) {
    int[] moves = moves(redToMove ? red : blue, red | blue);
    if (moves.length == 0) {
      boolean bothStuck = moves(redToMove ? blue : red, red | blue).length == 0;
      return bothStuck ? Integer.bitCount(blue) : play(red, blue, !redToMove);
    }
    IntStream outcomes =
        IntStream.of(moves)
            .map(v -> redToMove ? play(red | 1 << v, blue, false) : play(red, blue | 1 << v, true));
    return (redToMove ? outcomes.min() : outcomes.max()).orElseThrow();
  }

  /** A player who has no node yet may take any free one. */
  int[] moves(int owned, int coloured) {
    return IntStream.rangeClosed(1, board.n)
        .filter(v -> (coloured >> v & 1) == 0)
        .filter(
            v ->
                owned == 0
                    || IntStream.of(board.neighbours(v)).anyMatch(u -> (owned >> u & 1) == 1))
        .toArray();
  }
}
