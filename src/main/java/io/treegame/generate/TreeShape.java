package io.treegame.generate;

import java.util.Random;

/** The shapes of generated trees. */
public enum TreeShape {
  /**
   * A random binary search tree's shape: each new node is equally likely to fill any empty child
   * slot.
   */
  RANDOM,
  COMPLETE,
  /** Every node except the last has one child, on a random side. */
  PATH;

  /**
   * Returns an array with the children of node i at indexes 2i and 2i + 1. The root is node 0 and
   * is nobody's child, so 0 means no child.
   */
  int[] children(int nodes, Random random) {
    int[] children = new int[2 * nodes];
    int[] freePlaces = new int[nodes + 1];
    freePlaces[1] = 1;
    for (int node = 1; node < nodes; node++) {
      int place =
          switch (this) {
            case COMPLETE -> node - 1;
            case PATH -> 2 * (node - 1) + random.nextInt(2);
            case RANDOM -> {
              int pick = random.nextInt(node + 1);
              int picked = freePlaces[pick];
              freePlaces[pick] = 2 * node;
              freePlaces[node + 1] = 2 * node + 1;
              yield picked;
            }
          };
      children[place] = node;
    }
    return children;
  }
}
