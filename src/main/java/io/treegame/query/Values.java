package io.treegame.query;

import io.treegame.output.ByteBuilder;
import java.util.Arrays;
import java.util.function.IntPredicate;

/**
 * A list of values that have not been interpreted, in primitive arrays that are reused.
 *
 * <p>A null is a gap: it takes a position in the list, but no index. Every other value is one int,
 * its <em>entry</em>. A small number is its own entry, so a classic tree needs nothing more. The
 * entry of any other value is negative, and points into a table of wide values.
 */
@SuppressWarnings("EnumOrdinal") // An ordinal is only an index into an array.
public final class Values {
  /** No label or id is longer. A longer text is counted with the copies that reading it makes. */
  private static final int ORDINARY_TEXT_BYTES = 4 * Label.MAX_CHARACTERS;

  private static final Kind[] KINDS = Kind.values();

  private final MemoryLimit memory;
  private int[] entries = new int[16];
  private int[] positions = new int[16];
  private int size;
  private int length;

  // A wide value is an integer, or the start and the end of its text in the two halves of a long.
  private long[] wide = new long[8];
  private byte[] kinds = new byte[8];
  private int wideCount;
  private final ByteBuilder texts = new ByteBuilder();

  Values(MemoryLimit memory) {
    this.memory = memory;
  }

  public int entryFor(long integer) {
    return integer >>> 31 == 0 ? (int) integer : addWide(Kind.INTEGER, integer);
  }

  /** Returns the entry for any other value. Only a word, a string and a fault have a text. */
  public int entryFor(Kind kind, Slice text) {
    memory.take(text.length() * (text.length() > ORDINARY_TEXT_BYTES ? 8L : 3L));
    long start = texts.length();
    return addWide(kind, start << 32 | texts.add(text.bytes(), text.from(), text.to()).length());
  }

  public void add(int entry) {
    memory.take(MemoryLimit.NODE_BYTES);
    reserve(1);
    entries[size] = entry;
    positions[size++] = length++;
  }

  public void addGap() {
    length++;
  }

  /** Makes room for {@link #put}, with which a scanner adds many values in one step. */
  public void reserve(int more) {
    if (more > entries.length - size) {
      grow(more);
    }
  }

  /** Writes a value, whose index and position count from the end of the list. */
  public void put(int index, int entry, int position) {
    entries[size + index] = entry;
    positions[size + index] = length + position;
  }

  /** Appends the values that were put, which with their gaps take so many positions. */
  public void commit(int values, int positionsTaken) {
    memory.take((long) values * MemoryLimit.NODE_BYTES);
    size += values;
    length += positionsTaken;
  }

  void clear() {
    size = 0;
    length = 0;
    wideCount = 0;
    texts.cutTo(0);
  }

  /** Returns the number of values, without the gaps. */
  int size() {
    return size;
  }

  int length() {
    return length;
  }

  boolean hasOnlySmallNumbers() {
    return wideCount == 0;
  }

  int[] entries() {
    return entries;
  }

  int[] positions() {
    return positions;
  }

  Kind kind(int index) {
    return entries[index] >= 0 ? Kind.INTEGER : KINDS[kinds[~entries[index]]];
  }

  long integer(int index) {
    return entries[index] >= 0 ? entries[index] : wide[~entries[index]];
  }

  Slice text(int index) {
    if (kind(index) == Kind.INTEGER) {
      return Slice.of(Long.toString(integer(index)));
    }
    long span = wide[~entries[index]];
    return new Slice(texts.array(), (int) (span >>> 32), (int) span);
  }

  Label label(int index) {
    return kind(index) == Kind.INTEGER ? Label.of(integer(index)) : Label.of(text(index).text());
  }

  /** Returns the value as a message shows it. */
  String describe(int index) {
    return switch (kind(index)) {
      case LIST -> "a list";
      case OBJECT -> "an object";
      case INTEGER -> WholeNumber.describe(integer(index));
      default -> (kind(index) == Kind.STRING ? "the string " : "") + text(index).excerpt();
    };
  }

  /** Replaces a value by the integer that it stands for. */
  void replace(int index, long integer) {
    entries[index] = entryFor(integer);
  }

  /** Turns the values at the chosen indexes into gaps. */
  void removeIf(IntPredicate isGap) {
    int kept = 0;
    for (int index = 0; index < size; index++) {
      if (!isGap.test(index)) {
        entries[kept] = entries[index];
        positions[kept++] = positions[index];
      }
    }
    size = kept;
  }

  private void grow(int more) {
    entries = Arrays.copyOf(entries, Math.max(size + more, size + size / 2));
    positions = Arrays.copyOf(positions, entries.length);
  }

  private int addWide(Kind kind, long bits) {
    memory.take(MemoryLimit.WIDE_BYTES);
    if (wideCount == wide.length) {
      wide = Arrays.copyOf(wide, wideCount + wideCount / 2);
      kinds = Arrays.copyOf(kinds, wide.length);
    }
    wide[wideCount] = bits;
    kinds[wideCount] = (byte) kind.ordinal();
    return ~wideCount++;
  }
}
