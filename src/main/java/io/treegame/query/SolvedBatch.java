package io.treegame.query;

import io.treegame.output.ByteBuilder;
import io.treegame.query.outcome.ErrorCode;
import io.treegame.query.outcome.Outcome;
import io.treegame.query.outcome.Rejection;
import io.treegame.query.outcome.ResultEncoder;
import io.treegame.query.outcome.Source;
import io.treegame.query.parsed.InvalidQueryException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * The outcomes of a batch's queries, in order.
 *
 * @param encoded the value of the batch's result
 * @param rejected the indexes of the rejected queries
 */
@SuppressWarnings("ArrayRecordComponent") // It only carries the bytes, and is never compared.
public record SolvedBatch(List<Outcome> outcomes, byte[] encoded, BitSet rejected) {
  /**
   * Solves every query. It stops early if the results or the rejected queries outgrow a record,
   * because a small batch of tiny queries can have results of many times its size.
   *
   * @throws InvalidQueryException if the batch is rejected whole
   */
  public static SolvedBatch solve(
      Batch batch, Source source, ResultEncoder encoder, long maxBytes) {
    List<Outcome> outcomes = new ArrayList<>();
    BitSet rejected = new BitSet();
    long rejectedBytes = 0;
    ByteBuilder out = new ByteBuilder();
    encoder.startBatch(out);
    for (int index = 0; batch.hasNext(); index++) {
      Outcome outcome = batch.next();
      outcomes.add(outcome);
      encoder.writeItem(outcome, source, index, out);
      if (outcome instanceof Rejection) {
        rejected.set(index);
        rejectedBytes += batch.lastQueryBytes();
      }
      if (Math.max(out.length(), rejectedBytes) > maxBytes) {
        throw doesNotFit();
      }
    }
    encoder.endBatch(out);
    return new SolvedBatch(outcomes, out.toArray(), rejected);
  }

  public static InvalidQueryException doesNotFit() {
    return new InvalidQueryException(
        ErrorCode.TOO_LARGE,
        "the batch's results, or its rejected queries, are too large for one result; send smaller"
            + " batches");
  }
}
