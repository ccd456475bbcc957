package io.treegame.game;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.treegame.Board;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PositionTest {
  /**
   * A position as the test plays it: two sets of nodes as bit masks, and whose turn it would be.
   */
  private record State(int red, int blue, boolean redIsNext) {}

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7})
  void agreesWithMinimaxInEveryReachablePositionOfEveryShape(int n) {
    List<Board> boards = Board.everyShape(n);
    assertThat(boards).hasSize(new int[] {1, 1, 2, 5, 14, 42, 132, 429}[n]);
    for (Board board : boards) {
      explore(
          new Minimax(board),
          Position.start(Arrays.asList(board.levelOrder)),
          new State(0, 0, true),
          new HashSet<>());
    }
  }

  @Test
  void aPositionDoesNotChangeWhenItIsPlayedOn() {
    Position<String> start = Position.start(List.of("hall", "den", "yard", "attic"));
    Position<String> game = start.play("den");
    assertThat(game.bestMove()).contains("hall");
    assertThat(game.winner()).isEmpty();
    assertThat(game.replyScores()).containsExactly(2, 0, 1, 1);
    assertThat(start.legalMoves()).containsExactly("attic", "den", "hall", "yard");
  }

  @Test
  void anIllegalMoveIsNamedWithItsIndexAndReason() {
    Position<Integer> game = Position.start(List.of(1, 2, 3, 4, 5)).playAll(List.of(4, 3));
    assertThatThrownBy(() -> game.play(9))
        .hasMessage("moves[2] is 9, but the tree has no such node");
    assertThatThrownBy(() -> game.playAll(List.of(2, 2)))
        .hasMessageContainingAll("moves[3]", "red already");
    assertThatThrownBy(() -> game.play(5)).hasMessageContaining("next to no red node");
  }

  @Test
  void aDuplicateLabelIsFoundAtItsPosition() {
    assertThatThrownBy(() -> Position.start(Arrays.asList("a", null, "b", "a")))
        .isInstanceOfSatisfying(
            IllegalTreeException.class, illegal -> assertThat(illegal.position()).isEqualTo(3));
  }

  private static void explore(
      Minimax minimax, Position<Integer> position, State state, Set<State> seen) {
    if (!seen.add(state)) {
      return;
    }
    int taken = state.red | state.blue;
    boolean nextCanMove = minimax.moves(state.redIsNext ? state.red : state.blue, taken).length > 0;
    boolean redMoves = state.redIsNext == nextCanMove;
    List<Integer> moves =
        IntStream.of(minimax.moves(redMoves ? state.red : state.blue, taken)).boxed().toList();
    int blue = minimax.play(state.red, state.blue, state.redIsNext);
    List<Integer> best = new ArrayList<>();
    for (int move : moves) {
      State next =
          new State(
              state.red | (redMoves ? 1 << move : 0),
              state.blue | (redMoves ? 0 : 1 << move),
              !redMoves);
      if (minimax.play(next.red, next.blue, next.redIsNext) == blue) {
        best.add(move);
      }
      explore(minimax, position.play(move), next, seen);
    }
    Supplier<String> where = () -> minimax.board().root() + " " + state;
    assertEquals(moves, position.legalMoves(), where);
    assertEquals(
        moves.isEmpty() ? null : redMoves ? Player.RED : Player.BLUE,
        position.turn().orElse(null),
        where);
    assertEquals(blue, position.score(Player.BLUE), where);
    assertEquals(!moves.isEmpty(), position.bestMove().filter(best::contains).isPresent(), where);
    if (Integer.bitCount(taken) < 2) {
      assertEquals(best.stream().findFirst(), position.bestMove(), where);
    }
  }
}
