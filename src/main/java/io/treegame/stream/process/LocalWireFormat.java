package io.treegame.stream.process;

import io.treegame.format.PlainDecoder;
import io.treegame.format.spi.Decoder;
import io.treegame.format.spi.Encoder;
import io.treegame.format.spi.RegistryFrame;
import io.treegame.output.Slice;
import org.apache.kafka.common.header.Headers;

/**
 * The format of a job without a schema registry.
 *
 * @param bare reads the values that name no schema
 */
record LocalWireFormat(Decoder bare, Encoder encoder) implements WireFormat {
  @Override
  public Decoder decoderFor(Slice value, Headers headers, long writtenBy) {
    SchemaHeaders named = SchemaHeaders.in(headers);
    if (named == null) {
      return RegistryFrame.starts(value) ? PlainDecoder.INSTANCE : bare;
    }
    String advice = "; to read it, give the stream job a schema.registry.url";
    return named.decoder(value, id -> WireFormat.rejecting(value, "the value has " + id + advice));
  }
}
