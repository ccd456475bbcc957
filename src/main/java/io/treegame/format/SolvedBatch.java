package io.treegame.format;

import io.treegame.query.ErrorCode;
import io.treegame.query.InvalidQueryException;
import io.treegame.query.Outcome;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The outcomes of a batch's queries, in order.
 *
 * @param encoded the value of the batch's result
 * @param rejected the batch in its own format with only the rejected queries, if there are any
 */
@SuppressWarnings("ArrayRecordComponent") // It only carries the bytes, and is never compared.
public record SolvedBatch(List<Outcome> outcomes, byte[] encoded, byte @Nullable [] rejected) {
  public static InvalidQueryException doesNotFit() {
    return new InvalidQueryException(
        ErrorCode.TOO_LARGE,
        "the batch's results, or its rejected queries, are too large for one result; send smaller"
            + " batches");
  }
}
