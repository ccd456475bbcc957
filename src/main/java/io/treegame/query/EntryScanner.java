package io.treegame.query;

import io.treegame.game.Tree;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Reads the entries of a JSON list of positive numbers and nulls. Most of a query's time goes here.
 *
 * <p>Whether the next entry is null, and how many digits it has, cannot be predicted, so a loop
 * that branches on either stalls at nearly every entry. {@link #scanBlocks} instead sorts 64 bytes
 * at once into bit masks, one bit a byte, and then reads all their nulls and all their numbers in a
 * loop each, a word an entry. The masks only say where to look: each entry is checked in full, with
 * its comma. {@link #scanRest} takes over at the first one that fails, which is usually the list's
 * last.
 */
final class EntryScanner {
  static final int FAILED = -1;

  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  /** Multiplied by a byte, repeats it through a word. */
  private static final long EACH_BYTE = 0x0101010101010101L;

  private static final long HIGH_BITS = EACH_BYTE << 7;

  /** The text "null," with its first character in the lowest byte. */
  private static final long NULL_AND_COMMA = 0x2c_6c6c756eL;

  private EntryScanner() {}

  /** Starts after the [ and returns the position after the ], or {@link #FAILED}. */
  static int scan(byte[] bytes, int at, int end, Query query) {
    return scanRest(bytes, scanBlocks(bytes, at, end, query), end, query);
  }

  static int afterSpaces(byte[] bytes, int at, int end) {
    while (at < end && isSpace(bytes[at])) {
      at++;
    }
    return at;
  }

  /** Returns where the first entry that it did not read starts. */
  private static int scanBlocks(byte[] bytes, int block, int end, Query query) {
    long carry = 1;
    // A word read at a block's last byte must still lie inside the query.
    for (int length; (length = Math.min(64, (end - block - 7) & -8)) > 0; block += length) {
      long separators = 0;
      long letters = 0;
      for (int offset = 0; offset != length; offset += 8) {
        // Bit 6 is set in letters and bit 4 in digits. Commas and spaces have neither.
        long word = (long) WORDS.get(bytes, block + offset);
        letters |= highBits(word << 1) << offset;
        separators |= highBits(~(word << 1 | word << 3)) << offset;
      }
      long afterSeparator = (separators << 1 | carry) & (-1L >>> -length);
      long starts = afterSeparator & ~separators;
      carry = separators >>> (length - 1);

      query.reserveEntries(32);
      long failed = checkSpaces(bytes, block, afterSeparator & separators);
      failed |= readNulls(bytes, block, starts & letters, starts, query);
      failed |= readNumbers(bytes, block, starts & ~letters, starts, query);
      query.length += Long.bitCount(starts & below(failed));
      if (failed != 0) {
        return block + Long.numberOfTrailingZeros(failed);
      }
    }
    // Without a carry, the last entry that was read reaches past its block.
    while (carry == 0 && bytes[block - 1] != ',') {
      block++;
    }
    return block;
  }

  // Each of the next three takes a mask of places, and returns it from the first that fails.

  private static long checkSpaces(byte[] bytes, int block, long places) {
    while (places != 0 && isSpace(bytes[block + Long.numberOfTrailingZeros(places)])) {
      places &= places - 1;
    }
    return places;
  }

  private static long readNulls(byte[] bytes, int block, long places, long starts, Query query) {
    int[] entries = query.entries;
    int first = query.length;
    for (; places != 0; places &= places - 1) {
      long word = (long) WORDS.get(bytes, block + Long.numberOfTrailingZeros(places));
      if (word << 24 != NULL_AND_COMMA << 24) {
        break;
      }
      entries[first + Long.bitCount(starts & below(places))] = Tree.NONE;
    }
    return places;
  }

  private static long readNumbers(byte[] bytes, int block, long places, long starts, Query query) {
    int[] entries = query.entries;
    int first = query.length;
    for (; places != 0; places &= places - 1) {
      long word = (long) WORDS.get(bytes, block + Long.numberOfTrailingZeros(places));
      long digits = word ^ ('0' * EACH_BYTE);
      long overNine = ((digits + (0x80 - 10) * EACH_BYTE) | digits) & HIGH_BITS;
      int digitBits = Long.numberOfTrailingZeros(overNine) & -8;
      // Eight digits shift by 64, which is by nothing, and so fail here too.
      if ((byte) (word >>> digitBits) != ',' || (byte) digits == 0) {
        break;
      }
      entries[first + Long.bitCount(starts & below(places))] = decimal(digits << -digitBits);
    }
    return places;
  }

  /** Returns the bits below the mask's lowest, or all bits for an empty mask. */
  private static long below(long mask) {
    return ~mask & (mask - 1);
  }

  /** Gathers the high bit of each byte. The product has all eight in its top byte. */
  private static long highBits(long word) {
    return ((word & HIGH_BITS) * 0x0002040810204081L) >>> 56;
  }

  /** Joins eight digits, the first in the lowest byte: into pairs, into fours, into one. */
  private static int decimal(long digits) {
    long pairs = ((digits * (10 * (1 << 8) + 1)) >>> 8) & 0x00FF00FF00FF00FFL;
    long fours = ((pairs * (100 * (1 << 16) + 1)) >>> 16) & 0x0000FFFF0000FFFFL;
    return (int) ((fours * (10_000 * (1L << 32) + 1)) >>> 32);
  }

  private static int scanRest(byte[] bytes, int at, int end, Query query) {
    while (true) {
      at = afterSpaces(bytes, at, end);
      int start = at;
      int value = 0;
      while (at < end && bytes[at] >= '0' && bytes[at] <= '9') {
        value = value * 10 + bytes[at++] - '0';
      }
      if (at == start && end - at > 4 && isNull(bytes, at)) {
        at += 4;
      } else if (at == start || at - start > 9 || bytes[start] == '0') {
        return FAILED;
      }
      query.addEntry(value);
      at = afterSpaces(bytes, at, end);
      if (at == end || bytes[at] != ',') {
        return at < end && bytes[at] == ']' ? at + 1 : FAILED;
      }
      at++;
    }
  }

  private static boolean isNull(byte[] bytes, int at) {
    return bytes[at] == 'n' && bytes[at + 1] == 'u' && bytes[at + 2] == 'l' && bytes[at + 3] == 'l';
  }

  private static boolean isSpace(byte next) {
    return next <= ' ' && (next == ' ' || next == '\n' || next == '\r' || next == '\t');
  }
}
