package io.treegame.query;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Checks up to 64 bytes of a list of positive numbers and nulls at once, with no branch on a byte.
 *
 * <p>It regroups the bytes into eight planes: plane k holds bit k of each of them. A few logical
 * operations on the planes then give a mask of all commas, of all digits and so on, and a shift
 * tells whether each is followed by what must follow it.
 *
 * <p>Until {@link #inReadingOrder}, byte j of word i has bit i of byte j of a mask.
 */
final class Block {
  /** Multiplied by a byte, repeats it through a word. */
  static final long EACH_BYTE = 0x0101010101010101L;

  static final int MIN_BYTES = 16;

  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  /** The commas that end the sound entries at the block's start. The first byte is bit 0. */
  long commas;

  /** Where those of them start that are numbers. A word can be read at each. */
  long numbers;

  /** Whether something else follows them, such as the list's end. */
  boolean isLast;

  private final long[] planes = new long[8];

  /** Returns eight bytes, with the first in the lowest place. */
  static long word(byte[] bytes, int at) {
    return (long) WORDS.get(bytes, at);
  }

  /** The block must start where an entry does, with at least {@link #MIN_BYTES} before the end. */
  void read(byte[] bytes, int at, int end) {
    for (int i = 0; i < 8; i++) {
      planes[i] = word(bytes, Math.min(at + 8 * i, end - 8));
    }
    exchange(4, 0x0F * EACH_BYTE);
    exchange(2, 0x33 * EACH_BYTE);
    exchange(1, 0x55 * EACH_BYTE);

    long comma = high(',') & low(',');
    long space = high(' ') & low(' ');
    long n = high('n') & low('n');
    long u = high('u') & low('u');
    long l = high('l') & low('l');
    long digit = high('0') & ~(planes[3] & (planes[2] | planes[1]));
    long start = after(comma | space) | 1;
    long faults = start & ~(space | n | (digit & ~low('0')));
    faults |= after(digit) & ~(digit | comma);
    faults |= after(n) & ~u;
    faults |= (after(u) | after(after(u))) & ~l;
    faults |= after(after(after(u))) & ~comma;

    isLast = faults != 0;
    commas = inReadingOrder(comma) & lowest(Math.min(64, end - at - 7));
    if (isLast) {
      commas &= ~(-1L << Long.numberOfTrailingZeros(inReadingOrder(faults)));
    }
    numbers = inReadingOrder(start & digit) & lowest(length());
  }

  /** Returns the number of bytes up to and including the last of {@link #commas}. */
  int length() {
    return 64 - Long.numberOfLeadingZeros(commas);
  }

  /** One round of turning words into planes: words that lie a step apart trade half their bits. */
  private void exchange(int step, long lowHalves) {
    for (int pair = 0; pair < 4; pair++) {
      int i = pair + (pair & -step);
      long difference = ((planes[i] >>> step) ^ planes[i + step]) & lowHalves;
      planes[i] ^= difference << step;
      planes[i + step] ^= difference;
    }
  }

  /** Returns the bytes that share their high four bits with the character. */
  private long high(char like) {
    return (bit(7, like) & bit(5, like)) & bit(6, like) & bit(4, like);
  }

  private long low(char like) {
    return (bit(3, like) & bit(2, like)) & bit(0, like) & bit(1, like);
  }

  private long bit(int k, char like) {
    return ((like >> k) & 1) == 1 ? planes[k] : ~planes[k];
  }

  /** Returns the bytes that come right after those of the mask. */
  private static long after(long mask) {
    return (mask << 8) | ((mask >>> 55) & 0xFE);
  }

  /** Mirrors a mask, seen as eight rows of eight bits, at its diagonal. */
  private static long inReadingOrder(long mask) {
    mask = swap(mask, 7, 0x00AA00AA00AA00AAL);
    mask = swap(mask, 14, 0x0000CCCC0000CCCCL);
    return swap(mask, 28, 0x00000000F0F0F0F0L);
  }

  private static long swap(long mask, int distance, long lowerBits) {
    long difference = (mask ^ (mask >>> distance)) & lowerBits;
    return mask ^ difference ^ (difference << distance);
  }

  /** Returns a mask of so many bits. */
  private static long lowest(int bits) {
    return bits == 0 ? 0 : -1L >>> -bits;
  }
}
