package io.treegame.stream.worker;

import io.treegame.query.outcome.ResultEncoder;
import io.treegame.query.parsed.Transcoded;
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
  public Transcoded transcode(byte[] bytes, int from, int to, int maxJsonBytes) {
    if (isDown && bytes[from] == 0) {
      failedLookups++;
      throw new SchemaUnavailableException();
    }
    return null;
  }

  @Override
  public ResultEncoder encoder() {
    return PLAIN.encoder();
  }
}
