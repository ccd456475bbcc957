package io.treegame.format.protobuf;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.WireFormat;
import io.treegame.format.protobuf.MessageDecoder.Message;
import io.treegame.format.spi.Cursor;
import io.treegame.format.spi.Decoder;
import io.treegame.format.spi.RegistryFrame;
import io.treegame.output.Slice;
import io.treegame.output.UserText;
import io.treegame.query.QuerySettings;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the values of one writer's schema. Each names one of the schema's messages. */
public final class ProtobufDecoder implements Decoder {
  /** Apicurio writes a message with one string field, and this is that field's tag. */
  private static final int NAME_TAG = 0x0A;

  private final FileDescriptor file;
  private final List<Descriptor> messages;
  private final MessageType.Catalog types;

  /** Most values hold the schema's first message, if it has any. */
  private final @Nullable MessageType first;

  private final Decoder framed = new MessageDecoder(this::behindFrame);

  /** Throws an {@link io.treegame.query.InvalidQueryException} if the schema cannot be parsed. */
  public ProtobufDecoder(String schema, List<String> references, QuerySettings settings) {
    file = ProtoText.parse(schema, references);
    messages = file.getMessageTypes();
    types = new MessageType.Catalog(settings);
    first = messages.isEmpty() ? null : types.typeOf(messages.get(0), null);
  }

  @Override
  public Cursor open(Slice value) {
    return framed.open(value);
  }

  @Override
  public @Nullable Batch openBatch(Slice value) {
    return framed.openBatch(value);
  }

  @Override
  public Decoder unframed(Slice messageIndexes, String messageName) {
    return new MessageDecoder(
        value ->
            new Message(
                messageName.isEmpty()
                    ? indexedBy(new WireReader(messageIndexes))
                    : named(messageName),
                value));
  }

  MessageType named(String name) {
    Descriptor message = file.findMessageTypeByName(name);
    if (message == null) {
      throw WireReader.broken("it has no message " + UserText.excerpt(name));
    }
    return types.typeOf(message, null);
  }

  /** After the id, Confluent's serializers write the message's indexes, and Apicurio's its name. */
  private Message behindFrame(Slice value) {
    Slice rest = value.skip(RegistryFrame.BYTES);
    if (rest.at(0) == 0 && first != null) {
      return new Message(first, rest.skip(1));
    }
    // Apicurio's form is a length, the tag, the name's length and the name. Read as Confluent's
    // indexes, the same bytes would mean a nested message with dozens of others before it, which is
    // too unlikely to matter.
    int nameLength = rest.at(2);
    if (rest.at(1) == NAME_TAG && rest.at(0) == nameLength + 2 && rest.at(3) >= 'A') {
      return new Message(named(rest.skip(3).limit(nameLength).text()), rest.skip(3 + nameLength));
    }
    WireReader in = new WireReader(rest);
    return new Message(indexedBy(in), new Slice(value.bytes(), in.at(), value.to()));
  }

  /** Reads a count, and then an index for each level. No index at all means the first message. */
  private MessageType indexedBy(WireReader in) {
    long count = in.hasMore() ? readIndex(in) : 0;
    Descriptor message = pick(messages, count == 0 ? 0 : count < 0 ? -1 : readIndex(in));
    for (long level = 1; level < count; level++) {
      message = pick(message.getNestedTypes(), readIndex(in));
    }
    return types.typeOf(message, null);
  }

  private static long readIndex(WireReader in) {
    return CodedInputStream.decodeZigZag64(in.readBits(WireFormat.WIRETYPE_VARINT));
  }

  private static Descriptor pick(List<Descriptor> messages, long index) {
    if (index < 0 || index >= messages.size()) {
      throw WireReader.broken(
          "the message indexes after the schema id lead to no message; for the first message,"
              + " they are one zero byte");
    }
    return messages.get((int) index);
  }
}
