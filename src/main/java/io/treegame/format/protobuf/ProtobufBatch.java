package io.treegame.format.protobuf;

import io.treegame.format.spi.Cursor;
import io.treegame.format.spi.Decoder;
import io.treegame.output.ByteBuilder;
import io.treegame.output.Slice;
import io.treegame.query.Field;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A message with a repeated field of queries. */
final class ProtobufBatch implements Decoder.Batch {
  private final Slice value;
  private final Slice body;
  private final MessageType type;
  private final Member array;
  private final Items items;
  private final Set<Field> setBeside = EnumSet.noneOf(Field.class);

  /** Takes the whole value, and the part of it that follows the frame. */
  ProtobufBatch(Slice value, Slice body, MessageType type) {
    this.value = value;
    this.body = body;
    this.type = type;
    array = type.members.get(MessageType.ARRAYS.only(type.queryArrays).getIndex());
    FieldIndex index = new FieldIndex(type, 0).add(body);
    for (Run run : index.fields) {
      Field role = run.member.role;
      if ((role == Field.LAYOUT || role == Field.RULES) && !run.isDefault()) {
        setBeside.add(role);
      }
    }
    items = new Items(index.get(array));
  }

  @Override
  public @Nullable Slice next(@Nullable Slice previous) {
    return items.next() ? items.payload : null;
  }

  @Override
  public Cursor open(Slice item) {
    return new ProtobufCursor(item, array.message(), setBeside);
  }

  /** Each item has its length before it, so a broken one costs only its own place. */
  @Override
  public int endOf(Slice item) {
    return item.to();
  }

  @Override
  public Cursor beside() {
    return new ProtobufCursor(body, type, Set.of());
  }

  @Override
  public byte[] withOnly(List<Slice> kept) {
    ByteBuilder out = new ByteBuilder().add(value.bytes(), value.from(), body.from());
    int copied = 0;
    for (WireReader in = new WireReader(body); in.nextField(); ) {
      boolean isItem = type.member(in.fieldNumber()) == array;
      boolean isKept = isItem && copied < kept.size() && kept.get(copied).to() == in.at();
      if (!isItem || isKept) {
        out.add(body.bytes(), in.start, in.at());
      }
      copied += isKept ? 1 : 0;
    }
    return out.toArray();
  }
}
