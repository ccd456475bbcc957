package io.treegame.query;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Why a query cannot be answered.
 *
 * @param message one human-readable line, with anything from the query already escaped
 */
public record Rejection(@Nullable QueryId id, ErrorCode code, String message, List<KeptField> kept)
    implements Outcome {
  /**
   * The outcome of a database's change event that leaves no row, such as a delete. The stream job
   * writes a tombstone for it. In a file, a request or a batch there is no such thing, so there it
   * is a rejection like any other.
   */
  public static final Rejection NO_ROW =
      new Rejection(
          null,
          ErrorCode.MISSING_FIELD,
          "this is a Debezium delete, truncate or message, so it holds no query");

  public Rejection(@Nullable QueryId id, ErrorCode code, String message) {
    this(id, code, message, List.of());
  }

  public static List<Rejection> among(List<Outcome> outcomes) {
    return outcomes.stream()
        .filter(Rejection.class::isInstance)
        .map(Rejection.class::cast)
        .toList();
  }
}
