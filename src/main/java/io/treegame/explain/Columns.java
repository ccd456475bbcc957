package io.treegame.explain;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Computes the horizontal layout of a tree, as compactly as it fits. A left child is to the left of
 * its parent, a right child is to the right, and the shapes on one level are at least one column
 * apart.
 */
final class Columns {
  /**
   * The leftmost and rightmost columns of one level of a subtree, relative to the subtree's root.
   */
  private record Span(double from, double to) {}

  /** For each shape, how many columns its children are to its left and right. */
  private final Map<DrawnNode, Double> spread = new HashMap<>();

  private final Map<DrawnNode, Double> columns = new HashMap<>();
  private final double width;

  Columns(FoldedTree foldedTree) {
    List<Span> outline = outline(foldedTree.root());
    double leftmost = outline.stream().mapToDouble(Span::from).min().orElseThrow();
    width = outline.stream().mapToDouble(Span::to).max().orElseThrow() - leftmost + 1;
    columns.put(foldedTree.root(), 0.5 - leftmost);
    for (DrawnNode shape : foldedTree.shapes) {
      double offset = Objects.requireNonNull(spread.get(shape));
      for (DrawnNode child : shape.children()) {
        columns.put(child, of(shape) + (shape.hasOnLeft(child) ? -offset : offset));
      }
    }
  }

  /** Returns the shape's centre. */
  double of(DrawnNode shape) {
    return Objects.requireNonNull(columns.get(shape));
  }

  double width() {
    return width;
  }

  /**
   * Returns the subtree's contour, with one span for each level. Recursion is safe here, because a
   * folded tree has only a few dozen shapes.
   */
  private List<Span> outline(DrawnNode shape) {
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
