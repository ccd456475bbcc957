package io.treegame.demo;

import java.util.Random;

/** The shapes of generated trees. */
public enum Shape {
  /** As a search tree grows from shuffled keys: every free place is as likely as any other. */
  RANDOM,
  COMPLETE,
  /** Every node has one child, on a random side. */
  PATH;

  /** Returns a tree with node i's children at 2i and 2i + 1. The root is node 0, so 0 is none. */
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
