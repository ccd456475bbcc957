package io.treegame.picture;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Places shapes from left to right, as close as they fit: a left child to the left of its parent, a
 * right child to the right, and at least one column between the shapes of a level.
 */
final class Columns {
  /** The leftmost and rightmost column of one level of a subtree, seen from its top. */
  private record Span(double from, double to) {}

  private final Map<Shape, Double> spread = new HashMap<>();
  private final Map<Shape, Double> columns = new HashMap<>();
  private final double width;

  Columns(Sketch sketch) {
    List<Span> outline = outline(sketch.root());
    double leftmost = outline.stream().mapToDouble(Span::from).min().orElseThrow();
    width = outline.stream().mapToDouble(Span::to).max().orElseThrow() - leftmost + 1;
    columns.put(sketch.root(), 0.5 - leftmost);
    for (Shape shape : sketch.shapes) {
      double offset = Objects.requireNonNull(spread.get(shape));
      for (Shape child : shape.children()) {
        columns.put(child, of(shape) + (shape.hasOnLeft(child) ? -offset : offset));
      }
    }
  }

  /** Returns the shape's centre. */
  double of(Shape shape) {
    return Objects.requireNonNull(columns.get(shape));
  }

  double width() {
    return width;
  }

  /** Recurses over the sketch, which is only a few dozen shapes deep. */
  private List<Span> outline(Shape shape) {
    List<Span> left = shape.left == null ? List.of() : outline(shape.left);
    List<Span> right = shape.right == null ? List.of() : outline(shape.right);
    double offset = 0.5;
    for (int level = 0; level < Math.min(left.size(), right.size()); level++) {
      offset = Math.max(offset, (left.get(level).to - right.get(level).from + 1) / 2);
    }
    spread.put(shape, offset);
    List<Span> outline = new ArrayList<>(List.of(new Span(0, 0)));
    for (int level = 0; level < Math.max(left.size(), right.size()); level++) {
      outline.add(
          new Span(
              level < left.size() ? left.get(level).from - offset : right.get(level).from + offset,
              level < right.size() ? right.get(level).to + offset : left.get(level).to - offset));
    }
    return outline;
  }
}
