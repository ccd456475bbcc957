package io.treegame.format.protobuf;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnknownFieldSet;
import io.treegame.output.ByteBuilder;
import io.treegame.output.Slice;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Brings a message into the form in which serializers write it, and a cursor can read it in one
 * pass: each field comes once, with a list's items together. The format also allows a field to come
 * anywhere and many times. Lists and messages then add up, and otherwise the last one counts.
 */
final class FieldOrder {
  private record Gathered(Member member, ByteBuilder bytes) {}

  private FieldOrder() {}

  /** Returns whether a message has that form already. It also checks each field's wire type. */
  static boolean isPlain(MessageType type, Slice message) {
    boolean isPlain = true;
    Member previous = null;
    int highestSlot = 0;
    // One bit for each slot. Two slots may share a bit, which costs only a needless copy.
    long seen = 0;
    WireReader in = new WireReader(message);
    for (int number; (number = in.peek()) != WireReader.END; in.readValue()) {
      Member member = type.member(number);
      if (member != null) {
        member.requireFits(in);
        boolean isNew = member.slot > highestSlot || (seen & (1L << member.slot)) == 0;
        isPlain &= isNew || (member == previous && member.isRepeated);
        seen |= 1L << member.slot;
        highestSlot = Math.max(highestSlot, member.slot);
      }
      previous = member;
    }
    return isPlain;
  }

  /** Returns a copy in that form. The messages inside it stay as they are. */
  static Slice regroup(MessageType type, Slice message) {
    ByteBuilder out = new ByteBuilder(message.length());
    Map<Integer, Gathered> bySlot = new LinkedHashMap<>();
    WireReader in = new WireReader(message);
    for (int start = in.at(), number; (number = in.peek()) != WireReader.END; start = in.at()) {
      Member member = type.member(number);
      in.readValue();
      if (member == null) {
        out.add(message.bytes(), start, in.at());
        continue;
      }
      Gathered field = bySlot.get(member.slot);
      if (field == null || field.member != member || !addsUp(member)) {
        field = new Gathered(member, new ByteBuilder(0));
        bySlot.put(member.slot, field);
      }
      field.bytes.add(message.bytes(), isMerged(member) ? in.payload().from() : start, in.at());
    }
    for (Gathered field : bySlot.values()) {
      byte[] bytes = field.bytes.toArray();
      out.add(isMerged(field.member) ? withTag(field.member.number, bytes) : bytes);
    }
    return new Slice(out.array(), 0, out.length());
  }

  private static boolean addsUp(Member member) {
    return member.isRepeated || member.scalar == null;
  }

  /**
   * Returns whether the field is a single message. If that comes several times, Protobuf merges the
   * parts, which is the same as joining their bytes.
   */
  private static boolean isMerged(Member member) {
    return !member.isRepeated && member.scalar == null;
  }

  private static byte[] withTag(int number, byte[] message) {
    return UnknownFieldSet.newBuilder()
        .mergeLengthDelimitedField(number, ByteString.copyFrom(message))
        .build()
        .toByteArray();
  }
}
