package io.treegame.kafka;

import java.util.Set;

/**
 * The headers that the job adds to results and dead letters. A dead letter is the rejected record,
 * byte for byte, with these added. Users store both, so every later release must read them.
 */
public final class AddedHeaders {
  /** On every result and letter: the input record, as a {@link RecordAddress}. */
  public static final String SOURCE = "treegame.source";

  /**
   * Beside every source: a short id of the input topic, from {@link TopicVersion#tag}. A topic that
   * is recreated uses the same addresses again, and this tells its records from those of the
   * earlier one.
   */
  public static final String INPUT_ID = "treegame.input.id";

  /** On a replayed query, and so on its result and letter: the source of the first attempt. */
  public static final String REPLAY_OF = "treegame.replay.of";

  /** The error code, on a letter and on the result of a rejected query. */
  public static final String ERROR_CODE = "treegame.error.code";

  /** On the letter of several rejected queries: their distinct codes, separated by commas. */
  public static final String ERROR_CODES = "treegame.error.codes";

  public static final String ERROR_MESSAGE = "treegame.error.message";

  /** The size of the value, if the value did not fit and the dead letter is empty instead. */
  public static final String OMITTED_BYTES = "treegame.omitted.bytes";

  /**
   * How many queries of a batch were rejected, on its result and its letter. The letter holds just
   * those queries, with the code and the message of the first.
   */
  public static final String REJECTED = "treegame.rejected";

  private static final Set<String> OF_LETTER =
      Set.of(SOURCE, INPUT_ID, ERROR_CODE, ERROR_CODES, ERROR_MESSAGE, OMITTED_BYTES, REJECTED);

  private AddedHeaders() {}

  /** Returns whether a letter's header of this name is the job's, and not copied from the query. */
  public static boolean isAddedToLetter(String name) {
    return OF_LETTER.contains(name);
  }
}
