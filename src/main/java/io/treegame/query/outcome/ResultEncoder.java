package io.treegame.query.outcome;

import io.treegame.output.ByteBuilder;

/** Encodes the value of an output record. Each method appends to the buffer that it is given. */
public interface ResultEncoder {
  /** Writes the whole value for a single query. */
  void write(Outcome outcome, Source source, long position, ByteBuilder out);

  /** Starts the value for a batch. */
  void startBatch(ByteBuilder out);

  /** Writes the result of a batch's next query. Indexes count from 0. */
  void writeItem(Outcome outcome, Source batch, int index, ByteBuilder out);

  void endBatch(ByteBuilder out);
}
