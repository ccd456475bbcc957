package io.treegame.format.avro;

import io.treegame.output.ByteBuilder;
import io.treegame.query.Values;
import java.util.List;
import org.apache.avro.Schema;

/**
 * Reads a run of nulls and small numbers from an array, one node in each step.
 *
 * <p>A processor cannot predict whether a tree's next entry is null, or how long a number is. So
 * both come from arithmetic on eight bytes, and not from a branch. The run ends at anything else.
 *
 * <p>Tuned: this replaces reading each entry through the cursor. Going from an Avro query's bytes
 * to its result's is 2.2 times as fast at 99 nodes.
 */
final class EntryRun {
  /**
   * The most nulls that one step reads. Its eight bytes must also hold a union index, and a number
   * of up to three bytes.
   */
  private static final int MAX_NULLS = 4;

  /** Room is made before the values are counted against the memory limit, so it must be small. */
  private static final int MAX_ENTRIES = 1024;

  /** Avro writes the index 0 as the byte 0, and the index 1 as this one. */
  private static final int SECOND_BRANCH = 2;

  private EntryRun() {}

  /** Whether the items are the usual union, which starts with null and an integer. */
  static boolean fits(Schema items) {
    List<Schema> types = items.isUnion() ? items.getTypes() : List.of();
    return types.size() >= 2
        && types.get(0).getType() == Schema.Type.NULL
        && (types.get(1).getType() == Schema.Type.LONG
            || types.get(1).getType() == Schema.Type.INT);
  }

  /**
   * Reads a run, and returns the number of entries in it. It always stops before the last of the
   * {@code entriesLeft}, which the caller reads.
   */
  static int read(Datum datum, int entriesLeft, Values into) {
    byte[] bytes = datum.record.bytes();
    int lastStart = datum.record.to() - Long.BYTES;
    int limit = Math.min(entriesLeft, MAX_ENTRIES) - MAX_NULLS - 1;
    Values.Room room = into.reserve(limit);
    int at = datum.at;
    int values = 0;
    int entries = 0;
    while (entries < limit && at <= lastStart) {
      long word = ByteBuilder.word(bytes, at);
      int nullBits = Long.numberOfTrailingZeros(word | 1L << (Byte.SIZE * MAX_NULLS)) & -Byte.SIZE;
      int node = (int) (word >>> nullBits);
      // A number ends at the first byte whose top bit is clear. Its lowest bit is its sign.
      int lastBit = Integer.numberOfTrailingZeros(~node & 0x80808000);
      if ((node & 0x1FF) != SECOND_BRANCH || lastBit == Integer.SIZE) {
        break;
      }
      node &= (2 << lastBit) - 1;
      int number = (node >>> 9 & 0x3F) | (node >>> 10 & 0x1FC0) | (node >>> 11 & 0xFE000);
      entries += nullBits >>> 3;
      room.put(values++, number, entries++);
      at += (nullBits + lastBit + 1) >>> 3;
    }
    into.commit(values, entries);
    datum.at = at;
    return entries;
  }
}
