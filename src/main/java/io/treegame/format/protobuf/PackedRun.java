package io.treegame.format.protobuf;

import io.treegame.output.ByteBuilder;
import io.treegame.output.Slice;
import io.treegame.query.Values;

/**
 * Reads a run of small numbers from a packed list, in blocks of up to 64 bytes.
 *
 * <p>A 0 nearly always stands for a missing child, so it is stored as a gap. A processor cannot
 * predict where a tree has its gaps, or how long a number is. So both are worked out for a whole
 * block, eight bytes at a time, as masks with one bit for each byte. The zeros are never visited.
 *
 * <p>Tuned: see {@link WireReader} for the plain code that this replaces, and the gain.
 */
final class PackedRun {
  private static final long EACH_BYTE = 0x0101010101010101L;
  private static final long LOW_BITS = 0x7F * EACH_BYTE;

  private PackedRun() {}

  /**
   * Reads the numbers that the list starts with, and returns where it has stopped. That is at the
   * latest before the first that is negative or takes more than four bytes.
   */
  static int read(Slice list, boolean isZigZag, Values into) {
    byte[] bytes = list.bytes();
    // Zigzag code has the sign in the lowest bit.
    int sign = isZigZag ? 1 : 0;
    int at = list.from();
    while (at < list.to()) {
      int length = Math.min(Long.SIZE, list.to() - at);
      long continued = 0;
      long nonZero = 0;
      for (int offset = 0; offset < length; offset += Long.BYTES) {
        long word = wordAt(bytes, at + offset);
        continued |= topBits(word) << offset;
        nonZero |= topBits(((word & LOW_BITS) + LOW_BITS) | word) << offset;
      }
      long inBlock = -1L >>> (Long.SIZE - length);
      // A number ends at the first byte whose top bit is clear.
      long ends = ~continued & inBlock;
      Values.Room room = into.reserve(length);
      int values = 0;
      if (ends == inBlock && !isZigZag) {
        // Each byte is a whole number, as in any classic tree of up to 127 nodes.
        for (long rest = nonZero & inBlock; rest != 0; rest &= rest - 1) {
          int offset = Long.numberOfTrailingZeros(rest);
          room.put(values++, bytes[at + offset], offset);
        }
      } else {
        for (long rest = (ends << 1 | 1) & nonZero; rest != 0; rest &= rest - 1) {
          int offset = Long.numberOfTrailingZeros(rest);
          int following = Long.numberOfTrailingZeros(ends >>> offset);
          long before = ends & ((1L << offset) - 1);
          if (following >= Integer.BYTES || (bytes[at + offset] & sign) != 0) {
            // It is too long, negative, or goes on past the block. So the block ends before it.
            ends = before;
            break;
          }
          int bits = (int) wordAt(bytes, at + offset) & ((0x80 << (Byte.SIZE * following)) - 1);
          int number =
              (bits & 0x7F)
                  | (bits >>> 1 & 0x3F80)
                  | (bits >>> 2 & 0x1FC000)
                  | (bits >>> 3 & 0xFE00000);
          room.put(values++, number >>> sign, Long.bitCount(before));
        }
      }
      if (ends == 0) {
        break;
      }
      into.commitWithZerosAsGaps(values, Long.bitCount(ends));
      at += Long.SIZE - Long.numberOfLeadingZeros(ends);
    }
    return at;
  }

  /** Returns the top bit of each of the eight bytes, as the bits 0 to 7. */
  private static long topBits(long word) {
    return ((word & ~LOW_BITS) * 0x0002040810204081L) >>> 56;
  }

  private static long wordAt(byte[] bytes, int at) {
    return bytes.length - at >= Long.BYTES
        ? ByteBuilder.word(bytes, at)
        : new Slice(bytes, at, bytes.length).head();
  }
}
