package io.treegame.stream.worker;

import io.treegame.format.PlainDecoder;
import io.treegame.format.json.JsonEncoder;
import io.treegame.format.spi.Decoder;
import io.treegame.format.spi.Encoder;
import io.treegame.output.Slice;
import io.treegame.stream.process.SchemaUnavailableException;
import io.treegame.stream.process.WireFormat;
import io.treegame.stream.process.WireFormats;
import org.apache.kafka.common.header.Headers;

/** Plain formats, except that a framed value cannot be read while the registry is down. */
final class FlakyRegistry implements WireFormats, WireFormat {
  boolean isDown;
  int failedLookups;

  @Override
  public WireFormat newFormat() {
    return this;
  }

  @Override
  public Decoder decoderFor(Slice value, Headers headers, long writtenBy) {
    if (isDown && value.at(0) == 0) {
      failedLookups++;
      throw new SchemaUnavailableException(patience -> !isDown);
    }
    return PlainDecoder.INSTANCE;
  }

  @Override
  public Encoder encoder() {
    return JsonEncoder.PLAIN;
  }
}
