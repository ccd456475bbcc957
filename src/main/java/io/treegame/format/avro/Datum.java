package io.treegame.format.avro;

import io.treegame.format.spi.Cursor;
import io.treegame.output.Slice;
import io.treegame.query.InvalidQueryException;
import java.util.List;
import org.apache.avro.Schema;

/**
 * A position in an Avro record. Unlike Avro's own readers, it copies nothing, and checks every
 * length, count and index before anything is done with it.
 */
final class Datum {
  // Nulls and records take no bytes, so a few bytes can stand for any number of values. This budget
  // is far above what real schemas need, and keeps the time linear in the size of the record.
  private static final int VALUES_PER_BYTE = 48;
  private static final int SPARE_VALUES = 6 * Cursor.MAX_DEPTH;
  private static final int SPARE_ROW_VALUES = 1000;

  final Slice record;
  private final byte[] bytes;
  private final int end;
  int at;
  private final long maxValues;
  private long values;
  private boolean isRow;
  private boolean checksText = true;

  /** Starts after the first {@code frameBytes} bytes, which are a registry's frame. */
  Datum(Slice record, int frameBytes) {
    this.record = record;
    bytes = record.bytes();
    end = record.to();
    at = record.from();
    maxValues = SPARE_VALUES + (long) VALUES_PER_BYTE * record.length();
    read(frameBytes);
  }

  /** Starts at a row of a file, which the rest of its block follows. */
  static Datum ofRow(Slice rest, boolean checksText) {
    Datum row = new Datum(rest, 0);
    row.isRow = true;
    row.checksText = checksText;
    return row;
  }

  /**
   * Returns the size of the row that has just been read from a file, and checks its number of
   * values against that size. While the row was read its end was unknown, so {@link #maxValues}
   * allowed for the whole rest of the block. If every row could use that much, the time would be
   * quadratic.
   */
  int rowBytes() {
    int length = at - record.from();
    if (values > SPARE_ROW_VALUES + (long) VALUES_PER_BYTE * length) {
      throw tooManyValues();
    }
    return length;
  }

  /**
   * Reads an int or a long: seven bits in each byte, from the lowest, and the sign in the first.
   */
  long readLong() {
    long bits = 0;
    for (int shift = 0; shift < Long.SIZE; shift += 7) {
      if (at == end) {
        throw cutOff();
      }
      byte next = bytes[at++];
      bits |= (next & 0x7FL) << shift;
      if (next >= 0) {
        return (bits >>> 1) ^ -(bits & 1);
      }
    }
    throw broken("a number has too many bytes");
  }

  /** Reads which branch of a union follows. Any other schema is its own branch. */
  Schema readBranch(Schema schema) {
    if (++values > maxValues) {
      throw tooManyValues();
    }
    return schema.isUnion() ? readOneOf(schema.getTypes(), "union") : schema;
  }

  boolean readBoolean() {
    int value = read(1).at(0);
    if (value > 1) {
      throw broken("a boolean is neither 0 nor 1");
    }
    return value == 1;
  }

  <T> T readOneOf(List<T> choices, String kind) {
    long index = readLong();
    if (index < 0 || index >= choices.size()) {
      throw broken("the " + kind + " index " + index + " is not in 0 to " + (choices.size() - 1));
    }
    return choices.get((int) index);
  }

  /** Reads the number of items in the next block of an array or a map, which is 0 at its end. */
  int readCount() {
    long count = readLong();
    if (count < -record.length() || count > record.length()) {
      throw broken("a count of " + count + " items is larger than the record");
    }
    if (count < 0) {
      // The size of the block follows, for readers that skip it. Like Avro's reader, we ignore it.
      readLong();
    }
    return (int) Math.abs(count);
  }

  Slice readBytes() {
    long length = readLong();
    if (length < 0 || length > end - at) {
      String fault = length < 0 ? "negative" : "larger than the rest of the record";
      throw broken("a length of " + length + " bytes is " + fault);
    }
    return read((int) length);
  }

  Slice readString() {
    Slice string = readBytes();
    if (checksText && !string.isUtf8()) {
      throw broken("a string is not UTF-8");
    }
    return string;
  }

  Slice read(int length) {
    if (length > end - at) {
      throw cutOff();
    }
    at += length;
    return new Slice(bytes, at - length, at);
  }

  /** Requires that nothing but NUL bytes, or the next rows, are left. */
  void expectEnd() {
    if (!isRow && new Slice(bytes, at, end).skipAll("\0").length() > 0) {
      throw broken("bytes are left over after the value; send one at a time");
    }
  }

  InvalidQueryException broken(String cause) {
    return InvalidQueryException.malformed(
        "broken Avro at byte " + (at - record.from()) + ": " + cause);
  }

  private InvalidQueryException tooManyValues() {
    return broken("the record has far more values than bytes");
  }

  private static InvalidQueryException cutOff() {
    return InvalidQueryException.malformed(
        "the Avro record is cut off, or was written with another schema than its id or file names");
  }
}
