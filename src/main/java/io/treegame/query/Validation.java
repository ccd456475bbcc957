package io.treegame.query;

import io.treegame.game.IllegalTreeException;
import io.treegame.game.Position;
import io.treegame.game.Tree;
import io.treegame.query.outcome.ErrorCode;
import io.treegame.query.outcome.Label;
import io.treegame.query.parsed.Field;
import io.treegame.query.parsed.InvalidQueryException;
import io.treegame.query.parsed.Layout;
import io.treegame.query.parsed.ParsedQuery;
import io.treegame.query.parsed.WholeNumber;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Validates a parsed query of any input format. The checks follow the order of {@link ErrorCode}.
 */
final class Validation {
  private static final String OR_OPEN_RULES = "; open rules (\"rules\":\"open\") allow any board";

  private final ParsedQuery query;
  private final Tree tree;
  private final Layout defaultLayout;
  private int[] heapInLevelOrder = {};

  Validation(ParsedQuery query, Tree tree, Layout defaultLayout) {
    this.query = query;
    this.tree = tree;
    this.defaultLayout = defaultLayout;
  }

  /** Loads the query's tree, or throws the query's {@link InvalidQueryException}. */
  void loadTree() {
    requireFields();
    try {
      tree.load(query.values, levelOrderPositions(), query.nodes);
    } catch (IllegalTreeException illegal) {
      throw explain(illegal);
    }
    requireN();
  }

  /** Returns the query's board under either rules, or throws its {@link InvalidQueryException}. */
  Position<Label> startPosition() {
    if (query.isOpen()) {
      requireFields();
    } else {
      loadTree();
    }
    try {
      Position<Label> start = Position.start(levelOrder());
      requireN();
      return start;
    } catch (IllegalTreeException illegal) {
      throw explain(illegal);
    }
  }

  /** Returns the tree's labels, with null for a missing child. */
  List<@Nullable Label> levelOrder() {
    int[] positions = levelOrderPositions();
    List<@Nullable Label> entries = new ArrayList<>();
    for (int node = 0; node < query.nodes; node++) {
      if (positions[node] > 2 * node) {
        throw orphan(positions[node]);
      }
      while (entries.size() < positions[node]) {
        entries.add(null);
      }
      entries.add(label(node));
    }
    return entries;
  }

  /** Returns the label of a node, by its number in level order, from 0. */
  Label label(int node) {
    return query.isOpen()
        ? query.labels().ofEntry(query.values[node])
        : Label.of(query.values[node]);
  }

  static InvalidQueryException yEqualsX(Label x) {
    return new InvalidQueryException(
        ErrorCode.Y_EQUALS_X, "x and y are both " + x + ", but blue must take another node");
  }

  private void requireFields() {
    if (query.has(Field.MOVES)) {
      checkMoves();
    }
    if (query.invalidField != null) {
      throw new InvalidQueryException(ErrorCode.INVALID_FIELD, query.invalidField);
    }
    if (!query.has(Field.ROOT)) {
      throw rootIsMissing();
    }
    if (!query.has(Field.X) && !query.has(Field.MOVES)) {
      throw new InvalidQueryException(
          ErrorCode.MISSING_FIELD,
          "x is missing; give red's node or \"best\", or the moves so far");
    }
  }

  private void checkMoves() {
    String problem = query.labels().movesProblem;
    if (query.has(Field.X)) {
      if (query.unknownFields.refuses("moves")) {
        query.invalid("moves is an unknown field beside x (query.strict); give one of them");
      }
    } else if (problem != null) {
      query.invalid(problem);
    } else if (query.has(Field.Y)) {
      query.invalid("y stands beside moves, but must be the second of them");
    }
  }

  private void requireN() {
    if (contradictsN()) {
      throw nMismatch();
    }
  }

  static InvalidQueryException rootIsMissing() {
    return new InvalidQueryException(
        ErrorCode.MISSING_FIELD, "root is missing; give the tree, as in [1,2,3]");
  }

