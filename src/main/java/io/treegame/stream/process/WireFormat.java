package io.treegame.stream.process;

import io.treegame.format.PlainDecoder;
import io.treegame.format.spi.Decoder;
import io.treegame.format.spi.Encoder;
import io.treegame.format.spi.RegistryFrame;
import io.treegame.kafka.internal.FetchedRecord.Whole;
import io.treegame.output.Slice;
import io.treegame.query.InvalidQueryException;
import java.util.List;
import org.apache.kafka.common.header.Headers;

/** How record values are encoded on the topics. */
public interface WireFormat {
  /**
   * Returns the decoder for a value. If none can read it, the one that is returned rejects it.
   *
   * @param writtenBy a time on the monotonic clock at which the value was already on its topic
   * @throws SchemaUnavailableException if that cannot be told now
   */
  Decoder decoderFor(Slice value, Headers headers, long writtenBy);

  /** Starts to look up the schemas of records that will soon be read. */
  default void lookAhead(List<Whole> records) {}

  Encoder encoder();

  /** Returns the decoder for a value whose schema cannot be had. JSON in a frame needs none. */
  static Decoder rejecting(Slice value, String why) {
    return RegistryFrame.holdsJson(value)
        ? PlainDecoder.INSTANCE
        : Decoder.failingWith(InvalidQueryException.malformed(why));
  }
}
