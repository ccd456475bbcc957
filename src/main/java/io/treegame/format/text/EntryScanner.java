package io.treegame.format.text;

import io.treegame.output.ByteBuilder;
import io.treegame.output.Slice;
import io.treegame.query.Value;
import io.treegame.query.Values;
import org.jspecify.annotations.Nullable;

/**
 * Reads the entries of a list of whole numbers and nulls. Most of the time spent on a query is
 * spent here.
 *
 * <p>The CPU cannot predict whether the next entry is null, or how many digits it has, so a
 * byte-by-byte loop suffers a branch misprediction at nearly every entry. Instead, {@link
 * EntryMasks} validates up to 64 bytes at once and marks where the numbers start; its Javadoc has a
 * worked example. Each number is then loaded as one 64-bit word and converted with SWAR (SIMD
 * within a register) arithmetic. Nulls are never visited, only counted by their commas.
 *
 * <p>Tuned: this and {@link EntryMasks} replace a loop over the list's bytes. Going from a query's
 * bytes to its result's is 1.2 times as fast at 11 nodes, 1.6 times at 99, and 2.1 times at 9,999.
 */
public final class EntryScanner {
  private static final int MAX_NUMBERS_IN_BLOCK = 32;

  private static final long DIGIT_BITS = 0x0F * EntryMasks.EACH_BYTE;

  private EntryScanner() {}

  /**
   * Reads from just after a list's [, for as long as the entries are plain and end in a comma.
   * Returns the position after the last such comma. The caller's own code reads the rest.
   *
   * @param into where the entries go, or null to skip them
   * @param allowsNone whether Python's word for null counts too, as it does in text and tables
   */
  public static int scan(byte[] bytes, int at, int end, @Nullable Values into, boolean allowsNone) {
    EntryMasks block = new EntryMasks();
    while (end - at >= EntryMasks.MIN_BYTES && !block.isLast) {
      block.read(bytes, at, end);
      if (block.commas == 0) {
        break;
      }
      if (into != null) {
        boolean areSmall = !block.hasMinus && addSmallNumbers(block, bytes, at, into);
        if (!areSmall && !addAnyNumbers(block, bytes, at, into)) {
          break;
        }
        into.commit(Long.bitCount(block.numbers), Long.bitCount(block.commas));
      }
      at += block.length();
    }
    return allowsNone && into != null ? scanWithNone(bytes, at, end, into) : at;
  }

  /** Adds the block's entries, which have no sign, unless a number has more than seven digits. */
  private static boolean addSmallNumbers(EntryMasks block, byte[] bytes, int at, Values into) {
    Values.Room room = into.reserve(MAX_NUMBERS_IN_BLOCK);
    int count = 0;
    long commas = block.commas;
    for (long rest = block.numbers; rest != 0; rest &= rest - 1) {
      long word = ByteBuilder.word(bytes, at + Long.numberOfTrailingZeros(rest));
      // Bit 4 is set in every ASCII digit and clear in a comma, so its first zero marks the
      // number's end. The shift below then drops the comma and all after it, which leaves the
      // digits in the highest bytes with leading zeros.
      long others = ~word & (0x10 * EntryMasks.EACH_BYTE);
      if (others == 0) {
        return false;
      }
      long digits = word << (68 - Long.numberOfTrailingZeros(others));
      int entry = decimal(digits & DIGIT_BITS);
      room.put(count++, entry, Long.bitCount(commas & (rest ^ (rest - 1))));
    }
    return true;
  }

  /** Adds the block's entries, unless a number does not fit a long. */
  private static boolean addAnyNumbers(EntryMasks block, byte[] bytes, int at, Values into) {
    Values.Room room = into.reserve(MAX_NUMBERS_IN_BLOCK);
    int count = 0;
    for (long rest = block.numbers; rest != 0; rest &= rest - 1) {
      int start = at + Long.numberOfTrailingZeros(rest);
      int first = start + (bytes[start] == '-' ? 1 : 0);
      int digits = Long.numberOfTrailingZeros(block.commas >>> (first - at));
      // The first word has the digits that are left over when the others are taken eight at a time.
      int odd = (digits - 1) % 8 + 1;
      long number = decimal((ByteBuilder.word(bytes, first) << (64 - 8 * odd)) & DIGIT_BITS);
      for (int next = first + odd; next < first + digits; next += 8) {
        number = number * 100_000_000 + decimal(ByteBuilder.word(bytes, next) & DIGIT_BITS);
      }
      if (digits > 19 || number < 0) {
        return false;
      }
      int entry = into.entryFor(Value.of(first > start ? -number : number));
      room.put(count++, entry, Long.bitCount(block.commas & (rest ^ (rest - 1))));
    }
    return true;
  }

  /**
   * Converts eight digit values, with the most significant in the lowest byte, to a number. Each
   * multiplication combines neighbours: digits into pairs, pairs into fours, and fours into the
   * result.
   */
  private static int decimal(long digits) {
    long pairs = ((digits * (10 * (1 << 8) + 1)) >>> 8) & 0x00FF00FF00FF00FFL;
    long fours = ((pairs * (100 * (1 << 16) + 1)) >>> 16) & 0x0000FFFF0000FFFFL;
    return (int) ((fours * (10_000 * (1L << 32) + 1)) >>> 32);
  }

  /**
   * Reads small numbers and Python's None byte by byte, which is still several times as fast as
   * reading them with the {@link Tokenizer}.
   */
  private static int scanWithNone(byte[] bytes, int afterComma, int end, Values into) {
    while (true) {
      int start = afterComma < end && bytes[afterComma] == ' ' ? afterComma + 1 : afterComma;
      int at = start;
      int number = 0;
      while (at < end && at - start < 9 && bytes[at] >= '0' && bytes[at] <= '9') {
        number = number * 10 + bytes[at++] - '0';
      }
      if (at > start && at < end && bytes[at] == ',') {
        into.add(Value.of(number));
      } else if (new Slice(bytes, start, end).startsWith('N', 'o', 'n', 'e', ',')) {
        into.addGap();
        at = start + "None".length();
      } else {
        return afterComma;
      }
      afterComma = at + 1;
    }
  }
}
