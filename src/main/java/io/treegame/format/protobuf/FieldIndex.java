package io.treegame.format.protobuf;

import io.treegame.output.Slice;
import io.treegame.query.ErrorCode;
import io.treegame.query.InvalidQueryException;
import java.util.ArrayList;
import java.util.List;

/**
 * Where each field of one message is in its bytes. A cursor shows each field once, but on the wire
 * a field may come anywhere and many times: lists and messages then add up, and otherwise the last
 * one counts. Nothing is copied, and the messages inside are not entered.
 */
final class FieldIndex {
  /** Bounds the memory for a message and those around it. Usual writers need one for each field. */
  private static final int MAX_RUNS = 200_000;

  final MessageType type;

  /** The first run of each field, in the order of their slots. */
  final List<Run> fields = new ArrayList<>();

  /** The number of a field that the schema lacks, or 0. */
  int unknown;

  /** How many runs are held, with those of the messages around this one. */
  int runs;

  FieldIndex(MessageType type, int runsAround) {
    this.type = type;
    runs = runsAround;
  }

  /** Adds the fields in these bytes, which come after any that were added before. */
  FieldIndex add(Slice bytes) {
    for (WireReader in = new WireReader(bytes); in.nextField(); ) {
      Member member = type.member(in.fieldNumber());
      if (member == null) {
        unknown = in.fieldNumber();
        continue;
      }
      member.requireFits(in);
      int index = indexOf(member);
      if (index < 0) {
        index = ~index;
        fields.add(index, new Run(member, bytes.bytes(), in.start));
        runs++;
      } else if (fields.get(index).member != member) {
        fields.set(index, new Run(member, bytes.bytes(), in.start));
      }
      runs += fields.get(index).add(in) ? 1 : 0;
      if (runs > MAX_RUNS) {
        throw new InvalidQueryException(
            ErrorCode.TOO_LARGE,
            "the Protobuf value has its fields in over 200,000 pieces; write each field's values"
                + " together");
      }
    }
    return this;
  }

  /** Returns a member's run, which it adds as absent if nothing is in its slot. */
  Run get(Member member) {
    int index = indexOf(member);
    if (index < 0) {
      index = ~index;
      fields.add(index, new Run(member, Slice.EMPTY.bytes(), 0));
    }
    return fields.get(index);
  }

  /** Returns the index of what is in the member's slot, or the complement of where it belongs. */
  private int indexOf(Member member) {
    int high = fields.size() - 1;
    // Most writers put the fields in order.
    int low = high >= 0 && fields.get(high).member.slot < member.slot ? high + 1 : 0;
    while (low <= high) {
      int middle = (low + high) >>> 1;
      int difference = fields.get(middle).member.slot - member.slot;
      if (difference == 0) {
        return middle;
      }
      low = difference < 0 ? middle + 1 : low;
      high = difference < 0 ? high : middle - 1;
    }
    return ~low;
  }
}
