package io.treegame.query;

import io.treegame.game.Tree;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A query as it was read, in any spelling, and before it is checked. One instance is reused. */
final class Query {
  static final int MAX_ID_CHARACTERS = 256;

  /** An x or y that is left to the solver. */
  static final long BEST = Long.MAX_VALUE;

  /** An entry whose number no node can have. The first such number is {@link #unfitValue}. */
  static final int UNFIT = -1;

  // The entries of root that are nodes, and the index of each among all its entries.
  int[] values = new int[64];
  int[] positions = new int[64];
  int nodes;

  /** The number of entries, nulls included. */
  int length;

  long unfitValue;
  boolean hasUnfitValue;

  /** Whether the tree came as nested nodes, so that its entries are ours and not the sender's. */
  boolean nested;

  long n;
  long x;
  long y;
  boolean scores;
  @Nullable Layout layout;

  /** The id as JSON, or nothing. */
  final Output id = new Output();

  /** The id as text, where that differs from its JSON by more than quotes. */
  @Nullable String idText;

  /** The first fault in a field. Reading goes on after one, since broken syntax outranks it. */
  @Nullable String invalidField;

  private final Set<Field> present = EnumSet.noneOf(Field.class);

  void clear() {
    nodes = 0;
    length = 0;
    hasUnfitValue = false;
    nested = false;
    y = BEST;
    scores = false;
    layout = null;
    id.cutTo(0);
    idText = null;
    invalidField = null;
    present.clear();
  }

  boolean has(Field field) {
    return present.contains(field);
  }

  /** Notes that the query has the field, and returns false if it had it already. */
  boolean claim(Field field) {
    return present.add(field);
  }

  void reserveNodes(int more) {
    if (more > positions.length - nodes) {
      values = Arrays.copyOf(values, Math.max(nodes + more, nodes + nodes / 2));
      positions = Arrays.copyOf(positions, values.length);
    }
  }

  void addEntry(int entry) {
    if (entry != Tree.NONE) {
      reserveNodes(1);
      values[nodes] = entry;
      positions[nodes++] = length;
    }
    length++;
  }

  void addMissingChild() {
    addEntry(Tree.NONE);
  }

  /** Returns the entry that stands for a node with this value. */
  int entryFor(long value) {
    if (value >= 1 && value <= Integer.MAX_VALUE) {
      return (int) value;
    }
    if (!hasUnfitValue) {
      hasUnfitValue = true;
      unfitValue = value;
    }
    return UNFIT;
  }

  void invalid(String reason) {
    if (invalidField == null) {
      invalidField = reason;
    }
  }
}
