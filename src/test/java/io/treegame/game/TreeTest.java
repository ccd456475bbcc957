package io.treegame.game;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.treegame.Board;
import io.treegame.game.IllegalTreeException.Defect;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TreeTest {
  @Test
  void theClassicExampleIsAWinForBlue() {
    Tree tree = Tree.of(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11);
    assertThat(tree.blueWins(3)).isTrue();
    assertThat(tree.bestReply(3)).isEqualTo(1);
    assertThat(tree.blueScore(3, 1)).isEqualTo(8);
    assertThat(tree.bestOpening()).isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource({"1,1", "3,5", "5,42", "7,429"})
  void agreesWithMinimaxOnEveryShape(int n, int catalanNumber) {
    List<Board> boards = Board.everyShape(n);
    assertThat(boards).hasSize(catalanNumber);
    for (Board board : boards) {
      Tree tree = Tree.of(board.levelOrder);
      for (int x = 1; x <= n; x++) {
        int best = Tree.NONE;
        int bestScore = 0;
        int[] scores = new int[n];
        for (int y = 1; y <= n; y++) {
          if (y != x) {
            int score = new Minimax(board).blueScore(x, y);
            assertThat(tree.blueScore(x, y))
                .as("%s x=%d y=%d", board.root(), x, y)
                .isEqualTo(score);
            scores[y - 1] = score;
            best = score > bestScore ? y : best;
            bestScore = Math.max(score, bestScore);
          }
        }
        assertThat(tree.scores(x)).isEqualTo(scores);
        assertThat(tree.bestReply(x)).isEqualTo(best);
        assertThat(tree.blueWins(x))
            .isEqualTo(2 * bestScore > n)
            .isEqualTo(x != tree.bestOpening());
      }
    }
  }

  @Property(seed = "1", tries = 300)
  void agreesWithDistancesOnLargerTrees(
      @ForAll @IntRange(min = 4, max = 60) int half, @ForAll long seed) {
    Random random = new Random(seed);
    Board board = Board.random(2 * half + 1, random);
    Tree tree = Tree.of(board.levelOrder);
    int x = 1 + random.nextInt(board.n);
    for (int y = 1; y <= board.n; y++) {
      if (y != x) {
        assertThat(tree.blueScore(x, y))
            .isEqualTo(board.blueScore(x, y))
            .isEqualTo(tree.scores(x)[y - 1]);
      }
    }
    assertThat(tree.bestReply(x)).isEqualTo(board.bestReply(x));
    int opening = tree.bestOpening();
    assertThat(board.blueScore(opening, board.bestReply(opening))).isLessThanOrEqualTo(half);
  }

  @Test
  void solvesAPathOfAMillionNodes() {
    int n = 1_000_001;
    Tree tree = Tree.of(1);
    tree.load(
        IntStream.rangeClosed(1, n).toArray(), IntStream.range(0, n).map(i -> 2 * i).toArray(), n);
    assertThat(tree.bestOpening()).isEqualTo(500_001);
    assertThat(tree.blueScore(1, n)).isEqualTo(500_000).isEqualTo(tree.scores(1)[n - 1]);
  }

  @Test
  void namesTheDefectOfAnIllegalTree() {
    assertDefect(Defect.EMPTY, -1);
    assertDefect(Defect.ORPHAN, 3, 1, null, null, 2, 3);
    assertDefect(Defect.EVEN_SIZE, -1, 1, 2);
    assertDefect(Defect.OUT_OF_RANGE, 2, 1, 1, 0);
    assertDefect(Defect.DUPLICATE, 2, 1, 2, 2);
  }

  @Test
  void refusesPositionsThatDoNotAscendFromZero() {
    Tree tree = Tree.of(1);
    for (int[] positions : new int[][] {{0, 1, 1}, {0, 2, 1}, {-1, 1, 2}, {0, -7, 2}}) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> tree.load(new int[] {1, 2, 3}, positions, 3))
          .withMessageContaining("ascend");
      assertThat(tree.size()).isZero();
    }
  }

  @Test
  void refusesMovesThatAreNotInTheTree() {
    Tree tree = Tree.of(1, 2, 3);
    assertThatIllegalArgumentException().isThrownBy(() -> tree.bestReply(4));
    assertThatIllegalArgumentException().isThrownBy(() -> tree.blueScore(1, 0));
    assertThatIllegalArgumentException().isThrownBy(() -> tree.blueScore(2, 2));
  }

  private static void assertDefect(Defect defect, int position, Integer... entries) {
    var illegal = catchThrowableOfType(IllegalTreeException.class, () -> Tree.of(entries));
    assertThat(illegal.defect()).isEqualTo(defect);
    assertThat(illegal.position()).isEqualTo(position);
  }
}
