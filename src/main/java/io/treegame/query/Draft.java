package io.treegame.query;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The fields of a query as they were sent, in any format, before any default or rule is applied. It
 * is filled from a format's cursor, and only the {@link Solver} and its helpers read it. It is
 * reused from query to query.
 */
@SuppressWarnings("EnumOrdinal") // An ordinal is only an index into an array.
public final class Draft {
  /** The memory that is counted for each {@link Extra}, whose list has arrays of its own. */
  private static final int EXTRA_BYTES = 800;

  /**
   * A field that is given a second time, or whose name is a typing slip (see {@link Key#isSlip}).
   * The {@link Validator} decides whether it makes the query invalid.
   */
  record Extra(Key key, Value value, Values items) {}

  private final MemoryLimit memory;
  private @Nullable Value[] fields = {};
  final Values tree;
  final Values moves;
  final List<Extra> extras = new ArrayList<>();
  private final Map<String, KeptField> kept = new LinkedHashMap<>();
  @Nullable String firstUnknown;

  /**
   * Whether the tree came as nested nodes. The sender then wrote no list, so a message must not
   * name a position in one.
   */
  boolean isNested;

  /** The fields whose value, or whose items, may be 0 or empty because they were not set. */
  final Set<Field> zeroMayBeUnset = EnumSet.noneOf(Field.class);

  public Draft(MemoryLimit memory) {
    this.memory = memory;
    tree = new Values(memory);
    moves = new Values(memory);
    clear();
  }

  public void clear() {
    fields = new Value[Field.ALL.size()];
    tree.clear();
    moves.clear();
    extras.clear();
    if (!kept.isEmpty()) {
      kept.clear();
    }
    firstUnknown = null;
    isNested = false;
    zeroMayBeUnset.clear();
  }

  /** Adds a field. If its value is a list, the items go into the list that is returned. */
  public Values add(Key key, Value value) {
    Field field = Objects.requireNonNull(key.field());
    memory.take(MemoryLimit.bytesFor(value.text()));
    if (key.isSlip() || has(field)) {
      memory.take(EXTRA_BYTES);
      extras.add(new Extra(key, value, new Values(memory)));
      return extras.get(extras.size() - 1).items;
    }
    fields[field.ordinal()] = value;
    return field == Field.ROOT ? tree : moves;
  }

  /** Adds a root whose nodes were nested, and returns the list for them. */
  public Values addNested(Key root) {
    isNested = true;
    return add(root, Value.LIST);
  }

  /**
   * Notes that a 0 or an empty string in this field may stand for "not set", as it does in
   * Protobuf. {@link Zeros} decides whether it does.
   */
  public void noteZeroMayBeUnset(Key key) {
    if (key.field() != null && !key.isSlip()) {
      zeroMayBeUnset.add(key.field());
    }
  }

  public void addUnknown(String name) {
    firstUnknown = firstUnknown == null ? name : firstUnknown;
  }

  /** Adds a kept field. One that is spelt exactly as in the setting replaces any earlier one. */
  public void keep(Key key, KeptField field) {
    kept.merge(
        field.name(), field, (first, next) -> key.name().equals(field.name()) ? next : first);
  }

  public boolean has(Field field) {
    return get(field) != null;
  }

  public List<KeptField> kept() {
    return kept.isEmpty() ? List.of() : List.copyOf(kept.values());
  }

  @Nullable Value get(Field field) {
    return fields[field.ordinal()];
  }

  /** Gives a tree that came without any move an empty list of moves. */
  void startGameIfUnopened() {
    if (!has(Field.X) && !has(Field.Y) && !has(Field.MOVES)) {
      fields[Field.MOVES.ordinal()] = Value.LIST;
    }
  }

  void remove(Field field) {
    fields[field.ordinal()] = null;
  }

  /** Returns where a node stands, for a message. */
  String placeOf(int node) {
    return isNested ? "a node of root" : "root[" + tree.positions[node] + "]";
  }
}
