package io.treegame.query;

import io.treegame.game.IllegalTreeException;
import io.treegame.game.Tree;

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
    if (contradictsN(tree.size())) {
      throw nMismatch(tree.size());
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
      tree.load(query.entries, query.length);
      return;
    }
    if (Layout.HEAP.firstOrphan(query.entries, query.length) >= 0) {
      throw orphan();
    }
    if (heapInLevelOrder.length < query.length) {
      heapInLevelOrder = new int[query.entries.length];
    }
    tree.load(heapInLevelOrder, Layout.heapToLevel(query.entries, query.length, heapInLevelOrder));
  }

  private Rejection explain(IllegalTreeException illegal) {
    int nodes = 0;
    for (int i = 0; i < query.length; i++) {
      nodes += query.entries[i] == Tree.NONE ? 0 : 1;
    }
    Rejection rejection =
        switch (illegal.defect()) {
          case EMPTY -> new Rejection(ErrorCode.EMPTY_TREE, "root has no nodes; a game needs one");
          case ORPHAN -> orphan();
          case EVEN_SIZE ->
              new Rejection(
                  ErrorCode.EVEN_N, "root has " + nodes + " nodes, but a game needs an odd number");
          case OUT_OF_RANGE -> outOfRange(entryAt(illegal.position()), nodes);
          case DUPLICATE -> duplicate(entryAt(illegal.position()));
        };
    boolean outranked = rejection.code.compareTo(ErrorCode.N_MISMATCH) > 0 && contradictsN(nodes);
    return outranked ? nMismatch(nodes) : rejection;
  }

  private boolean contradictsN(int nodes) {
    return query.has(Field.N) && query.n != nodes;
  }

  private Rejection nMismatch(int nodes) {
    String count = nodes == 1 ? "1 node" : nodes + " nodes";
    return new Rejection(
        ErrorCode.N_MISMATCH, "n is " + WholeNumber.describe(query.n) + ", but root has " + count);
  }

  private Rejection orphan() {
    boolean heap = layout() == Layout.HEAP;
    Layout other = heap ? Layout.LEVEL : Layout.HEAP;
    String advice =
        other.firstOrphan(query.entries, query.length) < 0
            ? "the list would fit \"layout\":\"" + (heap ? "level" : "heap") + "\""
            : heap
                ? "in a heap, entry i has its children at 2i+1 and 2i+2"
                : "in level order, each node takes the next two entries as its children";
    int index = layout().firstOrphan(query.entries, query.length);
    return new Rejection(ErrorCode.ORPHAN_NODE, "root[" + index + "] has no parent; " + advice);
  }

  private Rejection outOfRange(int entry, int nodes) {
    long value = entry == Query.UNFIT ? query.unfitValue : entry;
    String place = query.nested ? "a node" : "root[" + indexOf(entry, 0) + "]";
    String advice = value == 0 || value == -1 ? "; write a missing child as null" : "";
    return new Rejection(
        ErrorCode.VALUE_OUT_OF_RANGE,
        place + " is " + WholeNumber.describe(value) + butTheNodesAre(nodes) + advice);
  }

  private Rejection duplicate(int value) {
    int first = indexOf(value, 0);
    String places =
        query.nested
            ? "two nodes"
            : "root[" + first + "] and root[" + indexOf(value, first + 1) + "]";
    return new Rejection(
        ErrorCode.DUPLICATE_VALUE, places + " are both " + value + ", but values must differ");
  }

  private int entryAt(int levelOrderPosition) {
    return (layout() == Layout.HEAP ? heapInLevelOrder : query.entries)[levelOrderPosition];
  }

  private int indexOf(int entry, int from) {
    while (query.entries[from] != entry) {
      from++;
    }
    return from;
  }

  private static String butTheNodesAre(int nodes) {
    return nodes == 1 ? ", but the only node is 1" : ", but the nodes are 1 to " + nodes;
  }
}
