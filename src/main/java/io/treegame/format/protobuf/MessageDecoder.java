package io.treegame.format.protobuf;

import io.treegame.format.spi.Cursor;
import io.treegame.format.spi.Decoder;
import io.treegame.output.Slice;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads Protobuf values, given a way to tell which message each one is. */
record MessageDecoder(Function<Slice, Message> messageIn) implements Decoder {
  /** The bytes of a message, which are those of a value without its frame. */
  record Message(MessageType type, Slice body) {}

  @Override
  public Cursor open(Slice value) {
    Message message = messageIn.apply(value);
    return new ProtobufCursor(message.body(), message.type(), Set.of());
  }

  @Override
  public @Nullable Batch openBatch(Slice value) {
    Message message = messageIn.apply(value);
    Member array = message.type().queryArray();
    return array == null ? null : new ProtobufBatch(value, message, array);
  }
}
