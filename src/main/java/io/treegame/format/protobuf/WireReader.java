package io.treegame.format.protobuf;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.WireFormat;
import io.treegame.output.Slice;
import io.treegame.output.UserText;
import io.treegame.query.InvalidQueryException;
import java.io.IOException;

/** Reads tags and values without a schema. Broken bytes are an {@link InvalidQueryException}. */
final class WireReader {
  private final Slice all;
  private final CodedInputStream in;

  /** The latest tag, and where it starts in the array. */
  int tag;

  int start;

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

  /** Returns the index in the array of the next byte. */
  int at() {
    return all.from() + in.getTotalBytesRead();
  }

  boolean hasMore() {
    return at() < all.to();
  }

  int fieldNumber() {
    return WireFormat.getTagFieldNumber(tag);
  }

  int wireType() {
    return WireFormat.getTagWireType(tag);
  }

  /** Reads the next tag and its value, or returns false at the end. */
  boolean nextField() {
    start = at();
    try {
      tag = in.readTag();
      if (tag == 0) {
        return false;
      }
      payload = Slice.EMPTY;
      bits = 0;
      if (wireType() == WireFormat.WIRETYPE_LENGTH_DELIMITED) {
        int length = in.readRawVarint32();
        in.skipRawBytes(length);
        payload = new Slice(all.bytes(), at() - length, at());
      } else if (wireType() == WireFormat.WIRETYPE_START_GROUP) {
        in.skipField(tag);
      } else {
        bits = readBits(wireType());
      }
      return true;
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

  private static InvalidQueryException broken(IOException failure) {
    String cause = String.valueOf(failure.getMessage());
    return broken(
        cause.contains("ended unexpectedly") ? "it is cut off" : UserText.shortened(cause, 100));
  }
}
