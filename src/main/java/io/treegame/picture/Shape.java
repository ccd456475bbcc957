package io.treegame.picture;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One thing in a picture: a node, or several nodes of one colour folded together. */
final class Shape {
  enum Kind {
    NODE,
    SUBTREE,
    /** A stretch of the way down to x or y, with all that hangs off it. */
    CHAIN
  }

  /** The topmost node. */
  final int value;

  final boolean blue;
  final int depth;
  Kind kind = Kind.NODE;
  int count = 1;
  @Nullable Shape left;
  @Nullable Shape right;

  Shape(int value, boolean blue, int depth) {
    this.value = value;
    this.blue = blue;
    this.depth = depth;
  }

  List<Shape> children() {
    List<Shape> children = new ArrayList<>();
    if (left != null) {
      children.add(left);
    }
    if (right != null) {
      children.add(right);
    }
    return children;
  }

  boolean hasOnLeft(Shape child) {
    return left != null && left.value == child.value;
  }

  String colour() {
    return blue ? "blue" : "red";
  }
}