  /** Returns the value of x or y, after checking that the tree has such a node. */
  int node(Field field, long value) {
    if (value < 1 || value > tree.size()) {
      throw new InvalidQueryException(
          field == Field.X ? ErrorCode.X_NOT_IN_TREE : ErrorCode.Y_NOT_IN_TREE,
          field.label() + " is " + WholeNumber.describe(value) + butTheNodesAre(tree.size()));
    }
    return (int) value;
  }

  Layout layout() {
    return query.nested ? Layout.LEVEL : query.layout == null ? defaultLayout : query.layout;
  }

  /** Returns the positions of the nodes, after converting those of a heap to level order. */
  private int[] levelOrderPositions() {
    if (layout() == Layout.LEVEL) {
      return query.positions;
    }
    if (heapInLevelOrder.length < query.nodes) {
      heapInLevelOrder = new int[query.positions.length];
    }
    int orphan = Layout.heapToLevel(query.positions, query.nodes, heapInLevelOrder);
    if (orphan >= 0) {
      throw orphan(orphan);
    }
    return heapInLevelOrder;
  }

  private InvalidQueryException explain(IllegalTreeException illegal) {
    InvalidQueryException rejection =
        switch (illegal.defect()) {
          case EMPTY ->
              new InvalidQueryException(
                  ErrorCode.EMPTY_TREE, "root has no nodes; a game needs one");
          case ORPHAN -> orphan(illegal.position());
          case EVEN_SIZE ->
              new InvalidQueryException(
                  ErrorCode.EVEN_N,
                  "root has "
                      + query.nodes
                      + " nodes, but a classic game needs an odd number"
                      + OR_OPEN_RULES);
          case OUT_OF_RANGE -> outOfRange(nodeAt(illegal.position()));
          case DUPLICATE -> duplicate(nodeAt(illegal.position()));
        };
    boolean outranked = rejection.code.compareTo(ErrorCode.N_MISMATCH) > 0 && contradictsN();
    return outranked ? nMismatch() : rejection;
  }

  private boolean contradictsN() {
    return query.has(Field.N) && query.n != query.nodes;
  }

  private InvalidQueryException nMismatch() {
    String count = query.nodes == 1 ? "1 node" : query.nodes + " nodes";
    return new InvalidQueryException(
        ErrorCode.N_MISMATCH, "n is " + WholeNumber.describe(query.n) + ", but root has " + count);
  }

  private InvalidQueryException orphan(int position) {
    boolean heap = layout() == Layout.HEAP;
    Layout other = heap ? Layout.LEVEL : Layout.HEAP;
    String advice =
        other.firstOrphan(query.positions, query.nodes) < 0
            ? "the list would fit \"layout\":\"" + (heap ? "level" : "heap") + "\""
            : heap
                ? "in a heap, entry i has its children at 2i+1 and 2i+2"
                : "in level order, each node takes the next two entries as its children";
    return new InvalidQueryException(
        ErrorCode.ORPHAN_NODE, "root[" + position + "] has no parent; " + advice);
  }

  private InvalidQueryException outOfRange(int node) {
    long value =
        query.values[node] == ParsedQuery.OUT_OF_RANGE_ENTRY
            ? query.outOfRangeValue
            : query.values[node];
    String place = query.nested ? "a node" : entry(node);
    String advice = value == 0 || value == -1 ? "; write a missing child as null" : "";
    return new InvalidQueryException(
        ErrorCode.VALUE_OUT_OF_RANGE,
        place
            + " is "
            + WholeNumber.describe(value)
            + butTheNodesAre(query.nodes)
            + advice
            + OR_OPEN_RULES);
  }

  private InvalidQueryException duplicate(int repeat) {
    Label value = label(repeat);
    int first = 0;
    while (!label(first).equals(value)) {
      first++;
    }
    String places = query.nested ? "two nodes" : entry(first) + " and " + entry(repeat);
    return new InvalidQueryException(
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
