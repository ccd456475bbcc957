package io.treegame.kafka;

import java.util.Set;

/**
 * The dead-letter format. A dead letter is the rejected record, byte for byte, with these headers
 * added. Users store dead letters, so the format must stay readable in every later release.
 */
public final class DeadLetters {
  /** The error code. The result of a rejected query has this header too. */
  public static final String ERROR_CODE = "treegame.error.code";

  public static final String ERROR_MESSAGE = "treegame.error.message";

  /** Where the record came from, as {@code topic-partition@offset}. */
  public static final String SOURCE = "treegame.source";

  /** The size of the value, if the value did not fit and the dead letter is empty instead. */
  public static final String OMITTED_BYTES = "treegame.omitted.bytes";

  /**
   * How many queries of a batch were rejected. The batch's result has this header too. The dead
   * letter holds just those queries, with the code and the message of the first.
   */
  public static final String REJECTED = "treegame.rejected";

  private static final Set<String> HEADERS =
      Set.of(ERROR_CODE, ERROR_MESSAGE, SOURCE, OMITTED_BYTES, REJECTED);

  private DeadLetters() {}

  /** Returns whether the job adds a header of this name, rather than copying it from the query. */
  public static boolean isAddedHeader(String name) {
    return HEADERS.contains(name);
  }
}
