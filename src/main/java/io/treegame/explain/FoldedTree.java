package io.treegame.explain;

import io.treegame.explain.DrawnNode.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;

/**
 * Reduces a tree of any size to a few dozen shapes, by folding subtrees and long paths into one
 * shape each. The landmarks are never folded: the root, x and its neighbours, y, the lowest common
 * ancestor of x and y, and both ends of the edge between the territories.
 */
final class FoldedTree {
  /** A tree of up to this many nodes is drawn in full. */
  private static final int NEVER_FOLDED = 21;

  private static final int ENOUGH_SHAPES = 33;
  private static final int SHORTEST_CHAIN = 3;

  /**
   * How many levels beside the spine are drawn node by node, while there is room. The spine is the
   * paths from the root to x and to y.
   */
  private static final int UNFOLDED_LEVELS = 3;

  /** Parents come before their children, so the root is first. */
  final List<DrawnNode> shapes = new ArrayList<>();

  private final Game game;
  private final Nodes tree;
  private final Set<Integer> landmarks = new HashSet<>();
  private final Queue<DrawnNode> onSpine = new ArrayDeque<>();
  private final Queue<Folded> subtrees = new ArrayDeque<>();

  private record Folded(DrawnNode shape, int levelsOffSpine) {}

  FoldedTree(Game game) {
    this.game = game;
    tree = game.tree;
    landmarks.addAll(game.neighboursOfX());
    landmarks.addAll(List.of(tree.root(), game.x, game.y, game.fork, game.belowBorder, game.next));
    if (game.belowBorder != Nodes.NONE) {
      landmarks.add(tree.parent(game.belowBorder));
    }
    add(tree.root(), game.rootIsBlue(), 0, 0);
    while (!onSpine.isEmpty()) {
      followSpine(onSpine.remove());
    }
    while (!subtrees.isEmpty()) {
      unfoldIfRoom(subtrees.remove());
    }
  }

  DrawnNode root() {
    return shapes.get(0);
  }

  boolean has(Kind kind) {
    return shapes.stream().anyMatch(shape -> shape.kind == kind);
  }

  private void followSpine(DrawnNode shape) {
    int below = shape.node;
    int steps = 0;
    for (; !landmarks.contains(below); steps++) {
      below = game.spine.get(tree.left(below)) ? tree.left(below) : tree.right(below);
    }
    if (steps < SHORTEST_CHAIN || tree.size() <= NEVER_FOLDED) {
      addChildren(shape, 0);
      return;
    }
    shape.kind = Kind.CHAIN;
    shape.count = tree.subtreeSize(shape.node) - tree.subtreeSize(below);
    attach(shape, below, 0);
  }

  private void unfoldIfRoom(Folded folded) {
    DrawnNode shape = folded.shape;
    boolean hasRoom = shapes.size() < ENOUGH_SHAPES && folded.levelsOffSpine <= UNFOLDED_LEVELS;
    int size = tree.subtreeSize(shape.node);
    if (hasRoom || size == 1 || tree.size() <= NEVER_FOLDED || landmarks.contains(shape.node)) {
      addChildren(shape, folded.levelsOffSpine);
    } else {
      shape.kind = Kind.SUBTREE;
      shape.count = size;
    }
  }

  private void addChildren(DrawnNode parent, int levelsOffSpine) {
    for (int child : new int[] {tree.left(parent.node), tree.right(parent.node)}) {
      if (child != Nodes.NONE) {
        attach(parent, child, levelsOffSpine);
      }
    }
  }

  private void attach(DrawnNode parent, int node, int levelsOffSpine) {
    boolean blue = parent.blue != (node == game.belowBorder);
    DrawnNode child = add(node, blue, parent.depth + 1, levelsOffSpine + 1);
    if (tree.left(tree.parent(node)) == node) {
      parent.left = child;
    } else {
      parent.right = child;
    }
  }

  private DrawnNode add(int node, boolean blue, int depth, int levelsOffSpine) {
    DrawnNode shape = new DrawnNode(node, blue, depth);
    shapes.add(shape);
    if (game.spine.get(node)) {
      onSpine.add(shape);
    } else {
      subtrees.add(new Folded(shape, levelsOffSpine));
    }
    return shape;
  }
}
