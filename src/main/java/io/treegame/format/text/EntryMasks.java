package io.treegame.format.text;

import io.treegame.output.ByteBuilder;

/**
 * Validates a block of up to 64 bytes from a JSON list of whole numbers and nulls, without
 * branching on any single byte. It uses SWAR (SIMD within a register): each bit of a {@code long}
 * stands for one input byte, so one logical operation tests the whole block.
 *
 * <ol>
 *   <li>The block is loaded as eight words and transposed into eight bit planes. Plane k holds bit
 *       k of every byte.
 *   <li>ANDing the planes or their complements gives a mask for each character class. A comma is
 *       00101100, so its mask is set where planes 5, 3 and 2 are set and the others are clear.
 *   <li>Shifting a mask by one input byte checks the grammar. For example, only a digit or a comma
 *       may follow a digit. A byte that breaks a rule is a fault.
 *   <li>The entries whose commas come before the first fault are accepted.
 * </ol>
 *
 * <p>For example, these are the masks for the first 14 bytes of a query that continues with {@code
 * 12,null,7,305],"x":7}, with bit 0 on the left and a dot for a clear bit:
 *
 * <pre>
 * input         12,null,7,305]
 * plane 7       ..............
 * plane 6       ...1111......1
 * plane 5       1111111111111.
 * plane 4       11..1...1.1111
 * plane 3       ..11.111.1...1
 * plane 2       ..11111111..11
 * plane 1       .1.1....1.1...
 * plane 0       1...1...1.1.11
 *
 * comma         ..1....1.1....
 * digit         11......1.111.
 * start         1..1....1.1...   the first byte, and each byte after a comma or space
 * after(digit)  .11......1.111
 * faults        .............1   ] follows a digit, but is neither a digit nor a comma
 *
 * commas        ..1....1.1....   three entries are accepted, in 10 bytes
 * numbers       1.......1.....   two of them are numbers, at bytes 0 and 8
 * </pre>
 *
 * <p>{@link EntryScanner} then converts 12 and 7. Each one's index in the list is the number of
 * commas before it: 0 and 2. No comma follows 305, so the scanner's caller reads it.
 *
 * <p>The example shows every mask in reading order, where bit i stands for byte i. The
 * transposition actually leaves the planes interleaved: input byte 8i + j is at bit 8j + i. Logical
 * operations work in any bit order and {@link #after} allows for this one, so only the final masks
 * are converted, by {@link #inReadingOrder}.
 */
final class EntryMasks {
  /** Multiplying a byte by this constant broadcasts it to all eight bytes of a word. */
  static final long EACH_BYTE = 0x0101010101010101L;

  static final int MIN_BYTES = 16;

  /**
   * A mask of the commas that end the valid entries at the block's start. Bit i stands for byte i.
   */
  long commas;

  /**
   * A mask of the first byte of each number among those entries. Eight bytes can be read at each
   * without passing the end of the input.
   */
  long numbers;

  /** Whether one of those numbers is negative. */
  boolean hasMinus;

  /** Whether the block has a byte that breaks the pattern, such as the closing bracket. */
  boolean isLast;

