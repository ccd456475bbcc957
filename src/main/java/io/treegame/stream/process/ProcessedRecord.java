package io.treegame.stream.process;

import io.treegame.query.Outcome;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one input record gives.
 *
 * @param outcomes the outcomes that the result reports: one, or one for each query of a batch, or
 *     none for a tombstone
 * @param deadLetter present if an outcome is a rejection
 */
public record ProcessedRecord(
    List<Outcome> outcomes,
    boolean isBatch,
    OutputRecord result,
    @Nullable OutputRecord deadLetter) {
  public boolean isTombstone() {
    return outcomes.isEmpty() && !isBatch;
  }
}
