package io.treegame.query;

import io.treegame.output.ByteBuilder;
import io.treegame.output.Slice;
import java.util.Arrays;
import java.util.function.Predicate;

/**
 * A list of values in primitive arrays, which are reused.
 *
 * <p>A null is a gap: it takes a position in the list, but no index. Every other value is one int,
 * its <em>entry</em>. A small number is its own entry, so a classic tree needs nothing more. The
 * entry of any other value is negative, and points into a table of wide values.
 */
public final class Values {
  /**
   * The free space at the end of the list, which a scanner fills and then passes to {@link
   * #commit}. It has copies of the list's fields, so that the scanner's loop can hold them in
   * registers.
   *
   * <p>Tuned: this replaces a call of {@link #add} for each entry. {@code solve} takes 8% less CPU
   * time at 99 nodes.
   */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  public record Room(int[] entries, int[] positions, int size, int length) {
    /** Writes an entry, whose index and position count from the end of the list. */
    public void put(int index, int entry, int position) {
      entries[size + index] = entry;
      positions[size + index] = length + position;
    }
  }

  private final MemoryLimit memory;
  int[] entries = new int[16];
  int[] positions = new int[16];

  /** The number of values, without the gaps. */
  int size;

  /** The number of values and gaps together. */
  int length;

  private boolean gapsAreZeros;

  // A wide value is an integer, or the start and the end of its text in the two halves of a long.
  private long[] wide = new long[8];
  private Kind[] kinds = new Kind[8];
  private int wideCount;
  private final ByteBuilder texts = new ByteBuilder();

  Values(MemoryLimit memory) {
    this.memory = memory;
  }

  public void add(Value value) {
    reserve(1).put(0, entryFor(value), 0);
    commit(1, 1);
  }

  public void addGap() {
    length++;
  }

  /** Makes room, in which a scanner adds many values in one step. */
  public Room reserve(int more) {
    if (more > entries.length - size) {
      entries = Arrays.copyOf(entries, Math.max(size + more, size + size / 2));
      positions = Arrays.copyOf(positions, entries.length);
    }
    return new Room(entries, positions, size, length);
  }

  /**
   * Appends the values that were put into the {@link Room}. With the gaps among them, they take
   * {@code positionsTaken} positions.
   */
  public void commit(int values, int positionsTaken) {
    memory.take((long) values * MemoryLimit.NODE_BYTES);
    size += values;
    length += positionsTaken;
  }

  /**
   * Like {@link #commit}, for a list that has no nulls, and whose zeros were left out. {@link
   * Zeros} brings them back where they are labels.
   */
  public void commitWithZerosAsGaps(int values, int positionsTaken) {
    gapsAreZeros = true;
    commit(values, positionsTaken);
  }

  public int entryFor(Value value) {
    long bits = value.integer();
    if (value.kind() == Kind.INTEGER && bits >>> 31 == 0) {
      return (int) bits;
    }
    memory.take(MemoryLimit.WIDE_BYTES + MemoryLimit.bytesFor(value.text()));
    if (value.kind() != Kind.INTEGER) {
      Slice text = value.text();
      bits = (long) texts.length() << 32 | texts.add(text).length();
    }
    if (wideCount == wide.length) {
      wide = Arrays.copyOf(wide, wideCount + wideCount / 2);
      kinds = Arrays.copyOf(kinds, wide.length);
    }
    wide[wideCount] = bits;
    kinds[wideCount] = value.kind();
    return ~wideCount++;
  }

  Kind kind(int index) {
    return entries[index] >= 0 ? Kind.INTEGER : kinds[~entries[index]];
  }

  long integer(int index) {
    return entries[index] >= 0 ? entries[index] : wide[~entries[index]];
  }

  Slice text(int index) {
    long span = wide[~entries[index]];
    return new Slice(texts.array(), (int) (span >>> 32), (int) span);
  }

  Value get(int index) {
    return kind(index) == Kind.INTEGER
        ? Value.of(integer(index))
        : Value.of(kind(index), text(index));
  }

  boolean hasOnlySmallNumbers() {
    return wideCount == 0;
  }

  /** Turns the chosen values into gaps. */
  void removeIf(Predicate<Value> isGap) {
    int kept = 0;
    for (int index = 0; index < size; index++) {
      if (!isGap.test(get(index))) {
        entries[kept] = entries[index];
        positions[kept++] = positions[index];
      }
    }
    size = kept;
  }

  /** Turns each 0 and each empty string into a gap. */
  void removeZeros() {
    // Most lists have neither, which this loop finds out quickly: an entry minus 1 is negative only
    // for a 0 or a wide value.
    int signs = 0;
    for (int index = 0; index < size; index++) {
      signs |= entries[index] - 1;
    }
    if (signs < 0) {
      removeIf(
          value ->
              value.kind() == Kind.INTEGER
                  ? value.integer() == 0
                  : value.kind() == Kind.STRING && value.text().length() == 0);
    }
  }

  /** Undoes {@link #commitWithZerosAsGaps}. */
  void restoreZeros() {
    if (gapsAreZeros) {
      int index = size - 1;
      // The zeros are counted against the memory limit before the arrays grow to hold them.
      commit(length - size, 0);
      reserve(0);
      for (int position = length - 1; position >= 0; position--) {
        entries[position] = index >= 0 && positions[index] == position ? entries[index--] : 0;
        positions[position] = position;
      }
    }
  }

  void clear() {
    size = length = wideCount = 0;
    gapsAreZeros = false;
    texts.cutTo(0);
  }
}
