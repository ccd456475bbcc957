package io.treegame.format.protobuf;

import io.treegame.output.Slice;
import org.jspecify.annotations.Nullable;

/** Values of one field that stand next to each other, with their tags. Most fields have one. */
final class Run {
  final Member member;
  private final byte[] bytes;
  private final int from;
  private int to;

  /** The last of the values, as a {@link WireReader} gives it. */
  long bits;

  Slice payload = Slice.EMPTY;

  /** The field's next run, if other fields came in between. */
  @Nullable Run next;

  private Run last = this;

  /** Creates a run without values, which stands for an absent field. */
  Run(Member member, byte[] bytes, int from) {
    this.member = member;
    this.bytes = bytes;
    this.from = to = from;
  }

  /** Adds the reader's value, and returns whether that took another run. */
  boolean add(WireReader in) {
    boolean isApart = in.start != last.to;
    if (isApart) {
      last = last.next = new Run(member, bytes, in.start);
    }
    last.to = in.at();
    bits = in.bits;
    payload = in.payload;
    return isApart;
  }

  boolean isAbsent() {
    return from == to;
  }

  /** Some writers put a field on the wire although it is at its default. */
  boolean isDefault() {
    return isAbsent()
        || (!member.hasPresence && !member.isRepeated && bits == 0 && payload.length() == 0);
  }

  WireReader reader() {
    return new WireReader(new Slice(bytes, from, to));
  }
}
