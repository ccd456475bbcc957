package io.treegame.stream.worker;

import io.treegame.format.PlainDecoder;
import io.treegame.format.spi.Decoder;
import io.treegame.format.spi.Encoder;
import io.treegame.output.Slice;
import io.treegame.stream.process.SchemaUnavailableException;
import io.treegame.stream.process.WireFormat;
import io.treegame.stream.process.WireFormats;
import java.util.Optional;

/** Plain formats, except that a framed value cannot be read while the registry is down. */
final class FlakyRegistry implements WireFormats, WireFormat {
  boolean isDown;
  int failedLookups;

  @Override
  public WireFormat newFormat() {
    return this;
  }

  @Override
  public Optional<String> outage() {
    return isDown ? Optional.of("down") : Optional.empty();
  }

  @Override
  public Decoder decoderFor(Slice value) {
    if (isDown && value.at(0) == 0) {
      failedLookups++;
      throw new SchemaUnavailableException();
    }
    return PlainDecoder.INSTANCE;
  }

  @Override
  public Encoder encoder() {
    return PLAIN.encoder();
  }
}
