package io.treegame.output;

import static io.treegame.output.ByteBuilder.word;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.util.Arrays;
import java.util.Base64;

/** The bytes of an array from one index up to another, without a copy. */
@SuppressWarnings("ArrayRecordComponent") // It is a view of a buffer, and never compared.
public record Slice(byte[] bytes, int from, int to) {
  public static final Slice EMPTY = of(new byte[0]);

  private static final long EACH_BYTE = 0x0101010101010101L;

  public static Slice of(byte[] bytes) {
    return new Slice(bytes, 0, bytes.length);
  }

  public static Slice of(String text) {
    return of(text.getBytes(UTF_8));
  }

  /**
   * Returns a slice for a field's name, with eight spare bytes after it in its array. {@link #head}
   * is called for each lookup of a name, and would have to copy an array that is shorter than that.
   */
  public static Slice ofName(String name) {
    byte[] bytes = name.getBytes(UTF_8);
    return new Slice(Arrays.copyOf(bytes, bytes.length + Long.BYTES), 0, bytes.length);
  }

  /** Returns the bytes that remain in a buffer with an array. */
  public static Slice of(ByteBuffer bytes) {
    int offset = bytes.arrayOffset();
    return new Slice(bytes.array(), offset + bytes.position(), offset + bytes.limit());
  }

  public int length() {
    return to - from;
  }

  /** Returns the byte at this index of the slice, from 0 to 255, or -1 past its end. */
  public int at(int index) {
    return index < length() ? bytes[from + index] & 0xFF : -1;
  }

  public boolean startsWith(int... prefix) {
    for (int i = 0; i < prefix.length; i++) {
      if (at(i) != prefix[i]) {
        return false;
      }
    }
    return true;
  }

  /** Returns the slice without its first bytes. */
  public Slice skip(int count) {
    return new Slice(bytes, Math.min(from + count, to), to);
  }

  /** Returns the first bytes of the slice. */
  public Slice limit(int count) {
    return new Slice(bytes, from, from + Math.min(count, length()));
  }

  /** Returns the slice without JSON's white space at either end. */
  public Slice strip() {
    int start = from;
    int end = to;
    while (start < end && isSpace(bytes[start])) {
      start++;
    }
    while (end > start && isSpace(bytes[end - 1])) {
      end--;
    }
    return new Slice(bytes, start, end);
  }

  public ByteBuffer littleEndian() {
    return ByteBuffer.wrap(bytes, from, length()).order(ByteOrder.LITTLE_ENDIAN);
  }

  public byte[] toArray() {
    return Arrays.copyOfRange(bytes, from, to);
  }

  /** Decodes UTF-8. Half of a surrogate pair, which a JSON escape can stand for, is kept too. */
  public String text() {
    String text = new String(bytes, from, length(), UTF_8);
    if (text.indexOf('\ufffd') < 0) {
      return text;
    }
    StringBuilder out = new StringBuilder();
    int copied = from;
    for (int at = from; at + 2 < to; at++) {
      if (at >= copied && bytes[at] == (byte) 0xED && (bytes[at + 1] & 0xE0) == 0xA0) {
        out.append(new String(bytes, copied, at - copied, UTF_8));
        out.append((char) (0xD000 | (bytes[at + 1] & 0x3F) << 6 | (bytes[at + 2] & 0x3F)));
        copied = at + 3;
      }
    }
    return out.append(new String(bytes, copied, to - copied, UTF_8)).toString();
  }

  /** Returns these bytes if they are UTF-8, and otherwise their base64. */
  public Slice asTextOrBase64() {
    return isUtf8() ? this : of(Base64.getEncoder().encode(littleEndian()));
  }

  /** Returns the start of the text, in quotes, for a message. */
  public String excerpt() {
    return UserText.excerpt(bytes, from, to);
  }

  public boolean is(String ascii) {
    return length() == ascii.length() && text().equals(ascii);
  }

  public boolean hasAtMost(int characters) {
    return length() <= characters
        || (length() <= 4 * characters && text().codePoints().count() <= characters);
  }

