package io.treegame.game;

import io.treegame.Board;
import java.util.stream.IntStream;

/** Plays the rules as written, trying every move. It knows nothing about trees. */
record Minimax(Board board) {
  int blueScore(int x, int y) {
    return play(1 << x, 1 << y, true);
  }

  private int play(int red, int blue, boolean redToMove) {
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

  private int[] moves(int owned, int coloured) {
    return IntStream.rangeClosed(1, board.n)
        .filter(v -> (coloured >> v & 1) == 0)
        .filter(v -> IntStream.of(board.neighbours(v)).anyMatch(u -> (owned >> u & 1) == 1))
        .toArray();
  }
}
