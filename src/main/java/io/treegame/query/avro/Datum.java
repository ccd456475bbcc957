package io.treegame.query.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.treegame.query.parsed.InvalidQueryException;
import io.treegame.query.parsed.RegistryFrame;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;

/**
 * A cursor in a framed Avro record. Unlike Avro's own readers, it checks every length, count and
 * index before anything is done with it.
 */
final class Datum {
  final byte[] bytes;
  final int from;
  final int to;
  final BinaryDecoder decoder;
  private final CharsetDecoder utf8 = UTF_8.newDecoder();
  private final CharBuffer discarded = CharBuffer.allocate(256);

  Datum(byte[] bytes, int from, int to) {
    if (to - from < RegistryFrame.BYTES) {
      throw cutOff();
    }
    this.bytes = bytes;
    this.from = from;
    this.to = to;
    int start = from + RegistryFrame.BYTES;
    this.decoder = DecoderFactory.get().binaryDecoder(bytes, start, to - start, null);
  }

  static InvalidQueryException cutOff() {
    return InvalidQueryException.malformed(
        "the Avro record is cut off, or was written with another schema than its id names");
  }

  /** Returns the index in {@link #bytes} of the next byte to read. */
  int position() {
    return to - decoder.remainingBytes();
  }

  /** Reads which branch of a union follows. Any other schema is its own branch. */
  Schema readBranch(Schema schema) throws IOException {
    return schema.isUnion() ? readChoice(schema.getTypes(), "union") : schema;
  }

  <T> T readChoice(List<T> choices, String kind) throws IOException {
    long index = decoder.readLong();
    if (index < 0 || index >= choices.size()) {
      throw broken("the " + kind + " index " + index + " is not in 0 to " + (choices.size() - 1));
    }
    return choices.get((int) index);
  }

  boolean readBoolean() throws IOException {
    int value = bytes[skip(1)];
    if (value != 0 && value != 1) {
      throw broken("a boolean is neither 0 nor 1");
    }
    return value == 1;
  }

  /** Reads the number of items in the next block of an array or a map, which is 0 at its end. */
  int readCount() throws IOException {
    long count = decoder.readLong();
    if (count < from - to || count > to - from) {
      throw broken("a count of " + count + " items is larger than the record");
    }
    if (count < 0) {
      // A negative count is followed by the size of the block, for readers that skip it.
      readLength();
    }
    return (int) Math.abs(count);
  }

  /** Skips a {@code bytes} value, and returns where its content starts. */
  int skipBytes() throws IOException {
    return skip(readLength());
  }

  /** Skips a string, and returns where its content starts. */
  int skipString() throws IOException {
    int start = skipBytes();
    if (!isUtf8Since(start)) {
      throw broken("a string is not UTF-8");
    }
    return start;
  }

  /** Skips this many bytes, and returns where they start. */
  int skip(int length) throws IOException {
    if (length > decoder.remainingBytes()) {
      throw cutOff();
    }
    int start = position();
    decoder.skipFixed(length);
    return start;
  }

  boolean isUtf8Since(int start) {
    ByteBuffer in = ByteBuffer.wrap(bytes, start, position() - start);
    utf8.reset();
    CoderResult result;
    do {
      result = utf8.decode(in, discarded.clear(), true);
    } while (result.isOverflow());
    return !result.isError();
  }

  /** Requires that nothing but NUL bytes is left. */
  void expectEnd() {
    for (int at = position(); at < to; at++) {
      if (bytes[at] != 0) {
        throw broken("bytes are left over after the value; send one at a time");
      }
    }
  }

  InvalidQueryException broken(String cause) {
    return InvalidQueryException.malformed(
        "broken Avro at byte " + (position() - from) + ": " + cause);
  }

  private int readLength() throws IOException {
    long length = decoder.readLong();
    if (length < 0 || length > decoder.remainingBytes()) {
      String fault = length < 0 ? "negative" : "larger than the rest of the record";
      throw broken("a length of " + length + " bytes is " + fault);
    }
    return (int) length;
  }
}
