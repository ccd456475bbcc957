package io.treegame.stream.process;

import io.treegame.format.PlainDecoder;
import io.treegame.format.json.JsonCursor;
import io.treegame.format.spi.Decoder;
import io.treegame.format.spi.Encoder;
import io.treegame.format.spi.RegistryFrame;
import io.treegame.format.spi.SchemaId;
import io.treegame.kafka.internal.FetchedRecord.Whole;
import io.treegame.output.Slice;
import io.treegame.registry.SchemaRegistry;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/**
 * Reads a value by the schema that its headers or its frame name. A frame is the prefix that a
 * registry's serializer puts before a value: a zero byte and the schema's id.
 *
 * @param bare reads the values that name no schema
 */
record RegistryWireFormat(SchemaRegistry<Decoder> registry, Decoder bare, Encoder encoder)
    implements WireFormat {
  @Override
  public Decoder decoderFor(Slice value, Headers headers, long writtenBy) {
    SchemaHeaders named = SchemaHeaders.in(headers);
    if (named == null) {
      return RegistryFrame.starts(value) ? byFrame(value, writtenBy) : bare;
    }
    // The headers name a schema, and the value also seems to start with a frame. It may only happen
    // to start with those bytes. Or a service has framed it, and copied the headers from another
    // record. So the frame wins if the value fits its schema and not that of the headers.
    if (RegistryFrame.starts(value) && value.at(1) == 0) {
      boolean isUnknown = named.id() == null || registry.hasMissed(named.id());
      if (isUnknown || !byHeaders(named, value, writtenBy).fits(value)) {
        Decoder framed = byFrame(value, writtenBy);
        if (framed.fits(value)) {
          return framed;
        }
      }
    }
    return byHeaders(named, value, writtenBy);
  }

  @Override
  public void lookAhead(List<Whole> records) {
    registry.lookAhead(
        records.stream()
            .map(RegistryWireFormat::idOf)
            .filter(Objects::nonNull)
            .distinct()
            .toList());
  }

  private static @Nullable SchemaId idOf(Whole record) {
    ByteBuffer bytes = record.value();
    Slice value = bytes == null ? Slice.EMPTY : Slice.of(bytes);
    SchemaHeaders named = SchemaHeaders.in(record.headers());
    if (named != null) {
      return PlainDecoder.looksPlain(value) ? null : named.id();
    }
    return RegistryFrame.starts(value) ? RegistryFrame.schemaId(value) : null;
  }

  private Decoder byFrame(Slice value, long writtenBy) {
    return byId(RegistryFrame.schemaId(value), value, writtenBy);
  }

  private Decoder byHeaders(SchemaHeaders named, Slice value, long writtenBy) {
    return named.decoder(value, id -> byId(id, value, writtenBy));
  }

  private Decoder byId(SchemaId id, Slice value, long writtenBy) {
    Decoder known = registry.cached(id);
    if (known != null) {
      return known;
    }
    String whyUnknown = registry.whyUnknown(id, writtenBy);
    if (whyUnknown != null) {
      // Some serializers write an id of 8 bytes, whose first four read as the id 0. The plain
      // decoder rejects such a value with a message that explains this.
      return id.equals(SchemaId.of(0))
          ? PlainDecoder.INSTANCE
          : WireFormat.rejecting(value, whyUnknown);
    }
    // JSON can be read without its schema. So once the registry has failed to find this id, the
    // value is read as it is, and no further record waits for another lookup.
    if (registry.hasMissed(id) && isSurelyJson(value)) {
      return PlainDecoder.INSTANCE;
    }
    throw new SchemaUnavailableException(patience -> registry.lookUp(id, writtenBy, patience));
  }

  /** The first byte is not enough: an Avro number can look like an opening bracket. */
  private static boolean isSurelyJson(Slice value) {
    return RegistryFrame.holdsJson(value)
        && JsonCursor.isOneValue(PlainDecoder.withoutFraming(value));
  }
}
