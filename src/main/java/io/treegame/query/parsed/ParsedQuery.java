package io.treegame.query.parsed;

import io.treegame.game.Tree;
import io.treegame.query.outcome.KeptField;
import io.treegame.query.outcome.QueryId;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The fields of a query after parsing and before validation, whatever its input format. A solver
 * reuses one instance for all its queries.
 */
public final class ParsedQuery {
  public static final int MAX_ID_CHARACTERS = 256;

  /** The value of x or y that asks the solver to choose the best move. */
  public static final long BEST = Long.MAX_VALUE;

  /**
   * Replaces a node value that is below 1 or too large for an int. The first such value is kept in
   * {@link #outOfRangeValue} for the error message.
   */
  public static final int OUT_OF_RANGE_ENTRY = -1;

  // The values of the non-null entries of root, and the index of each in the full list.
  public int[] values = new int[64];
  public int[] positions = new int[64];
  public int nodes;

  /** The number of entries, nulls included. */
  public int length;

  public long outOfRangeValue;
  public boolean hasOutOfRangeValue;

  /**
   * Whether the tree was given as nested objects. The parser then computed the positions, so error
   * messages must not cite them.
   */
  public boolean nested;

  public long n;
  public long x;
  public long y;
  public boolean scores;
  public @Nullable Layout layout;

  /** The rules that the query names, if any. */
  public @Nullable Rules namedRules;

  /** The rules by which the parsers read labels. {@link #clear} leaves them as they are. */
  public Rules rules = Rules.CLASSIC;

  private @Nullable Labels labels;

  /** Stops the parsers before the nodes fill the heap. {@link #clear} leaves it as it is. */
  public MemoryLimit memory = MemoryLimit.NONE;

  /** A setting, which {@link #clear} leaves as it is. */
  public UnknownFields unknownFields = UnknownFields.IGNORED;

  public List<KeptField> kept = List.of();

  private @Nullable QueryId id;

  /**
   * The message for the first invalid field. Parsing continues after one, because a syntax error
   * later in the query takes precedence.
   */
  public @Nullable String invalidField;

  private final Set<Field> present = EnumSet.noneOf(Field.class);

  public void clear() {
    nodes = 0;
    length = 0;
    hasOutOfRangeValue = false;
    nested = false;
    y = BEST;
    scores = false;
    layout = null;
    namedRules = null;
    labels = null;
    id = null;
    kept = List.of();
    invalidField = null;
    present.clear();
  }

  public boolean isOpen() {
    return rules == Rules.OPEN;
  }

  /** Returns whether the query is about a game in progress. */
  public boolean hasMoves() {
    return has(Field.MOVES) && !has(Field.X);
  }

  /** Returns the labels. They are made on demand, so that a classic query does not pay for them. */
  public Labels labels() {
    if (labels == null) {
      labels = new Labels(this);
    }
    return labels;
  }

  public @Nullable QueryId id() {
    return id;
  }

  public void setId(QueryId id) {
    this.id = id;
  }

  public boolean has(Field field) {
    return present.contains(field);
  }

  /** Marks the field as present, and returns false if it already was. */
  public boolean claim(Field field) {
    return present.add(field);
  }

  public void reserveNodes(int more) {
    if (more > positions.length - nodes) {
      memory.requireNodes(nodes);
      values = Arrays.copyOf(values, Math.max(nodes + more, nodes + nodes / 2));
      positions = Arrays.copyOf(positions, values.length);
    }
  }

  public void addEntry(int entry) {
    if (entry != Tree.NONE) {
      reserveNodes(1);
      values[nodes] = entry;
      positions[nodes++] = length;
    }
    length++;
  }

  public void addMissingChild() {
    addEntry(Tree.NONE);
  }

  /** Returns the entry that stands for a node with this value. */
  public int entryFor(long value) {
    if (value >= 1 && value <= Integer.MAX_VALUE) {
      return (int) value;
    }
    if (!hasOutOfRangeValue) {
      hasOutOfRangeValue = true;
      outOfRangeValue = value;
    }
    return OUT_OF_RANGE_ENTRY;
  }

  public void invalid(String reason) {
    if (invalidField == null) {
      invalidField = reason;
    }
  }
}
