package io.treegame.query.parsed;

/**
 * Reads the entries of a JSON list of positive numbers and nulls. Most of the time spent on a query
 * is spent here.
 *
 * <p>The CPU cannot predict whether the next entry is null, or how many digits it has, so a
 * byte-by-byte loop suffers a branch misprediction at nearly every entry. Instead, {@link
 * EntryMasks} validates up to 64 bytes at once and marks where the numbers start; its Javadoc has a
 * worked example. Each number is then loaded as one 64-bit word and converted with SWAR (SIMD
 * within a register) arithmetic. Nulls are never visited, only counted by their commas. A
 * byte-by-byte loop reads the rest, which is usually just the list's last entry.
 */
public final class EntryScanner {
  public static final int FAILED = -1;
  private final EntryMasks block = new EntryMasks();
  private final ParsedQuery query;
  private final boolean allowsNone;

  /** With {@code allowsNone}, Python's word for null counts too, as it does in text and tables. */
  public EntryScanner(ParsedQuery query, boolean allowsNone) {
    this.allowsNone = allowsNone;
    this.query = query;
  }

  /**
   * Reads a list from just after its [, and returns the position after its ]. Returns {@link
   * #FAILED} for anything that needs the general parser.
   */
  public int scan(byte[] bytes, int at, int end) {
    while (end - at >= EntryMasks.MIN_BYTES) {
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

  public static int afterSpaces(byte[] bytes, int at, int end) {
    while (at < end && isSpace(bytes[at])) {
      at++;
    }
    return at;
  }

  /**
   * Adds the block's entries to the query. If a number has more than seven digits, adds none and
   * returns false.
   */
  private boolean addNumbers(byte[] bytes, int at) {
    query.reserveNodes(32);
    int[] values = query.values;
    int[] positions = query.positions;
    int first = query.length;
    int node = query.nodes;
    long commas = block.commas;
    for (long rest = block.numbers; rest != 0; rest &= rest - 1) {
      long word = EntryMasks.word(bytes, at + Long.numberOfTrailingZeros(rest));
      // Bit 4 is set in every ASCII digit and clear in a comma, so its first zero marks the
      // number's end. The shift below then drops the comma and all after it, which leaves the
      // digits in the highest bytes with leading zeros.
      long others = ~word & (0x10 * EntryMasks.EACH_BYTE);
      if (others == 0) {
        return false;
      }
      long digits = word << (68 - Long.numberOfTrailingZeros(others));
      values[node] = decimal(digits & (0x0F * EntryMasks.EACH_BYTE));
      positions[node++] = first + Long.bitCount(commas & (rest ^ (rest - 1)));
    }
    query.nodes = node;
    query.length += Long.bitCount(commas);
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

  private boolean isNull(byte[] bytes, int at) {
    if (bytes[at] == 'N') {
      return allowsNone && bytes[at + 1] == 'o' && bytes[at + 2] == 'n' && bytes[at + 3] == 'e';
    }
    return bytes[at] == 'n' && bytes[at + 1] == 'u' && bytes[at + 2] == 'l' && bytes[at + 3] == 'l';
  }

  private static boolean isSpace(byte next) {
    return next <= ' ' && (next == ' ' || next == '\n' || next == '\r' || next == '\t');
  }
}
