package io.treegame.format;

import io.treegame.format.spi.Cursor;
import io.treegame.format.spi.Decoder;
import io.treegame.output.Slice;
import org.jspecify.annotations.Nullable;

/**
 * Reads a value whose whole Avro schema is {@code bytes}, and which so holds JSON or text.
 * Confluent's serializer puts the bytes straight after the frame. An Avro library puts their length
 * first.
 */
record BytesDecoder(Decoder withLength, int frameBytes) implements Decoder {
  @Override
  public Cursor open(Slice value) {
    Slice bytes = value.skip(frameBytes);
    // The first byte of a text query may by chance be Avro's encoding of the length of the rest, so
    // fitting the schema does not prove that a length comes first.
    return withLength.fits(value) && !PlainDecoder.isTextQuery(bytes)
        ? withLength.open(value)
        : PlainDecoder.INSTANCE.open(bytes);
  }

  @Override
  public @Nullable Batch openBatch(Slice value) {
    return PlainDecoder.INSTANCE.openBatch(value);
  }

  @Override
  public Decoder unframed(Slice messageIndexes, String messageName) {
    return new BytesDecoder(withLength.unframed(messageIndexes, messageName), 0);
  }
}
