package io.treegame.stream.process;

import io.treegame.query.json.JsonEncoder;
import io.treegame.query.outcome.ResultEncoder;
import io.treegame.query.parsed.Transcoded;
import org.jspecify.annotations.Nullable;

/** How record values are encoded on the topics. Each worker has an instance of its own. */
public interface WireFormat {
  /** JSON and text in, JSON out: the formats that need no schema registry. */
  WireFormat PLAIN =
      new WireFormat() {
        private final ResultEncoder encoder = new JsonEncoder();

        @Override
        public @Nullable Transcoded transcode(byte[] bytes, int from, int to, int maxJsonBytes) {
          return null;
        }

        @Override
        public ResultEncoder encoder() {
          return encoder;
        }
      };

  /**
   * Translates a binary value to JSON. Returns null for a value that the solver reads as it is.
   *
   * @throws InvalidQueryException if the value is broken, or its JSON would be over the limit
   */
  @Nullable Transcoded transcode(byte[] bytes, int from, int to, int maxJsonBytes);

  ResultEncoder encoder();
}
