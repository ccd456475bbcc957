package io.treegame.picture;

import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.Board;
import io.treegame.game.Tree;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class SketchTest {
  @Property(seed = "1", tries = 500)
  void foldingKeepsEveryNodeItsOwnerAndTheLandmarks(@ForAll long seed) {
    Game game = randomGame(seed);
    List<Shape> shapes = new Sketch(game).shapes;

    assertThat(shapes).hasSizeLessThan(60);
    assertThat(shapes.stream().filter(shape -> shape.blue).mapToInt(shape -> shape.count).sum())
        .isEqualTo(game.tree.blueScore(game.x, game.y));
    assertThat(shapes.stream().mapToInt(shape -> shape.count).sum()).isEqualTo(game.tree.size());
    List<Shape> nodes = shapes.stream().filter(shape -> shape.kind == Shape.Kind.NODE).toList();
    assertThat(nodes)
        .anyMatch(node -> node.value == game.x && !node.blue)
        .anyMatch(node -> node.value == game.y && node.blue);
    assertThat(
            nodes.stream()
                .flatMap(node -> node.children().stream().filter(child -> child.blue != node.blue)))
        .as("the border")
        .singleElement()
        .isIn(nodes);
  }

  @Property(seed = "2", tries = 500)
  void nothingOverlapsAndEachChildIsOnItsOwnSide(@ForAll long seed) {
    Sketch sketch = new Sketch(randomGame(seed));
    Columns columns = new Columns(sketch);

    for (Shape shape : sketch.shapes) {
      assertThat(columns.of(shape)).isBetween(0.5, columns.width() - 0.5);
      assertThat(shape.children())
          .allMatch(child -> shape.hasOnLeft(child) == (columns.of(child) < columns.of(shape)));
      assertThat(sketch.shapes)
          .filteredOn(
              other ->
                  other.depth == shape.depth && Math.abs(columns.of(other) - columns.of(shape)) < 1)
          .containsExactly(shape);
    }
  }

  private static Game randomGame(long seed) {
    Random random = new Random(seed);
    int n = 3 + 2 * random.nextInt(random.nextBoolean() ? 20 : 1000);
    int x = 1 + random.nextInt(n);
    int y = 1 + (x + random.nextInt(n - 1)) % n;
    return new Game(Tree.of(Board.random(n, random).levelOrder), x, y);
  }
}
