package io.treegame.stream.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.treegame.format.PlainDecoder;
import io.treegame.format.spi.Decoder;
import io.treegame.format.spi.RegistryFrame;
import io.treegame.format.spi.SchemaId;
import io.treegame.format.spi.SchemaId.Kind;
import io.treegame.kafka.internal.FetchedRecord;
import io.treegame.output.Slice;
import java.nio.ByteBuffer;
import java.util.function.Function;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/**
 * The headers in which a producer has named the schema of a value, which then has no frame.
 *
 * @param header the name of the one that names the schema
 * @param id null if that header cannot be read
 * @param messageIndexes and {@code messageName} say which of the schema's messages the value is
 */
record SchemaHeaders(
    String header, @Nullable SchemaId id, Slice messageIndexes, String messageName) {
  private static final String CONFLUENT = "__value_schema_id";
  private static final String GLOBAL_ID = "apicurio.value.globalId";
  private static final String CONTENT_ID = "apicurio.value.contentId";
  private static final String ARTIFACT = "apicurio.value.artifactId";
  static final String MESSAGE_NAME = "apicurio.protobuf.type";

  private static final int GUID_BYTES = 1 + 2 * Long.BYTES;

  /** Returns what the headers say, or null if they name no schema. */
  static @Nullable SchemaHeaders in(Headers headers) {
    byte[] confluent = FetchedRecord.lastValue(headers, CONFLUENT);
    if (confluent != null) {
      return ofConfluent(Slice.of(confluent));
    }
    for (String name : new String[] {GLOBAL_ID, CONTENT_ID, ARTIFACT}) {
      byte[] value = FetchedRecord.lastValue(headers, name);
      if (value != null) {
        return ofApicurio(name, value, FetchedRecord.lastValue(headers, MESSAGE_NAME));
      }
    }
    return null;
  }

  /** Returns the decoder for a value, given a way to get that of an id. */
  Decoder decoder(Slice value, Function<SchemaId, Decoder> ofId) {
    boolean looksPlain = PlainDecoder.looksPlain(value);
    // Protobuf's most usual first byte is also a line break, so after one the schema must decide.
    if (looksPlain && !Slice.isSpace(value.at(0))) {
      return PlainDecoder.INSTANCE;
    }
    Decoder named =
        id != null
            ? ofId.apply(id).unframed(messageIndexes, messageName)
            : WireFormat.rejecting(
                value,
                "the header "
                    + header
                    + " names the schema in a way that is not read; use Confluent's id or GUID, or"
                    + " Apicurio's global id or content id");
    return looksPlain && !named.fits(value) ? PlainDecoder.INSTANCE : named;
  }

  /** The header holds a frame, or the byte 1 and a GUID. Message indexes may follow either. */
  private static SchemaHeaders ofConfluent(Slice value) {
    if (RegistryFrame.starts(value)) {
      SchemaId id = RegistryFrame.schemaId(value);
      return new SchemaHeaders(CONFLUENT, id, value.skip(RegistryFrame.BYTES), "");
    }
    ByteBuffer bytes = ByteBuffer.wrap(value.bytes());
    boolean isGuid = value.length() >= GUID_BYTES && bytes.get() == 1;
    SchemaId id = isGuid ? new SchemaId(Kind.GUID, bytes.getLong(), bytes.getLong()) : null;
    return new SchemaHeaders(CONFLUENT, id, value.skip(GUID_BYTES), "");
  }

  private static SchemaHeaders ofApicurio(String name, byte[] value, byte @Nullable [] message) {
    Kind kind = name.equals(GLOBAL_ID) ? Kind.APICURIO_GLOBAL_ID : Kind.APICURIO_CONTENT_ID;
    boolean isId = !name.equals(ARTIFACT) && value.length == Long.BYTES;
    return new SchemaHeaders(
        name,
        isId ? new SchemaId(kind, ByteBuffer.wrap(value).getLong(), 0) : null,
        Slice.EMPTY,
        message == null ? "" : new String(message, UTF_8));
  }
}
