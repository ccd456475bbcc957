package io.treegame.format.protobuf;

import io.treegame.format.spi.Cursor;
import io.treegame.format.spi.Decoder;
import io.treegame.output.ByteBuilder;
import io.treegame.output.Slice;
import io.treegame.query.Field;
import io.treegame.query.InvalidQueryException;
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
  private final WireReader items;
  private final Set<Field> setBeside = EnumSet.noneOf(Field.class);

  ProtobufBatch(Slice value, MessageDecoder.Message message, Member array) {
    this.value = value;
    this.array = array;
    body = message.body();
    type = message.type();
    items = new WireReader(body);
    for (WireReader in = new WireReader(body); in.peek() != WireReader.END; ) {
      Member member = type.member(in.peek());
      if (member == null) {
        in.readValue();
      } else {
        note(member, in);
      }
    }
  }

  private void note(Member member, WireReader in) {
    member.requireFits(in);
    in.readValue();
    if ((member.role == Field.LAYOUT || member.role == Field.RULES) && !member.isDefaultIn(in)) {
      setBeside.add(member.role);
    }
    if (member != array && member.scalar == null && member.message().isQuery) {
      throw InvalidQueryException.malformed(
          "the field %s holds a query, but a batch is read from %s alone; set query.path to read it"
              .formatted(member.name.excerpt(), array.name.excerpt()));
    }
  }

  @Override
  public @Nullable Slice next(@Nullable Slice previous) {
    for (int number; (number = items.peek()) != WireReader.END; ) {
      items.readValue();
      if (number == array.number) {
        return items.payload();
      }
    }
    return null;
  }

  @Override
  public Cursor open(Slice item) {
    return new ProtobufCursor(item, array.message(), setBeside);
  }

  /**
   * Each item has its length before it, so a broken one is rejected by itself, and the rest of the
   * batch is still answered.
   */
  @Override
  public int endOf(Slice item) {
    return item.to();
  }

  @Override
  public @Nullable Cursor beside() {
    boolean mayMatter = !setBeside.isEmpty() || !type.shownAtDefault.isEmpty();
    return mayMatter ? new ProtobufCursor(body, type, Set.of()) : null;
  }

  @Override
  public byte[] withOnly(List<Slice> kept) {
    ByteBuilder out = new ByteBuilder().add(value.bytes(), value.from(), body.from());
    int copied = 0;
    WireReader in = new WireReader(body);
    for (int start = in.at(); in.peek() != WireReader.END; start = in.at()) {
      boolean isItem = in.peek() == array.number;
      in.readValue();
      boolean isKept = isItem && copied < kept.size() && kept.get(copied).to() == in.at();
      if (!isItem || isKept) {
        out.add(body.bytes(), start, in.at());
      }
      copied += isKept ? 1 : 0;
    }
    return out.toArray();
  }
}
