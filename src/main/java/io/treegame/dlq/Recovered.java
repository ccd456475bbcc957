package io.treegame.dlq;

/** The result of looking for the query behind a dead letter. */
sealed interface Recovered {
  record Query(StoredRecord record) implements Recovered {}

  /** There is no query to send. If the user can cure the cause, a later run tries again. */
  record Failure(String reason, boolean isCurable) implements Recovered {}
}
