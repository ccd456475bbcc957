package io.treegame.stream.process;

import io.treegame.output.ByteBuilder;
import io.treegame.query.json.JsonEncoder;
import io.treegame.query.outcome.Outcome;
import io.treegame.query.outcome.ResultEncoder;
import io.treegame.query.outcome.Source;
import io.treegame.query.parsed.RegistryFrame;

/** Encodes results as JSON, behind the zero byte and schema id that registry clients expect. */
final class FramedJsonEncoder implements ResultEncoder {
  private final JsonEncoder json = new JsonEncoder();
  private final byte[] frame;

  FramedJsonEncoder(int schemaId) {
    frame = RegistryFrame.of(schemaId);
  }

  @Override
  public void write(Outcome outcome, Source source, long position, ByteBuilder out) {
    json.write(outcome, source, position, out.add(frame));
  }

  @Override
  public void startBatch(ByteBuilder out) {
    json.startBatch(out.add(frame));
  }

  @Override
  public void writeItem(Outcome outcome, Source batch, int index, ByteBuilder out) {
    json.writeItem(outcome, batch, index, out);
  }

  @Override
  public void endBatch(ByteBuilder out) {
    json.endBatch(out);
  }
}