  /**
   * Computes the masks for the block at {@code at}. That must be the start of an entry, and at
   * least {@link #MIN_BYTES} before {@code end}.
   */
  void read(byte[] bytes, int at, int end) {
    // Near the end of the input, the last word is loaded repeatedly to stay in bounds. The limit on
    // commas below discards whatever is found in those repeated bytes.
    int last = end - 8;
    // Every index of this array is a constant, so the JIT compiler keeps it in registers.
    long[] planes = {
      ByteBuilder.word(bytes, Math.min(at, last)),
      ByteBuilder.word(bytes, Math.min(at + 8, last)),
      ByteBuilder.word(bytes, Math.min(at + 16, last)),
      ByteBuilder.word(bytes, Math.min(at + 24, last)),
      ByteBuilder.word(bytes, Math.min(at + 32, last)),
      ByteBuilder.word(bytes, Math.min(at + 40, last)),
      ByteBuilder.word(bytes, Math.min(at + 48, last)),
      ByteBuilder.word(bytes, Math.min(at + 56, last))
    };
    transpose(planes);

    long comma = high(planes, ',') & low(planes, ',');
    long space = high(planes, ' ') & low(planes, ' ');
    long n = high(planes, 'n') & low(planes, 'n');
    long u = high(planes, 'u') & low(planes, 'u');
    long l = high(planes, 'l') & low(planes, 'l');
    // The digits are 0x30 to 0x39, so this excludes a low half of 10 to 15.
    long digit = high(planes, '0') & ~(planes[3] & (planes[2] | planes[1]));
    long minus = high(planes, '-') & low(planes, '-');
    long zero = digit & low(planes, '0');
    long start = after(comma | space) | 1;
    // An entry starts with a space, n, a minus sign or a digit. A number has no leading zero and
    // ends in a comma, and n must be followed by "ull,".
    long faults = start & ~(space | n | minus | digit);
    faults |= after(start & zero) & ~comma;
    faults |= after(minus) & ~(digit & ~zero);
    faults |= after(digit) & ~(digit | comma);
    faults |= after(n) & ~u;
    faults |= (after(u) | after(after(u))) & ~l;
    faults |= after(after(after(u))) & ~comma;

    isLast = faults != 0;
    commas = inReadingOrder(comma) & lowest(Math.min(64, end - at - 7));
    if (isLast) {
      commas &= ~(-1L << Long.numberOfTrailingZeros(inReadingOrder(faults)));
    }
    numbers = inReadingOrder(start & (digit | minus)) & lowest(length());
    hasMinus = minus != 0 && (inReadingOrder(minus) & numbers) != 0;
  }

  /** Returns the number of bytes up to and including the last of {@link #commas}. */
  int length() {
    return 64 - Long.numberOfLeadingZeros(commas);
  }

  /** Turns eight words into bit planes, in three rounds that pair words 4, 2 and 1 apart. */
  private static void transpose(long[] planes) {
    exchange(planes, 0, 4, 0x0F);
    exchange(planes, 1, 4, 0x0F);
    exchange(planes, 2, 4, 0x0F);
    exchange(planes, 3, 4, 0x0F);
    exchange(planes, 0, 2, 0x33);
    exchange(planes, 1, 2, 0x33);
    exchange(planes, 4, 2, 0x33);
    exchange(planes, 5, 2, 0x33);
    exchange(planes, 0, 1, 0x55);
    exchange(planes, 2, 1, 0x55);
    exchange(planes, 4, 1, 0x55);
    exchange(planes, 6, 1, 0x55);
  }

  /** Makes word i and the word {@code step} after it swap half of their bits. */
  private static void exchange(long[] planes, int i, int step, int lowHalves) {
    long difference = ((planes[i] >>> step) ^ planes[i + step]) & (lowHalves * EACH_BYTE);
    planes[i] ^= difference << step;
    planes[i + step] ^= difference;
  }

  /** Returns a mask of the bytes whose high four bits equal those of the character. */
  private static long high(long[] planes, char like) {
    return (bit(planes, 7, like) & bit(planes, 5, like))
        & bit(planes, 6, like)
        & bit(planes, 4, like);
  }

  private static long low(long[] planes, char like) {
    return (bit(planes, 3, like) & bit(planes, 2, like))
        & bit(planes, 0, like)
        & bit(planes, 1, like);
  }

  private static long bit(long[] planes, int k, char like) {
    return ((like >> k) & 1) == 1 ? planes[k] : ~planes[k];
  }

  /**
   * Moves each bit of an interleaved mask to the next input byte, as a left shift by one would in
   * reading order.
   */
  private static long after(long mask) {
    return (mask << 8) | ((mask >>> 55) & 0xFE);
  }

  /** Converts an interleaved mask to reading order, by transposing it as an 8 by 8 bit matrix. */
  private static long inReadingOrder(long mask) {
    mask = swap(mask, 7, 0x00AA00AA00AA00AAL);
    mask = swap(mask, 14, 0x0000CCCC0000CCCCL);
    return swap(mask, 28, 0x00000000F0F0F0F0L);
  }

  private static long swap(long mask, int distance, long lowerBits) {
    long difference = (mask ^ (mask >>> distance)) & lowerBits;
    return mask ^ difference ^ (difference << distance);
  }

  /** Returns a mask with the given number of low bits set. */
  private static long lowest(int bits) {
    return bits == 0 ? 0 : -1L >>> -bits;
  }
}
