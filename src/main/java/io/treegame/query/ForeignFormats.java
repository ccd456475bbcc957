package io.treegame.query;

import io.treegame.query.outcome.ErrorCode;
import io.treegame.query.parsed.InvalidQueryException;
import io.treegame.query.parsed.RegistryFrame;
import io.treegame.query.parsed.Slice;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Tells the sender of a malformed value what it seems to be. Only values that no parser could read
 * come here, so a wrong guess costs a misleading message, and never an answer.
 */
final class ForeignFormats {
  private static final int SAMPLE_BYTES = 64;
  private static final String PROTOBUF =
      "Protobuf, which treegame does not read; send JSON or Avro";
  private static final String NEEDS_REGISTRY =
      "; only Avro in a schema registry's frame is read, by a stream job with schema.registry.url";

  private ForeignFormats() {}

  /** Returns the error with a better message if the value is in a format that we know of. */
  static InvalidQueryException explain(InvalidQueryException error, Slice value) {
    String format = error.code == ErrorCode.MALFORMED ? recognize(value) : null;
    return format == null
        ? error
        : InvalidQueryException.malformed("the value seems to be " + format);
  }

  private static @Nullable String recognize(Slice value) {
    if (value.startsWith(0x1F, 0x8B)) {
      return "gzip; send it uncompressed, and let the producer's compression.type compress it";
    }
    if (value.startsWith('O', 'b', 'j', 1)) {
      return "an Avro container file" + NEEDS_REGISTRY;
    }
    if (value.startsWith(0xC3, 0x01)) {
      return "Avro's single-object encoding" + NEEDS_REGISTRY;
    }
    if (isUtf16(value)) {
      return "UTF-16; send it in UTF-8";
    }
    if (isBase64(value.strip())) {
      return "base64; decode it before it is sent";
    }
    Slice text = Framing.strip(value);
    if (text.length() == 0 || text.at(0) == '{' || text.at(0) == '[' || !isBinary(text)) {
      return null;
    }
    if (value.at(0) == 0 && value.length() > RegistryFrame.BYTES) {
      return describeFramed(value);
    }
    return isProtobuf(value)
        ? PROTOBUF
        : "binary data, such as Avro without a schema id" + NEEDS_REGISTRY;
  }

  private static String describeFramed(Slice value) {
    Slice payload = value.skip(RegistryFrame.BYTES);
    // Framed Protobuf first says which message of the schema it is. A zero means the first one.
    if (payload.at(0) == 0 && isProtobuf(payload.skip(1))) {
      return PROTOBUF;
    }
    return "Avro (or Protobuf, which is not read) with schema id "
        + RegistryFrame.schemaId(value.bytes(), value.from())
        + "; to read Avro, give the stream job a schema.registry.url";
  }

  private static boolean isUtf16(Slice value) {
    return value.startsWith(0xFF, 0xFE)
        || value.startsWith(0xFE, 0xFF)
        || value.limit(8).text().matches("([ -~]\0){4}|(\0[ -~]){4}");
  }

  /** Ordinary words are valid base64 too, so the decoded text must also start like a query. */
  private static boolean isBase64(Slice value) {
    String sample = value.limit(SAMPLE_BYTES).text();
    if (!sample.matches("[A-Za-z0-9+/]{12,}={0,2}")) {
      return false;
    }
    Slice decoded = Slice.of(Base64.getDecoder().decode(sample.substring(0, 12)));
    return decoded.startsWith(0x1F, 0x8B)
        || decoded.text().matches("(?s)(\\s*[\\[{\"\0]|root|x ?=).*");
  }

  private static boolean isBinary(Slice value) {
    return IntStream.range(0, Math.min(SAMPLE_BYTES, value.length()))
        .anyMatch(i -> value.at(i) < '\t');
  }

  /** Returns whether the bytes are a whole sequence of Protobuf fields with one-byte tags. */
  private static boolean isProtobuf(Slice value) {
    ByteBuffer in = ByteBuffer.wrap(value.bytes(), value.from(), value.length());
    try {
      do {
        int tag = in.get();
        long size =
            switch (tag < 8 ? -1 : tag & 7) {
              case 0 -> {
                readVarint(in);
                yield 0;
              }
              case 1 -> Long.BYTES;
              case 2 -> readVarint(in);
              case 5 -> Integer.BYTES;
              default -> -1;
            };
        if (size < 0 || size > in.remaining()) {
          return false;
        }
        in.position(in.position() + (int) size);
      } while (in.hasRemaining());
      return true;
    } catch (BufferUnderflowException cutOff) {
      return false;
    }
  }

  private static long readVarint(ByteBuffer in) {
    long number = 0;
    for (int shift = 0, next = -1; next < 0; shift += 7) {
      next = in.get();
      number |= (next & 0x7FL) << shift;
    }
    return number;
  }
}
