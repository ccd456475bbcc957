package io.treegame.query;

import io.treegame.game.IllegalTreeException;
import io.treegame.game.IllegalTreeException.Defect;
import io.treegame.game.Tree;
import io.treegame.query.Validator.Question;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The tree of a draft, loaded for play. In the {@link Tree}, a node's value is its label under
 * classic rules, and the rank of its label under open rules. It is reused from query to query.
 */
final class Board {
  static final String OR_OPEN_RULES = "; open rules (\"rules\":\"open\") allow any board";

  final Tree tree = Tree.ofAnySize();
  private final Ranking ranking = new Ranking();
  private final MemoryLimit memory;
  private Draft draft;
  private boolean isOpen;
  private int[] nodeValues = {};
  private int[] positions = {};

  Board(MemoryLimit memory) {
    this.memory = memory;
    draft = new Draft(memory);
  }

  /** Loads the tree, or throws its first fault in the order of {@link ErrorCode}. */
  Tree load(Draft checked, Question question) {
    draft = checked;
    isOpen = question.rules() == Rules.OPEN;
    Values labels = draft.tree;
    int size = labels.size;
    if (size == 0) {
      throw new InvalidQueryException(ErrorCode.EMPTY_TREE, "root has no nodes; a game needs one");
    }
    memory.take(isOpen ? (long) size * MemoryLimit.RANK_BYTES : 0);
    positions = question.layout().toLevelOrder(labels.positions, size);
    nodeValues = isOpen ? ranking.rank(labels) : labels.entries;
    try {
      tree.load(nodeValues, positions, size);
    } catch (IllegalTreeException illegal) {
      int orphan = question.layout().firstOrphan(labels.positions, size);
      if (orphan >= 0) {
        throw orphan(question.layout(), orphan);
      }
      checkSize(question.n());
      int node = Arrays.binarySearch(positions, 0, size, illegal.position());
      throw illegal.defect() == Defect.DUPLICATE ? duplicate(node) : outOfRange(node);
    }
    checkSize(question.n());
    return tree;
  }

  /** Returns the tree's value for a label, or {@link Tree#NONE} if no node has that label. */
  int find(Value value) {
    boolean isInRange = value.integer() >= 1 && value.integer() <= tree.size();
    return isOpen ? ranking.find(draft.tree, value) : isInRange ? (int) value.integer() : Tree.NONE;
  }

  int find(Value value, String name, ErrorCode ifMissing) {
    int node = find(value);
    if (node == Tree.NONE) {
      throw new InvalidQueryException(ifMissing, name + " is " + value + ", but " + lacks(value));
    }
    return node;
  }

  Label labelOf(int value) {
    return isOpen ? draft.tree.get(ranking.nodeOf(value)).label() : Label.of(value);
  }

  /**
   * Returns blue's score for each reply to x. Under classic rules they are in the order of the
   * nodes' values, and under open rules in the order in which the query lists the nodes.
   */
  int[] scores(int x) {
    memory.take((long) tree.size() * MemoryLimit.SCORE_BYTES);
    int[] byValue = tree.scores(x);
    IntStream values = Arrays.stream(nodeValues, 0, tree.size());
    return isOpen ? values.map(value -> byValue[value - 1]).toArray() : byValue;
  }

  /** Returns the labels in level order, with null for a missing child. */
  List<@Nullable Label> levelOrder() {
    @Nullable Label[] entries = new Label[positions[tree.size() - 1] + 1];
    for (int node = 0; node < tree.size(); node++) {
      entries[positions[node]] = draft.tree.get(node).label();
    }
    return Arrays.asList(entries);
  }

  /** Says that the tree lacks a label. 7 and "7" are different labels, which is easy to miss. */
  String lacks(Value value) {
    Values labels = draft.tree;
    if (!isOpen) {
      return labels.size == 1 ? "the only node is 1" : "the nodes are 1 to " + labels.size;
    }
    String kind = labels.kind(0) == Kind.STRING ? "strings" : "integers";
    return "the tree has no such node"
        + (value.kind() == labels.kind(0) ? "" : "; its labels are " + kind);
  }

  private void checkSize(@Nullable Value n) {
    int size = draft.tree.size;
    if (n != null && n.integer() != size) {
      String count = size == 1 ? "1 node" : size + " nodes";
      throw defect(ErrorCode.N_MISMATCH, "n is " + n + ", but root has " + count, "");
    }
    if (!isOpen && size % 2 == 0) {
      String reason = "root has " + size + " nodes, but a classic game needs an odd number";
      throw defect(ErrorCode.EVEN_N, reason, OR_OPEN_RULES);
    }
  }

  private InvalidQueryException orphan(Layout layout, int position) {
    boolean heap = layout == Layout.HEAP;
    String advice =
        (heap ? Layout.LEVEL : Layout.HEAP).firstOrphan(draft.tree.positions, draft.tree.size) < 0
            ? "the list would fit \"layout\":\"" + (heap ? "level" : "heap") + "\""
            : heap
                ? "in a heap, entry i has its children at 2i+1 and 2i+2"
                : "in level order, each node takes the next two entries as its children";
    return new InvalidQueryException(
        ErrorCode.ORPHAN_NODE, "root[" + position + "] has no parent; " + advice);
  }

  private InvalidQueryException outOfRange(int node) {
    String found = draft.placeOf(node) + " is " + draft.tree.get(node);
    return defect(
        ErrorCode.VALUE_OUT_OF_RANGE,
        found + ", but " + lacks(draft.tree.get(node)),
        OR_OPEN_RULES);
  }

  private InvalidQueryException duplicate(int repeat) {
    int first = 0;
    while (nodeValues[first] != nodeValues[repeat]) {
      first++;
    }
    String places =
        draft.isNested ? "two nodes" : draft.placeOf(first) + " and " + draft.placeOf(repeat);
    String reason =
        places + " are both " + draft.tree.get(repeat).label() + ", but values must differ";
    return draft.tree.integer(repeat) <= 0
        ? defect(ErrorCode.DUPLICATE_VALUE, reason, "")
        : new InvalidQueryException(ErrorCode.DUPLICATE_VALUE, reason);
  }

  /**
   * Returns the error, with the advice after its reason. But programs often write 0 or a negative
   * number for a missing child. The usual advice, to use open rules, would make that a node and
   * answer for another tree. So a list with such a number gets the advice to write null.
   */
  private InvalidQueryException defect(ErrorCode code, String reason, String advice) {
    Values labels = draft.tree;
    for (int node = 1; node < labels.size && labels.kind(0) == Kind.INTEGER; node++) {
      if (labels.integer(node) <= 0) {
        String gap = "; " + labels.get(node) + " counts as a node: write a missing child as null";
        return new InvalidQueryException(code, reason + gap);
      }
    }
    return new InvalidQueryException(code, reason + advice);
  }
}
