package io.treegame.query;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The result of processing a query: an answer or a rejection. It is immutable, so it stays valid
 * while the solver processes other queries.
 */
public sealed interface Outcome permits Answer, Rejection {
  /** Returns the query's id, or null if it has none or it could not be read. */
  @Nullable QueryId id();

  /** Returns the fields that {@code query.keep} names, as far as the query has them. */
  List<KeptField> kept();
}
