package io.treegame.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/** A growing, reusable run of bytes, which unlike the JDK's takes no lock and writes numbers. */
public final class Output {
  private byte[] bytes = new byte[256];
  private int length;

  public Output add(byte[] source, int from, int to) {
    reserve(to - from);
    System.arraycopy(source, from, bytes, length, to - from);
    length += to - from;
    return this;
  }

  public Output add(byte[] source) {
    return add(source, 0, source.length);
  }

  public Output add(Output source) {
    return add(source.bytes, 0, source.length);
  }

  public Output add(String text) {
    return add(text.getBytes(UTF_8));
  }

  /** Adds an ASCII character. */
  public Output add(char ascii) {
    reserve(1);
    bytes[length++] = (byte) ascii;
    return this;
  }

  /** Adds a number that is not negative, in decimal. */
  Output addNumber(long number) {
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

  /** Returns the array behind this, of which the first {@link #length} bytes count. */
  public byte[] array() {
    return bytes;
  }

  /** Keeps only the first bytes. */
  public Output cutTo(int newLength) {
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

  private void reserve(int more) {
    if (more > bytes.length - length) {
      // A small margin keeps a line end after a huge query from growing the array once more.
      bytes = Arrays.copyOf(bytes, Math.max(length + more + 64, length + length / 2));
    }
  }
}
