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
