package io.treegame.query;

import io.treegame.game.Tree;

/** How a list of entries describes a tree. */
public enum Layout {
  /** Each present node takes the next two entries as its children. */
  LEVEL,
  /** Entry i has its children at 2i + 1 and 2i + 2. */
  HEAP;

  /** Returns the index of the first node that has no parent in this layout, or -1. */
  int firstOrphan(int[] entries, int length) {
    int nodes = 0;
    for (int i = 0; i < length; i++) {
      if (entries[i] != Tree.NONE) {
        if (i > 0 && (this == HEAP ? entries[(i - 1) / 2] == Tree.NONE : (i - 1) / 2 >= nodes)) {
          return i;
        }
        nodes++;
      }
    }
    return -1;
  }

  /** Copies a heap to level order, which has no entries for the children of missing nodes. */
  static int heapToLevel(int[] heap, int length, int[] level) {
    int kept = 0;
    for (int i = 0; i < length; i++) {
      if (i == 0 || heap[(i - 1) / 2] != Tree.NONE) {
        level[kept++] = heap[i];
      }
    }
    return kept;
  }
}
