package io.treegame.query.json;

import io.treegame.output.ByteBuilder;
import io.treegame.query.outcome.Outcome;
import io.treegame.query.outcome.ResultEncoder;
import io.treegame.query.outcome.Source;

/** Encodes a result as a JSON object, and the results of a batch as an array of them. */
public final class JsonEncoder implements ResultEncoder {
  @Override
  public void write(Outcome outcome, Source source, long position, ByteBuilder out) {
    JsonResults.write(outcome, source, position, out);
  }

  @Override
  public void startBatch(ByteBuilder out) {
    out.add('[');
  }

  @Override
  public void writeItem(Outcome outcome, Source batch, int index, ByteBuilder out) {
    JsonResults.write(outcome, batch, index, index == 0 ? out : out.add(','));
  }

  @Override
  public void endBatch(ByteBuilder out) {
    out.add(']');
  }
}
