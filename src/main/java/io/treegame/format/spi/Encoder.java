package io.treegame.format.spi;

import io.treegame.output.ByteBuilder;
import io.treegame.query.Outcome;
import io.treegame.query.ResultField;
import io.treegame.query.Source;

/** Writes the {@link ResultField}s of outcomes in one format. Threads may share it. */
public interface Encoder {
  /** Appends the whole value for a single query. */
  void write(Outcome outcome, Source source, long position, ByteBuilder out);

  /** Starts the value for a batch. */
  void startBatch(ByteBuilder out);

  /** Appends the result of a batch's next query. Indexes count from 0. */
  void writeItem(Outcome outcome, Source batch, int index, ByteBuilder out);

  void endBatch(ByteBuilder out);
}
