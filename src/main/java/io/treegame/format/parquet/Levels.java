package io.treegame.format.parquet;

import io.treegame.output.ByteBuilder;

/**
 * Searches an array of levels, eight in each step. Every array has {@link #SLACK} more bytes than
 * levels, so that a step may go past the last one.
 */
final class Levels {
  static final int MAX = 127;
  static final int SLACK = Long.BYTES;

  /** A level times this is that level in all eight bytes. */
  static final long EACH_BYTE = 0x0101010101010101L;

  private static final long TOP_BITS = EACH_BYTE << 7;

  /** Multiplying by this moves the top bits of all bytes into the highest byte. */
  private static final long GATHER = 0x0002040810204081L;

  private Levels() {}

  /** Returns how many of the levels in the range are at least as high as the given one. */
  static int count(byte[] levels, int from, int to, int level) {
    int count = 0;
    int at = from;
    for (; at + Long.BYTES <= to; at += Long.BYTES) {
      count += Long.bitCount(atLeast(levels, at, level));
    }
    return count + Long.bitCount(atLeast(levels, at, level) & ~(-1L << (Byte.SIZE * (to - at))));
  }

  /** Returns a bit for each of up to 64 levels, which is set if it is at least the given one. */
  static long mask(byte[] levels, int from, int count, int level) {
    long mask = 0;
    for (int done = 0; done < count; done += Long.BYTES) {
      mask |= (atLeast(levels, from + done, level) * GATHER) >>> (Long.SIZE - Byte.SIZE) << done;
    }
    return mask & (-1L >>> (Long.SIZE - count));
  }

  /**
   * Returns the index after the last entry of the row that begins at {@code start}. The array holds
   * {@code length} repetition levels.
   */
  static int endOfRow(byte[] repetitions, int start, int length) {
    for (int at = start + 1; at < length; at += Long.BYTES) {
      long zeros = atLeast(repetitions, at, 1) ^ TOP_BITS;
      if (zeros != 0) {
        return Math.min(length, at + Long.numberOfTrailingZeros(zeros) / Byte.SIZE);
      }
    }
    return length;
  }

  /**
   * Tests eight levels, and returns a word with the top bit set in each byte that is at least the
   * given level. Each top bit is set first, and the subtraction clears it in the bytes that are
   * lower.
   */
  private static long atLeast(byte[] levels, int at, int level) {
    return ((ByteBuilder.word(levels, at) | TOP_BITS) - level * EACH_BYTE) & TOP_BITS;
  }
}
