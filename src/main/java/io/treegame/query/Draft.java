package io.treegame.query;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a value holds, in any format, before any rule is applied. A decoder fills it in, and the
 * {@link Validator} reads it. It is reused from query to query.
 */
@SuppressWarnings("EnumOrdinal") // An ordinal is only an index into an array.
public final class Draft {
  static final int ABSENT = -1;

  /** An {@link Extra} has arrays of its own. */
  private static final int EXTRA_BYTES = 800;

  /** A field that came before, or whose name is a slip. Its value is at an index of the values. */
  record Extra(Key key, int index, Values items) {}

  private final MemoryLimit memory;

  /** The value of each field. Of a list it has only the kind. */
  final Values values;

  final Values tree;
  final Values moves;
  final List<Extra> extras = new ArrayList<>();
  private final int[] indexes = new int[Field.values().length];
  private List<KeptField> kept = List.of();
  private @Nullable String firstUnknown;
  private boolean isNested;

  public Draft(MemoryLimit memory) {
    this.memory = memory;
    values = new Values(memory);
    tree = new Values(memory);
    moves = new Values(memory);
    clear();
  }

  public void clear() {
    values.clear();
    tree.clear();
    moves.clear();
    extras.clear();
    Arrays.fill(indexes, ABSENT);
    kept = List.of();
    firstUnknown = null;
    isNested = false;
  }

  /** Returns the list that makes the entries for {@link #add}. */
  public Values values() {
    return values;
  }

  /** Adds a field. If its value is a list, the items go into the list that is returned. */
  public Values add(Key key, int entry) {
    Field field = Objects.requireNonNull(key.field());
    values.add(entry);
    if (key.isSlip() || has(field)) {
      memory.take(EXTRA_BYTES);
      Extra extra = new Extra(key, values.size() - 1, new Values(memory));
      extras.add(extra);
      return extra.items;
    }
    indexes[field.ordinal()] = values.size() - 1;
    return field == Field.ROOT ? tree : moves;
  }

  public void addUnknown(String name) {
    firstUnknown = firstUnknown == null ? name : firstUnknown;
  }

  /** Adds a kept field. Of two with the same name, the later one wins only if it is preferred. */
  public void keep(KeptField field, boolean isPreferred) {
    List<KeptField> all = new ArrayList<>(kept);
    int earlier = 0;
    while (earlier < all.size() && !all.get(earlier).name().equals(field.name())) {
      earlier++;
    }
    if (earlier == all.size()) {
      all.add(field);
    } else if (isPreferred) {
      all.set(earlier, field);
    }
    kept = Collections.unmodifiableList(all);
  }

  /** Notes that the tree came as nested nodes, so its positions are none that the sender wrote. */
  public void markNested() {
    isNested = true;
  }

  public boolean has(Field field) {
    return indexOf(field) != ABSENT;
  }

  public List<KeptField> kept() {
    return kept;
  }

  int indexOf(Field field) {
    return indexes[field.ordinal()];
  }

  @Nullable String firstUnknown() {
    return firstUnknown;
  }

  boolean isNested() {
    return isNested;
  }
}
