package io.treegame.explain;

import io.treegame.query.Label;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The shape of a tree of any size. Its nodes are numbered from 1 in level order. */
final class Nodes {
  static final int NONE = 0;

  private final List<Label> labels = new ArrayList<>();
  private final int[] parents;
  private final int[] subtreeSizes;

  /** The node at each position of the list. The children of node i are at 2i - 1 and 2i. */
  private final int[] nodeAt;

  Nodes(List<@Nullable Label> levelOrder) {
    nodeAt = new int[levelOrder.size()];
    parents = new int[nodeAt.length + 1];
    for (int position = 0; position < nodeAt.length; position++) {
      Label label = levelOrder.get(position);
      if (label != null) {
        labels.add(label);
        nodeAt[position] = size();
        parents[size()] = (position + 1) / 2;
      }
    }
    subtreeSizes = new int[size() + 1];
    for (int node = size(); node > 0; node--) {
      subtreeSizes[parents[node]] += ++subtreeSizes[node];
    }
  }

  int size() {
    return labels.size();
  }

  int root() {
    return 1;
  }

  Label label(int node) {
    return labels.get(node - 1);
  }

  /** Searches all nodes, which is fine for the few that a picture names. */
  int find(@Nullable Label label) {
    return labels.indexOf(label) + 1;
  }

  int parent(int node) {
    return parents[node];
  }

  int left(int node) {
    return 2 * node - 1 < nodeAt.length ? nodeAt[2 * node - 1] : NONE;
  }

  int right(int node) {
    return 2 * node < nodeAt.length ? nodeAt[2 * node] : NONE;
  }

  int subtreeSize(int node) {
    return subtreeSizes[node];
  }
}
