package io.treegame.query.parsed;

import java.util.BitSet;

/** A binary value that was translated to JSON, so that one parser and one validation serve both. */
public interface Transcoded {
  /** Returns a JSON object for a single query, or an array of them for a batch. */
  byte[] json();

  /** Returns the original batch, in its own format, with only the queries at these indexes. */
  byte[] withOnly(BitSet indexes);
}
