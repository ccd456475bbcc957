package io.treegame.query.parsed;

/** How a list of entries describes a tree. */
public enum Layout {
  /** Each present node takes the next two entries as its children. */
  LEVEL,
  /** Entry i has its children at 2i + 1 and 2i + 2. */
  HEAP;

  /** Returns the position of the first node that has no parent in this layout, or -1. */
  public int firstOrphan(int[] positions, int nodes) {
    if (this == HEAP) {
      return heapToLevel(positions, nodes, new int[nodes]);
    }
    for (int node = 0; node < nodes; node++) {
      if (positions[node] > 2 * node) {
        return positions[node];
      }
    }
    return -1;
  }

  /**
   * Converts heap positions to level-order positions, which have no entries for the children of
   * missing nodes. Returns the heap position of the first node that has no parent, or -1.
   */
  public static int heapToLevel(int[] heap, int nodes, int[] level) {
    for (int node = 0, parent = 0; node < nodes; node++) {
      int parentPosition = (heap[node] - 1) / 2;
      while (heap[parent] < parentPosition) {
        parent++;
      }
      if (heap[parent] != parentPosition) {
        return heap[node];
      }
      level[node] = heap[node] - 2 * (parentPosition - parent);
    }
    return -1;
  }
}