  public boolean needsJsonEscapes() {
    return afterPlainText(bytes, from, to) < to && UserText.needsJsonEscapes(text());
  }

  /**
   * Skips printable ASCII other than quotes and backslashes, but may stop early near the end of the
   * array. A string can hold a whole tree, so this tests eight bytes at once.
   */
  public static int afterPlainText(byte[] bytes, int at, int end) {
    for (; at < end && bytes.length - at >= Long.BYTES; at += Long.BYTES) {
      long word = word(bytes, at);
      // Each of these has the high bit set in the first byte of its kind. Bits in later bytes may
      // be wrong, but only the first one is used.
      long unprintable = (word - ' ' * EACH_BYTE) | (word + EACH_BYTE) | word;
      long quotes = (word ^ ('"' * EACH_BYTE)) - EACH_BYTE;
      long backslashes = (word ^ ('\\' * EACH_BYTE)) - EACH_BYTE;
      long stops = (unprintable | quotes | backslashes) & (EACH_BYTE << 7);
      if (stops != 0) {
        at += Long.numberOfTrailingZeros(stops) >>> 3;
        break;
      }
    }
    return Math.min(end, at);
  }

  /** Returns whether a byte is white space in JSON. */
  public static boolean isSpace(int next) {
    return next <= ' ' && (next == ' ' || next == '\n' || next == '\r' || next == '\t');
  }

  /** Returns the first eight bytes as a little-endian word, filled up with zeros. */
  public long head() {
    int start = Math.min(from, bytes.length - Long.BYTES);
    long word =
        start < 0
            ? word(Arrays.copyOfRange(bytes, from, from + Long.BYTES), 0)
            : word(bytes, start) >>> (Byte.SIZE * (from - start));
    return length() >= Long.BYTES ? word : word & ~(-1L << (Byte.SIZE * length()));
  }

  /** Returns the slice without any of these characters at its start. */
  public Slice skipAll(String characters) {
    int start = from;
    while (start < to && characters.indexOf(bytes[start]) >= 0) {
      start++;
    }
    return new Slice(bytes, start, to);
  }

  /**
   * Returns the first index from {@code start} on that holds the character, or else the length.
   *
   * <p>Tuned: this replaces a loop over single bytes. {@code solve} takes 7% less CPU time for CSV
   * at 99 nodes.
   */
  public int indexOf(char ascii, int start) {
    int at = from + start;
    // The XOR turns each byte that equals the character into 0. Eight bytes are skipped at a time,
    // until one of them is 0.
    for (; at + Long.BYTES <= to; at += Long.BYTES) {
      long others = word(bytes, at) ^ (ascii * EACH_BYTE);
      if (((others - EACH_BYTE) & ~others & (EACH_BYTE << 7)) != 0) {
        break;
      }
    }
    while (at < to && bytes[at] != ascii) {
      at++;
    }
    return at - from;
  }

  public boolean hasSameBytes(Slice other) {
    return Arrays.equals(bytes, from, to, other.bytes, other.from, other.to);
  }

  public int compareBytes(Slice other) {
    return Arrays.compareUnsigned(bytes, from, to, other.bytes, other.from, other.to);
  }

  /** Returns the index of the first byte that is not UTF-8, or -1. It makes no copy of the text. */
  public int firstNonUtf8() {
    ByteBuffer in = ByteBuffer.wrap(bytes, from, length());
    CharBuffer discarded = CharBuffer.allocate(Math.min(length(), 4096));
    CharsetDecoder decoder = UTF_8.newDecoder();
    CoderResult result;
    do {
      result = decoder.decode(in, discarded.clear(), true);
    } while (result.isOverflow());
    return result.isError() ? in.position() - from : -1;
  }

  public boolean isUtf8() {
    long allBits = skip(length() & -Long.BYTES).head();
    for (int at = from; at <= to - Long.BYTES; at += Long.BYTES) {
      allBits |= word(bytes, at);
    }
    return (allBits & (EACH_BYTE << 7)) == 0 || firstNonUtf8() < 0;
  }
}
