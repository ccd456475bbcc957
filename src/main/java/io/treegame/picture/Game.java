package io.treegame.picture;

import io.treegame.game.Tree;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** A finished game: who owns what, and where the territories meet. */
public final class Game {
  final Tree tree;
  final int x;
  final int y;
  final int[] scores;

  /** The nodes from the root down to x and down to y. */
  final BitSet spine = new BitSet();

  /** The lowest node that has both x and y under it. */
  final int fork;

  /** The lower end of the edge where the territories meet, or none in a tree of one node. */
  final int belowBorder;

  private final boolean rootIsBlue;

  /** In a tree of one node, y is {@link Tree#NONE}. */
  public Game(Tree tree, int x, int y) {
    this.tree = tree;
    this.x = x;
    this.y = y;
    scores = tree.scores(x);
    for (int node = x; node != Tree.NONE; node = tree.parent(node)) {
      spine.set(node);
    }
    int top = y == Tree.NONE ? x : y;
    for (; !spine.get(top); top = tree.parent(top)) {
      spine.set(top);
    }
    fork = top;
    // One territory is a whole subtree, whose top lies on the way from its owner's start to the
    // fork.
    int blueTop = topOfSubtree(y, blue());
    rootIsBlue = y != Tree.NONE && blueTop == Tree.NONE;
    belowBorder = rootIsBlue ? topOfSubtree(x, red()) : blueTop;
  }

  int blue() {
    return y == Tree.NONE ? 0 : score(y);
  }

  int red() {
    return tree.size() - blue();
  }

  /** Returns what blue would end with by starting at this node. */
  int score(int node) {
    return scores[node - 1];
  }

  boolean winsForBlue(int node) {
    return score(node) > tree.size() / 2;
  }

  boolean rootIsBlue() {
    return rootIsBlue;
  }

  List<Integer> neighboursOfX() {
    List<Integer> neighbours =
        new ArrayList<>(List.of(tree.parent(x), tree.left(x), tree.right(x)));
    neighbours.removeIf(node -> node == Tree.NONE);
    return neighbours;
  }

  private int topOfSubtree(int start, int size) {
    for (int node = start; node != Tree.NONE && node != fork; node = tree.parent(node)) {
      if (tree.subtreeSize(node) == size) {
        return node;
      }
    }
    return Tree.NONE;
  }
}
