package io.treegame.query;

import io.treegame.game.IllegalTreeException;
import io.treegame.game.Tree;
import java.util.Arrays;

/** Checks a query, whatever its spelling was, in the order of {@link ErrorCode}. */
final class Validation {
  private final Query query;
  private final Tree tree;
  private final Layout defaultLayout;
  private int[] heapInLevelOrder = {};

  Validation(Query query, Tree tree, Layout defaultLayout) {
    this.query = query;
    this.tree = tree;
    this.defaultLayout = defaultLayout;
  }

  /** Loads the query's tree, or throws the query's {@link Rejection}. */
  void loadTree() {
    if (query.invalidField != null) {
      throw new Rejection(ErrorCode.INVALID_FIELD, query.invalidField);
    }
    if (!query.has(Field.ROOT)) {
      throw new Rejection(ErrorCode.MISSING_FIELD, "root is missing; give the tree, as in [1,2,3]");
    }
    if (!query.has(Field.X)) {
      throw new Rejection(ErrorCode.MISSING_FIELD, "x is missing; give red's node, or \"best\"");
    }
    try {
      load();
    } catch (IllegalTreeException illegal) {
      throw explain(illegal);
    }
    if (contradictsN()) {
      throw nMismatch();
    }
  }

  /** Returns x or y as a node of the tree. */
  int node(Field field, long value) {
    if (value < 1 || value > tree.size()) {
      throw new Rejection(
          field == Field.X ? ErrorCode.X_NOT_IN_TREE : ErrorCode.Y_NOT_IN_TREE,
          field.label() + " is " + WholeNumber.describe(value) + butTheNodesAre(tree.size()));
    }
    return (int) value;
  }

  private Layout layout() {
    return query.nested ? Layout.LEVEL : query.layout == null ? defaultLayout : query.layout;
  }

  private void load() {
    if (layout() == Layout.LEVEL) {
      tree.load(query.values, query.positions, query.nodes);
      return;
    }
    if (heapInLevelOrder.length < query.nodes) {
      heapInLevelOrder = new int[query.positions.length];
    }
    int orphan = Layout.heapToLevel(query.positions, query.nodes, heapInLevelOrder);
    if (orphan >= 0) {
      throw orphan(orphan);
    }
    tree.load(query.values, heapInLevelOrder, query.nodes);
  }

  private Rejection explain(IllegalTreeException illegal) {
    Rejection rejection =
        switch (illegal.defect()) {
          case EMPTY -> new Rejection(ErrorCode.EMPTY_TREE, "root has no nodes; a game needs one");
          case ORPHAN -> orphan(illegal.position());
          case EVEN_SIZE ->
              new Rejection(
                  ErrorCode.EVEN_N,
                  "root has " + query.nodes + " nodes, but a game needs an odd number");
          case OUT_OF_RANGE -> outOfRange(nodeAt(illegal.position()));
          case DUPLICATE -> duplicate(nodeAt(illegal.position()));
        };
    boolean outranked = rejection.code.compareTo(ErrorCode.N_MISMATCH) > 0 && contradictsN();
    return outranked ? nMismatch() : rejection;
  }

  private boolean contradictsN() {
    return query.has(Field.N) && query.n != query.nodes;
  }

  private Rejection nMismatch() {
    String count = query.nodes == 1 ? "1 node" : query.nodes + " nodes";
    return new Rejection(
        ErrorCode.N_MISMATCH, "n is " + WholeNumber.describe(query.n) + ", but root has " + count);
  }

  private Rejection orphan(int position) {
    boolean heap = layout() == Layout.HEAP;
    Layout other = heap ? Layout.LEVEL : Layout.HEAP;
    String advice =
        other.firstOrphan(query.positions, query.nodes) < 0
            ? "the list would fit \"layout\":\"" + (heap ? "level" : "heap") + "\""
            : heap
                ? "in a heap, entry i has its children at 2i+1 and 2i+2"
                : "in level order, each node takes the next two entries as its children";
    return new Rejection(ErrorCode.ORPHAN_NODE, "root[" + position + "] has no parent; " + advice);
  }

  private Rejection outOfRange(int node) {
    long value = query.values[node] == Query.UNFIT ? query.unfitValue : query.values[node];
    String place = query.nested ? "a node" : entry(node);
    String advice = value == 0 || value == -1 ? "; write a missing child as null" : "";
    return new Rejection(
        ErrorCode.VALUE_OUT_OF_RANGE,
        place + " is " + WholeNumber.describe(value) + butTheNodesAre(query.nodes) + advice);
  }

  private Rejection duplicate(int repeat) {
    int value = query.values[repeat];
    int first = 0;
    while (query.values[first] != value) {
      first++;
    }
    String places = query.nested ? "two nodes" : entry(first) + " and " + entry(repeat);
    return new Rejection(
        ErrorCode.DUPLICATE_VALUE, places + " are both " + value + ", but values must differ");
  }

  private int nodeAt(int levelOrderPosition) {
    int[] positions = layout() == Layout.HEAP ? heapInLevelOrder : query.positions;
    return Arrays.binarySearch(positions, 0, query.nodes, levelOrderPosition);
  }

  private String entry(int node) {
    return "root[" + query.positions[node] + "]";
  }

  private static String butTheNodesAre(int nodes) {
    return nodes == 1 ? ", but the only node is 1" : ", but the nodes are 1 to " + nodes;
  }
}
