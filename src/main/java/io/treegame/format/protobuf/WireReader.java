package io.treegame.format.protobuf;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.WireFormat;
import io.treegame.output.Slice;
import io.treegame.output.UserText;
import io.treegame.query.InvalidQueryException;
import io.treegame.query.Values;
import java.io.IOException;

/** Reads tags and values without a schema. Broken bytes are an {@link InvalidQueryException}. */
final class WireReader {
  /** What {@link #peek} returns at the end. No field has this number. */
  static final int END = 0;

  private static final int NOT_READ = -1;

  private final Slice all;
  private final CodedInputStream in;
  private int tag = NOT_READ;

  /** The latest value: its bytes if it has a length, and otherwise its bits. */
  Slice payload = Slice.EMPTY;

  long bits;

  WireReader(Slice all) {
    this.all = all;
    in = CodedInputStream.newInstance(all.bytes(), all.from(), all.length());
  }

  static InvalidQueryException broken(String why) {
    return InvalidQueryException.malformed("the Protobuf value does not fit its schema: " + why);
  }

  /** Returns the index in the array of the first byte that has not been looked at. */
  int at() {
    return all.from() + in.getTotalBytesRead();
  }

  /** Returns whether bytes are left in the value that was entered, or else in the whole. */
  boolean hasMore() {
    return in.getBytesUntilLimit() > 0;
  }

  /** Returns the number of the field whose value comes next, or {@link #END}. */
  int peek() {
    try {
      tag = tag == NOT_READ ? in.readTag() : tag;
    } catch (IOException failure) {
      throw broken(failure);
    }
    return WireFormat.getTagFieldNumber(tag);
  }

  /** Returns the wire type of the field that {@link #peek} has found. */
  int wireType() {
    return WireFormat.getTagWireType(tag);
  }

  /** Moves past the value of the field that {@link #peek} has found. */
  void skipValue() {
    try {
      if (!in.skipField(tag)) {
        throw broken("a group ends that has not begun");
      }
      tag = NOT_READ;
    } catch (IOException failure) {
      throw broken(failure);
    }
  }

  /** Reads the value of the field that {@link #peek} has found. */
  void readValue() {
    payload = Slice.EMPTY;
    bits = 0;
    switch (wireType()) {
      case WireFormat.WIRETYPE_LENGTH_DELIMITED -> leave(enter());
      case WireFormat.WIRETYPE_START_GROUP -> skipValue();
      default -> bits = readBits(wireType());
    }
    tag = NOT_READ;
  }

  /**
   * Goes into a value that has a length, whose bytes become the {@link #payload}. Returns what
   * {@link #leave} needs.
   */
  int enter() {
    try {
      int length = in.readRawVarint32();
      int outerLimit = in.pushLimit(length);
      payload = new Slice(all.bytes(), at(), at() + length);
      tag = NOT_READ;
      return outerLimit;
    } catch (IOException failure) {
      throw broken(failure);
    }
  }

  /** Moves to the end of the value that was entered. */
  void leave(int outerLimit) {
    try {
      in.skipRawBytes(in.getBytesUntilLimit());
      in.popLimit(outerLimit);
      tag = NOT_READ;
    } catch (IOException failure) {
      throw broken(failure);
    }
  }

  /** Reads a number that has no tag. */
  long readBits(int wireType) {
    try {
      return switch (wireType) {
        case WireFormat.WIRETYPE_VARINT -> in.readRawVarint64();
        case WireFormat.WIRETYPE_FIXED32 -> in.readRawLittleEndian32();
        case WireFormat.WIRETYPE_FIXED64 -> in.readRawLittleEndian64();
        default -> throw broken("a tag has the wire type " + wireType);
      };
    } catch (IOException failure) {
      throw broken(failure);
    }
  }

  /**
   * Reads packed varints straight into a list, while they are from 0 to 2^31 - 1. Returns whether
   * it has stopped after one that is not, which is then in {@link #bits}.
   */
  boolean readSmallNumbers(Values into, int most, boolean isZigZag) {
    // Zigzag code has the sign in its lowest bit.
    int shift = isZigZag ? 1 : 0;
    long notSmall = ~((long) Integer.MAX_VALUE << shift);
    Values.Room room = into.reserve(most);
    int count = 0;
    long next = 0;
    try {
      while (count < most && !in.isAtEnd() && ((next = in.readRawVarint64()) & notSmall) == 0) {
        room.put(count, (int) (next >>> shift), count++);
      }
    } catch (IOException failure) {
      throw broken(failure);
    }
    into.commit(count, count);
    bits = next;
    return (next & notSmall) != 0;
  }

  private static InvalidQueryException broken(IOException failure) {
    String cause = String.valueOf(failure.getMessage());
    return broken(
        cause.contains("ended unexpectedly") ? "it is cut off" : UserText.shortened(cause, 100));
  }
}
