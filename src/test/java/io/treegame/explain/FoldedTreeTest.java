package io.treegame.explain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.Board;
import io.treegame.format.Answers;
import io.treegame.format.PlainDecoder;
import io.treegame.game.Position;
import io.treegame.output.Slice;
import io.treegame.query.QuerySettings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class FoldedTreeTest {
  @Property(seed = "1", tries = 500)
  void foldingKeepsEveryNodeItsOwnerAndTheLandmarks(@ForAll long seed) {
    Game game = randomGame(seed);
    List<DrawnNode> shapes = new FoldedTree(game).shapes;

    assertThat(shapes).hasSizeLessThan(60);
    assertThat(shapes.stream().filter(shape -> shape.blue).mapToInt(shape -> shape.count).sum())
        .isEqualTo(game.blue());
    assertThat(shapes.stream().mapToInt(shape -> shape.count).sum()).isEqualTo(game.tree.size());
    List<DrawnNode> nodes =
        shapes.stream().filter(shape -> shape.kind == DrawnNode.Kind.NODE).toList();
    assertThat(nodes)
        .anyMatch(shape -> shape.node == game.x && !shape.blue)
        .anyMatch(shape -> shape.node == game.y && shape.blue);
    assertThat(
            nodes.stream()
                .flatMap(node -> node.children().stream().filter(child -> child.blue != node.blue)))
        .as("the border")
        .singleElement()
        .isIn(nodes);
  }

  @Property(seed = "2", tries = 500)
  void nothingOverlapsAndEachChildIsOnItsOwnSide(@ForAll long seed) {
    FoldedTree foldedTree = new FoldedTree(randomGame(seed));
    Columns columns = new Columns(foldedTree);

    for (DrawnNode shape : foldedTree.shapes) {
      assertThat(columns.of(shape)).isBetween(0.5, columns.width() - 0.5);
      assertThat(shape.children())
          .allMatch(child -> shape.hasOnLeft(child) == (columns.of(child) < columns.of(shape)));
      assertThat(foldedTree.shapes)
          .filteredOn(
              other ->
                  other.depth == shape.depth && Math.abs(columns.of(other) - columns.of(shape)) < 1)
          .containsExactly(shape);
    }
  }

  private static Game randomGame(long seed) {
    Random random = new Random(seed);
    int n = 2 + random.nextInt(random.nextBoolean() ? 40 : 2000);
    Integer[] levelOrder = Board.random(n, random).levelOrder;
    Position<Integer> position = Position.start(Arrays.asList(levelOrder));
    List<Integer> moves = new ArrayList<>();
    for (int left = Math.min(n, 2 + random.nextInt(5)); left > 0; left--) {
      List<Integer> legal = position.legalMoves();
      moves.add(legal.get(random.nextInt(legal.size())));
      position = position.play(moves.get(moves.size() - 1));
    }
    byte[] query =
        "{\"rules\":\"open\",\"root\":%s,\"moves\":%s}"
            .formatted(Arrays.toString(levelOrder), moves)
            .getBytes(UTF_8);
    return new Game(
        Answers.engine(QuerySettings.DEFAULT).gameOf(Slice.of(query), PlainDecoder.INSTANCE));
  }
}
