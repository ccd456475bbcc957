package io.treegame.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Objects;

/**
 * A growable, reusable byte buffer. Unlike ByteArrayOutputStream, it is not synchronized, and it
 * can append decimal numbers without allocating.
 */
public final class ByteBuilder {
  /**
   * The digits of each number below 1,000 in the low three bytes, and their count in the highest. A
   * loop over the digits is slower, because the CPU cannot predict how many there are.
   */
  private static final int[] SMALL_NUMBERS = smallNumbers();

  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  /**
   * A text of up to 16 bytes that is added very often, such as a field's name, held in two longs.
   *
   * <p>Tuned: this replaces copying the text from an array. Going from a query's bytes to its
   * result's takes 4% less time at 11 nodes.
   */
  public record Literal(long head, long tail, int length) {
    public static Literal of(String text) {
      Slice bytes = Slice.of(text);
      int length = Objects.checkIndex(bytes.length(), 2 * Long.BYTES + 1);
      return new Literal(bytes.head(), bytes.skip(Long.BYTES).head(), length);
    }
  }

  private byte[] bytes;
  private int length;

  public ByteBuilder() {
    this(256);
  }

  public ByteBuilder(int capacity) {
    bytes = new byte[capacity];
  }

  /** Returns eight bytes as a little-endian word, so the first byte is the least significant. */
  public static long word(byte[] bytes, int at) {
    return (long) WORDS.get(bytes, at);
  }

  public ByteBuilder add(byte[] source, int from, int to) {
    reserve(to - from);
    System.arraycopy(source, from, bytes, length, to - from);
    length += to - from;
    return this;
  }

  public ByteBuilder add(Slice source) {
    return add(source.bytes(), source.from(), source.to());
  }

  public ByteBuilder add(byte[] source) {
    return add(source, 0, source.length);
  }

  public ByteBuilder add(ByteBuilder source) {
    return add(source.bytes, 0, source.length);
  }

  /** Adds a literal with two stores, which is faster than a copy of so few bytes. */
  public ByteBuilder add(Literal literal) {
    reserve(2 * Long.BYTES);
    WORDS.set(bytes, length, literal.head);
    WORDS.set(bytes, length + Long.BYTES, literal.tail);
    length += literal.length;
    return this;
  }

  /** Adds the bytes that remain in the buffer. */
  public ByteBuilder add(ByteBuffer source) {
    int count = source.remaining();
    reserve(count);
    source.get(bytes, length, count);
    length += count;
    return this;
  }

  public ByteBuilder add(String text) {
    return add(text.getBytes(UTF_8));
  }

  /** Adds an ASCII character. */
  public ByteBuilder add(char ascii) {
    reserve(1);
    bytes[length++] = (byte) ascii;
    return this;
  }

  /**
   * Adds a character in UTF-8. Half of a surrogate pair is not valid there, but is encoded in three
   * bytes like any other code point of its size, and {@link Slice#text} reads it back.
   */
  public ByteBuilder addCodePoint(int point) {
    if (point < 0x80) {
      return add((char) point);
    }
    reserve(4);
    int following = point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
    // The first byte starts with as many ones as the character has bytes.
    bytes[length++] = (byte) (0xFF80 >> following | point >> (6 * following));
    while (following-- > 0) {
      bytes[length++] = (byte) (0x80 | ((point >> (6 * following)) & 0x3F));
    }
    return this;
  }

  /** Adds a number in decimal. */
  public ByteBuilder addNumber(long number) {
    if (number < 0 || number >= SMALL_NUMBERS.length) {
      return number < 0 ? add(Long.toString(number)) : addLargeNumber(number);
    }
    int entry = SMALL_NUMBERS[(int) number];
    reserve(Long.BYTES);
    WORDS.set(bytes, length, (long) entry);
    length += entry >> 24;
    return this;
  }

  /**
   * Adds a number as Protobuf and Avro write it: seven bits in each byte, from the lowest, with the
   * top bit set in all bytes but the last.
   */
  public ByteBuilder addVarint(long bits) {
    reserve(10);
    for (; bits >>> 7 != 0; bits >>>= 7) {
      bytes[length++] = (byte) (bits | 0x80);
    }
    bytes[length++] = (byte) bits;
    return this;
  }

  private ByteBuilder addLargeNumber(long number) {
    reserve(19);
    int end = length + 1;
    for (long rest = number; rest >= 10; rest /= 10) {
      end++;
    }
    for (int at = end - 1; at >= length; at--, number /= 10) {
      bytes[at] = (byte) ('0' + number % 10);
    }
    length = end;
    return this;
  }

  public int length() {
    return length;
  }

  /** Returns the backing array, of which only the first {@link #length} bytes are valid. */
  public byte[] array() {
    return bytes;
  }

  /** Truncates the content to the given length, and keeps the capacity. */
  public ByteBuilder cutTo(int newLength) {
    length = newLength;
    return this;
  }

  public byte[] toArray() {
    return Arrays.copyOf(bytes, length);
  }

  public void writeTo(OutputStream stream) throws IOException {
    stream.write(bytes, 0, length);
  }

  @Override
  public String toString() {
    return new String(bytes, 0, length, UTF_8);
  }

  private static int[] smallNumbers() {
    int[] entries = new int[1000];
    for (int number = 0; number < entries.length; number++) {
      String digits = Integer.toString(number);
      entries[number] = digits.length() << 24;
      for (int i = 0; i < digits.length(); i++) {
        entries[number] |= digits.charAt(i) << (8 * i);
      }
    }
    return entries;
  }

  private void reserve(int more) {
    if (more > bytes.length - length) {
      // The 64 spare bytes avoid a second copy when a line end is appended to a very large query.
      bytes = Arrays.copyOf(bytes, Math.max(length + more + 64, length + length / 2));
    }
  }
}
