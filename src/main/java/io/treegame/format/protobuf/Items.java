package io.treegame.format.protobuf;

import io.treegame.output.Slice;
import io.treegame.query.Values;
import org.jspecify.annotations.Nullable;

/** Goes through every value of one field, whether they are packed or each has a tag. */
final class Items {
  /** Room is made before the values are counted against the memory limit, so it must be small. */
  private static final int MAX_ENTRIES = 1024;

  final Member member;
  private @Nullable Run nextRun;
  private WireReader tagged;
  private @Nullable WireReader packed;

  /** The latest item, as a {@link WireReader} gives it. */
  long bits;

  Slice payload = Slice.EMPTY;

  Items(Run first) {
    member = first.member;
    tagged = first.reader();
    nextRun = first.next;
  }

  /** Moves to the next item, or returns false after the last one. */
  boolean next() {
    while (packed == null || !packed.hasMore()) {
      if (!tagged.nextField()) {
        if (nextRun == null) {
          return false;
        }
        tagged = nextRun.reader();
        nextRun = nextRun.next;
      } else if (member.isPackedIn(tagged)) {
        packed = new WireReader(tagged.payload);
      } else {
        bits = tagged.bits;
        payload = tagged.payload;
        return true;
      }
    }
    bits = packed.readBits(member.wireType());
    return true;
  }

  /** Reads all the items that are left, which must be integers. */
  void readAll(Scalar type, Values into) {
    while (next()) {
      into.add(type.valueOf(bits, payload));
      while (packed != null && packed.hasMore()) {
        readPacked(packed, type, into);
      }
    }
  }

  /** Reads small numbers straight into the list, and stops after the first that is not small. */
  private void readPacked(WireReader in, Scalar type, Values into) {
    Values.Room room = into.reserve(MAX_ENTRIES);
    int wireType = member.wireType();
    int count = 0;
    while (count < MAX_ENTRIES && in.hasMore()) {
      long next = in.readBits(wireType);
      long number = type.integerOf(next);
      if (number >>> 31 != 0) {
        into.commit(count, count);
        into.add(type.valueOf(next, Slice.EMPTY));
        return;
      }
      room.put(count, (int) number, count++);
    }
    into.commit(count, count);
  }
}
