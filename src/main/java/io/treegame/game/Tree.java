package io.treegame.game;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A board of the Binary Tree Coloring Game, and perfect play on it.
 *
 * <p>The tree has an odd number n of nodes, with the values 1 to n. Red colours node x, blue
 * colours node y, then they take turns to colour a free neighbour of their own nodes. Whoever ends
 * with more nodes wins. Every method names a node by its value.
 *
 * <pre>{@code
 * Tree tree = Tree.of(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11);
 * tree.blueWins(3);      // true
 * tree.bestReply(3);     // 1
 * tree.blueScore(3, 1);  // 8 of the 11 nodes
 * tree.bestOpening();    // 2
 * }</pre>
 *
 * <p>No method takes more than O(n) time or recurses, so a tree may have any depth. Threads may
 * share a tree as long as none of them calls {@link #load}.
 */
public final class Tree {
  /** Stands for a missing child or move. */
  public static final int NONE = 0;

  // Internally, nodes are numbered from 1 in level order, and 0 is a sentinel for no node. A
  // position is an index into the level-order list, nulls included. The children of node i are at
  // positions 2i - 1 and 2i, so a parent always precedes its children.
  private int size;
  private int[] values = {};
  private int[] positions = {};
  private int[] subtreeSizes = {};
  private int[] nodeOfValue = {};

  private final boolean mayBeEven;

  private Tree(boolean mayBeEven) {
    this.mayBeEven = mayBeEven;
  }

  /** Returns a tree of one node, whose {@link #load} also takes an even number of nodes. */
  public static Tree ofAnySize() {
    Tree tree = new Tree(true);
    tree.load(new int[] {1}, new int[] {0}, 1);
    return tree;
  }

  /**
   * Builds a tree from level order: each node takes the next two entries as its children.
   *
   * @param levelOrder the values, with null for a missing child; trailing nulls are optional
   * @throws IllegalTreeException if the entries do not form a legal tree for this game
   */
  public static Tree of(@Nullable Integer... levelOrder) {
    int[] values = new int[levelOrder.length];
    int[] positions = new int[levelOrder.length];
    int count = 0;
    for (int position = 0; position < levelOrder.length; position++) {
      Integer value = levelOrder[position];
      if (value != null) {
        values[count] = value;
        positions[count++] = position;
      }
    }
    Tree tree = new Tree(false);
    tree.load(values, positions, count);
    return tree;
  }

  /**
   * Replaces this tree by another, given without its nulls. It allocates only when it has to grow.
   * After an exception, this tree has no nodes until the next load.
   *
   * @param nodeValues the nodes in level order; [1,null,2,3] has the values 1, 2 and 3
   * @param nodePositions the index of each in the list that {@link #of} takes: here 0, 2 and 3
   * @param count how many nodes there are
   * @throws IllegalTreeException if the nodes do not form a legal tree for this game
   * @throws IllegalArgumentException if the positions do not ascend
   */
  public void load(int[] nodeValues, int[] nodePositions, int count) {
    Objects.checkFromIndexSize(0, count, Math.min(nodeValues.length, nodePositions.length));
    size = 0;
    if (!index(nodeValues, nodePositions, count)) {
      throw Defects.first(nodeValues, nodePositions, count, mayBeEven);
    }
    if (values.length <= count) {
      values = new int[nodeOfValue.length];
      positions = new int[nodeOfValue.length];
    }
    System.arraycopy(nodeValues, 0, values, 1, count);
    System.arraycopy(nodePositions, 0, positions, 1, count);
    size = count;
  }

  /** Returns n, the number of nodes. */
  public int size() {
    return size;
  }

  /**
   * Returns whether blue has a reply to x that wins.
   *
   * @throws IllegalArgumentException if x is not in the tree
   */
  public boolean blueWins(int x) {
    int y = bestReply(x);
    return y != NONE && blueScore(x, y) > size / 2;
  }

  /**
   * Returns the y that gains blue the most nodes against x, and the smallest such value on a tie.
   * In a tree of one node that is {@link #NONE}.
   *
   * @throws IllegalArgumentException if x is not in the tree
   */
  public int bestReply(int x) {
    // Removing x leaves up to three parts, and blue never leaves the part that it starts in. A
    // start next to x takes that whole part, so only the neighbours of x need to be compared.
    int red = node(x);
    int best = parentOf(red);
    int bestScore = size - subtreeSizes[red];
    int first = firstNodeFrom(2 * red - 1);
    for (int child = first; child <= size && positions[child] <= 2 * red; child++) {
      int score = subtreeSizes[child];
      if (score > bestScore || (score == bestScore && values[child] < values[best])) {
        best = child;
        bestScore = score;
      }
    }
    return values[best];
  }

  /**
   * Returns how many nodes blue ends with after the openings x and y. Red has the rest.
   *
   * @throws IllegalArgumentException if x or y is not in the tree, or if they are equal
   */
  public int blueScore(int x, int y) {
    int red = node(x);
    int blue = node(y);
    if (red == blue) {
      throw new IllegalArgumentException("x and y are both " + x);
    }
    int redClimb = 0;
    int blueClimb = 0;
    for (int a = red, b = blue; a != b; ) {
      if (a > b) {
        a = parentOf(a);
        redClimb++;
      } else {
        b = parentOf(b);
        blueClimb++;
      }
    }
    // The players meet halfway along the path between them, and red, who moves first, takes the
    // middle node. Cutting the edge where they meet leaves the two territories.
    int distance = redClimb + blueClimb;
    int blueReach = (distance - 1) / 2;
    return blueReach < blueClimb
        ? subtreeSizes[ancestor(blue, blueReach)]
        : size - subtreeSizes[ancestor(red, distance / 2)];
  }

  /**
   * Returns {@link #blueScore} for every y at once: the score of y at index y - 1, and 0 for x.
   *
   * @throws IllegalArgumentException if x is not in the tree
   */
  public int[] scores(int x) {
    // Consider the tree rooted at x. A y at depth d then wins the whole subtree of its ancestor at
    // depth d/2 + 1. This iterative depth-first search keeps the path from x in an array, so it
    // finds that ancestor in constant time.
    int[] scores = new int[size];
    int[] path = new int[size];
    int[] sizesOnPath = new int[size];
    byte[] neighboursTried = new byte[size + 1];
    int[] nodeAtPosition = new int[2 * size + 1];
    for (int node = 1; node <= size; node++) {
      nodeAtPosition[positions[node]] = node;
    }
    path[0] = node(x);
    for (int depth = 0; depth >= 0; ) {
      int node = path[depth];
      int turn = neighboursTried[node]++;
      boolean upwards = turn == 2;
      int next = turn > 2 ? 0 : upwards ? parentOf(node) : nodeAtPosition[2 * node - 1 + turn];
      if (next != 0 && neighboursTried[next] == 0) {
        path[++depth] = next;
        sizesOnPath[depth] = upwards ? size - subtreeSizes[node] : subtreeSizes[next];
        scores[values[next] - 1] = sizesOnPath[depth / 2 + 1];
      } else if (turn > 2) {
        depth--;
      }
    }
    return scores;
  }

  /**
   * Returns the x that holds blue to the fewest nodes. That is the centroid: the node whose removal
   * leaves no part with more than half of the nodes. In a tree of odd size, it is the only x with
   * which red wins against every reply. A tree of even size may have two centroids, and then the
   * one with the smaller value is returned.
   */
  public int bestOpening() {
    // The nodes whose subtrees hold more than half of the tree form a path down from the root. The
    // centroid is the deepest of them, and so the last in level order.
    int node = size;
    while (node > 1 && subtreeSizes[node] <= size / 2) {
      node--;
    }
    int best = values[node];
    // A tree of even size has a second centroid if a child holds exactly half of it.
    for (int position = 2 * node - 1; size % 2 == 0 && position <= 2 * node; position++) {
      int child = nodeAt(position);
      best = child != 0 && 2 * subtreeSizes[child] == size ? Math.min(best, values[child]) : best;
    }
    return best;
  }

  /** Returns the root. */
  public int root() {
    return values[1];
  }

  /** Returns a node's parent, or {@link #NONE} for the root. */
  public int parent(int value) {
    return values[parentOf(node(value))];
  }

  /** Returns a node's left child, or {@link #NONE}. */
  public int left(int value) {
    return values[nodeAt(2 * node(value) - 1)];
  }

  /** Returns a node's right child, or {@link #NONE}. */
  public int right(int value) {
    return values[nodeAt(2 * node(value))];
  }

  /** Returns the number of nodes under a node, itself included. */
  public int subtreeSize(int value) {
    return subtreeSizes[node(value)];
  }

  /**
   * Validates the nodes and computes their subtree sizes in one pass. Returns whether they are
   * legal.
   */
  private boolean index(int[] nodeValues, int[] nodePositions, int count) {
    if (nodeOfValue.length <= count) {
      nodeOfValue = new int[count + count / 8 + 1];
      subtreeSizes = new int[nodeOfValue.length];
    }
    Arrays.fill(nodeOfValue, 0, count + 1, 0);
    Arrays.fill(subtreeSizes, 0, count + 1, 1);
    int following = Integer.MAX_VALUE;
    for (int node = count; node > 0; node--) {
      int value = nodeValues[node - 1];
      int position = nodePositions[node - 1];
      int parent = (position + 1) >>> 1;
      if (value < 1 || value > count || nodeOfValue[value] != 0) {
        return false;
      }
      if (position >= following || parent >= node) {
        return false;
      }
      nodeOfValue[value] = node;
      subtreeSizes[parent] += subtreeSizes[node];
      following = position;
    }
    subtreeSizes[0] = 0;
    return (mayBeEven || count % 2 == 1) && following == 0;
  }

  private int node(int value) {
    if (value < 1 || value > size) {
      throw new IllegalArgumentException("no node " + value + ": the nodes are 1 to " + size);
    }
    return nodeOfValue[value];
  }

  private int parentOf(int node) {
    return (positions[node] + 1) >>> 1;
  }

  private int nodeAt(int position) {
    int node = firstNodeFrom(position);
    return node <= size && positions[node] == position ? node : 0;
  }

  /**
   * Returns the first node whose position is at least the given one. It is a binary search with a
   * mask in place of the branch, which the CPU cannot predict.
   */
  private int firstNodeFrom(int position) {
    int node = 1;
    for (int count = size; count > 0; count >>= 1) {
      int half = (count + 1) >> 1;
      int allOnesIfBefore = (positions[node + half - 1] - position) >> 31;
      node += half & allOnesIfBefore;
    }
    return node;
  }

  private int ancestor(int node, int steps) {
    for (int step = 0; step < steps; step++) {
      node = parentOf(node);
    }
    return node;
  }
}
