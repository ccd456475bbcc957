package io.treegame.query;

/** How a list of entries describes a tree. */
public enum Layout {
  /** Each present node takes the next two entries as its children. */
  LEVEL,
  /** Entry i has its children at 2i + 1 and 2i + 2. */
  HEAP;

  /**
   * Converts the nodes' positions to level order, which has no entries for the children of missing
   * nodes. The first node that has no parent gets a position that has none in level order either,
   * so that loading the tree fails.
   */
  int[] toLevelOrder(int[] positions, int nodes) {
    if (this == LEVEL) {
      return positions;
    }
    int[] level = new int[nodes];
    for (int node = 0, parent = 0; node < nodes; node++) {
      int parentPosition = (positions[node] - 1) / 2;
      while (positions[parent] < parentPosition) {
        parent++;
      }
      boolean hasParent = positions[parent] == parentPosition;
      level[node] = hasParent ? positions[node] - 2 * (parentPosition - parent) : 2 * node + 1;
    }
    return level;
  }

  /** Returns the position of the first node that has no parent in this layout, or -1. */
  int firstOrphan(int[] positions, int nodes) {
    int[] level = toLevelOrder(positions, nodes);
    for (int node = 0; node < nodes; node++) {
      if (level[node] > 2 * node) {
        return positions[node];
      }
    }
    return -1;
  }
}
