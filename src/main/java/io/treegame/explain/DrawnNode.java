package io.treegame.explain;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One shape in a picture: a single node, or several nodes of one colour that are folded together.
 */
final class DrawnNode {
  enum Kind {
    NODE,
    SUBTREE,
    /** A section of the path from the root to x or y, together with its side branches. */
    CHAIN
  }

  /** The topmost node in this shape, by its number in {@link Nodes}, which is not its label. */
  final int node;

  final boolean blue;
  final int depth;
  Kind kind = Kind.NODE;
  int count = 1;
  @Nullable DrawnNode left;
  @Nullable DrawnNode right;

  DrawnNode(int node, boolean blue, int depth) {
    this.node = node;
    this.blue = blue;
    this.depth = depth;
  }

  List<DrawnNode> children() {
    List<DrawnNode> children = new ArrayList<>();
    if (left != null) {
      children.add(left);
    }
    if (right != null) {
      children.add(right);
    }
    return children;
  }

  boolean hasOnLeft(DrawnNode child) {
    return left != null && left.node == child.node;
  }

  String colour() {
    return blue ? "blue" : "red";
  }
}
