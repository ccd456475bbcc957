package io.treegame.query;

/**
 * Reads the entries of a JSON list of positive numbers and nulls. Most of a query's time goes here.
 *
 * <p>Whether the next entry is null, and how many digits it has, cannot be predicted, so a loop
 * that branches on either stalls at nearly every entry. Instead, a {@link Block} checks many
 * entries at once, and only its numbers are visited, a word each. A plain loop reads what is left,
 * which is usually the list's last entry.
 */
final class EntryScanner {
  static final int FAILED = -1;

  private final Block block = new Block();
  private final Query query;

  EntryScanner(Query query) {
    this.query = query;
  }

  /** Starts after the [ and returns the position after the ], or {@link #FAILED}. */
  int scan(byte[] bytes, int at, int end) {
    while (end - at >= Block.MIN_BYTES) {
      block.read(bytes, at, end);
      if (block.commas == 0 || !addNumbers(bytes, at)) {
        break;
      }
      at += block.length();
      if (block.isLast) {
        break;
      }
    }
    return scanRest(bytes, at, end);
  }

  static int afterSpaces(byte[] bytes, int at, int end) {
    while (at < end && isSpace(bytes[at])) {
      at++;
    }
    return at;
  }

  /** Adds the block's entries, or none if one of them has over seven digits. */
  private boolean addNumbers(byte[] bytes, int at) {
    query.reserveNodes(32);
    int[] values = query.values;
    int[] positions = query.positions;
    int first = query.length;
    int node = query.nodes;
    long commas = block.commas;
    for (long rest = block.numbers; rest != 0; rest &= rest - 1) {
      long word = Block.word(bytes, at + Long.numberOfTrailingZeros(rest));
      // Bit 4 is set in a digit, and not in the comma after the last one.
      long others = ~word & (0x10 * Block.EACH_BYTE);
      if (others == 0) {
        return false;
      }
      long digits = word << (68 - Long.numberOfTrailingZeros(others));
      values[node] = decimal(digits & (0x0F * Block.EACH_BYTE));
      positions[node++] = first + Long.bitCount(commas & (rest ^ (rest - 1)));
    }
    query.nodes = node;
    query.length += Long.bitCount(commas);
    return true;
  }

  /** Joins eight digits, the first in the lowest byte: into pairs, into fours, into one. */
  private static int decimal(long digits) {
    long pairs = ((digits * (10 * (1 << 8) + 1)) >>> 8) & 0x00FF00FF00FF00FFL;
    long fours = ((pairs * (100 * (1 << 16) + 1)) >>> 16) & 0x0000FFFF0000FFFFL;
    return (int) ((fours * (10_000 * (1L << 32) + 1)) >>> 32);
  }

  private int scanRest(byte[] bytes, int at, int end) {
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
