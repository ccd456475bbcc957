package io.treegame.format.protobuf;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.WireFormat;
import io.treegame.output.Slice;
import io.treegame.query.InvalidQueryException;
import io.treegame.query.Values;
import java.io.IOException;

/**
 * Reads tags and values without a schema. Broken bytes are an {@link InvalidQueryException}.
 *
 * <p>Tuned: this, {@link PackedRun} and {@link ProtobufEncoder} replace protobuf-java's coded
 * streams. Together they make going from a query's bytes to its result's take about 40% less time,
 * at 99 nodes and in batches at 11.
 */
final class WireReader {
  /** What {@link #peek} returns at the end. No field has this number. */
  static final int END = 0;

  private static final int NOT_READ = -1;

  private final byte[] bytes;
  private int at;

  /** The end of the value that was entered, or else of the whole. */
  private int limit;

  private int tag = NOT_READ;

  // The bytes of the latest value, if it has a length.
  private int payloadFrom;
  private int payloadTo;

  /** The latest value, if it has no length. */
  long bits;

  WireReader(Slice all) {
    bytes = all.bytes();
    at = all.from();
    limit = all.to();
  }

  static InvalidQueryException broken(String why) {
    return InvalidQueryException.malformed("the Protobuf value does not fit its schema: " + why);
  }

  /** Returns the index in the array of the first byte that has not been looked at. */
  int at() {
    return at;
  }

  /** Returns whether bytes are left in the value that was entered, or else in the whole. */
  boolean hasMore() {
    return at < limit;
  }

  /** Returns the bytes of the value that was last read or entered, if it has a length. */
  Slice payload() {
    return new Slice(bytes, payloadFrom, payloadTo);
  }

  void setPayload(Slice payload) {
    payloadFrom = payload.from();
    payloadTo = payload.to();
  }

  /** Returns the number of the field whose value comes next, or {@link #END}. */
  int peek() {
    if (tag == NOT_READ) {
      tag = hasMore() ? readTag() : END;
    }
    return WireFormat.getTagFieldNumber(tag);
  }

  /** Returns the wire type of the field that {@link #peek} has found. */
  int wireType() {
    return WireFormat.getTagWireType(tag);
  }

  /** Reads the value of the field that {@link #peek} has found. */
  void readValue() {
    int length = 0;
    bits = 0;
    switch (wireType()) {
      case WireFormat.WIRETYPE_LENGTH_DELIMITED -> length = readLength();
      case WireFormat.WIRETYPE_START_GROUP -> skipGroup();
      default -> bits = readBits(wireType());
    }
    payloadFrom = at;
    at += length;
    payloadTo = at;
    tag = NOT_READ;
  }

  /**
   * Goes into a value that has a length, whose bytes become the {@link #payload}. Returns what
   * {@link #leave} needs.
   */
  int enter() {
    int outerLimit = limit;
    readValue();
    at = payloadFrom;
    limit = payloadTo;
    return outerLimit;
  }

  /** Moves to the end of the value that was entered. */
  void leave(int outerLimit) {
    at = limit;
    limit = outerLimit;
    tag = NOT_READ;
  }

  /** Reads a number that has no tag. */
  long readBits(int wireType) {
    return switch (wireType) {
      case WireFormat.WIRETYPE_VARINT -> readVarint();
      case WireFormat.WIRETYPE_FIXED32 -> (int) readFixed(Integer.BYTES);
      case WireFormat.WIRETYPE_FIXED64 -> readFixed(Long.BYTES);
      case WireFormat.WIRETYPE_END_GROUP -> throw broken("a group ends that has not begun");
      default -> throw broken("a tag has the wire type " + wireType);
    };
  }

  /** Reads packed varints straight into a list, while they are small and not negative. */
  void readSmallNumbers(Values into, boolean isZigZag) {
    at = PackedRun.read(new Slice(bytes, at, limit), isZigZag, into);
  }

  private int readTag() {
    int read = (int) readVarint();
    if (WireFormat.getTagFieldNumber(read) == END || read == NOT_READ) {
      throw broken("it has an invalid tag");
    }
    return read;
  }

  private int readLength() {
    long length = readVarint();
    if (length < 0 || length > limit - at) {
      throw cutOff();
    }
    return (int) length;
  }

  /** Nearly every tag and length, and most numbers, take one byte. */
  private long readVarint() {
    return at < limit && bytes[at] >= 0 ? bytes[at++] : readLongVarint();
  }

  private long readLongVarint() {
    long value = 0;
    for (int shift = 0; shift < Long.SIZE; shift += 7) {
      if (at == limit) {
        throw cutOff();
      }
      byte next = bytes[at++];
      value |= (next & 0x7FL) << shift;
      if (next >= 0) {
        return value;
      }
    }
    throw broken("a number has too many bytes");
  }

  private long readFixed(int size) {
    if (size > limit - at) {
      throw cutOff();
    }
    at += size;
    return new Slice(bytes, at - size, at).head();
  }

  /** Groups are obsolete, and hold nothing that is read. The library limits their depth. */
  private void skipGroup() {
    CodedInputStream group = CodedInputStream.newInstance(bytes, at, limit - at);
    try {
      group.skipField(tag);
    } catch (IOException failure) {
      throw broken("a group is broken, cut off or nested too deeply");
    }
    at += group.getTotalBytesRead();
  }

  private static InvalidQueryException cutOff() {
    return broken("it is cut off");
  }
}
