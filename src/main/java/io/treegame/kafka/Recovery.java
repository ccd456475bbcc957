package io.treegame.kafka;

/** How a worker responds to a failure, from the mildest response to the strongest. */
public enum Recovery {
  /** Abort the transaction, then seek back to the committed offsets. */
  ABORT,
  /** Start a new producer, which ends the old one's transaction, then seek back. */
  NEW_PRODUCER,
  /** Replace both the producer and the consumer. */
  NEW_CLIENTS,
  /** Stop the job, because only an operator can fix the cause. */
  FATAL
}
