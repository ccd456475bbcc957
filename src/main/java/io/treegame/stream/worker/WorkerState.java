package io.treegame.stream.worker;

import io.treegame.kafka.Recovery;

/**
 * The states of a {@link Worker}.
 *
 * <pre>
 *                            a failure
 * STARTING ---> RUNNING -----------------> ABORTING
 *                  ^           |              | fails
 *                  |           |              v
 *                  |           +---------> REPLACING_PRODUCER
 *                  |           |              | fails for an unknown reason
 *                  |           |              v
 *                  |           +---------> REPLACING_CLIENTS
 *                  |
 *                  +---- any of these three, when it succeeds
 * </pre>
 *
 * <p>A step that fails is tried again after a back-off, unless an arrow leads on. From each of
 * these states, a stop request leads to STOPPED and a fatal error to FAILED. A recreated input
 * topic leads from RUNNING to REPLACING_CLIENTS.
 */
enum WorkerState {
  /** Creating the first producer and consumer. */
  STARTING,
  /** Polling, processing and committing. This is the only state that commits. */
  RUNNING,
  /** Aborting the transaction, and seeking back to the committed offsets. */
  ABORTING,
  /** Starting a new producer, which fences the old one, and seeking back. */
  REPLACING_PRODUCER,
  /** Closing both clients, and starting new ones. */
  REPLACING_CLIENTS,
  STOPPED,
  FAILED;

  boolean isFinal() {
    return this == STOPPED || this == FAILED;
  }

  /** Returns the state that follows when a failure in this state calls for this recovery. */
  WorkerState after(Recovery recovery) {
    if (recovery == Recovery.FATAL) {
      return FAILED;
    }
    return switch (this) {
      case RUNNING ->
          recovery == Recovery.ABORT
              ? ABORTING
              : recovery == Recovery.NEW_PRODUCER ? REPLACING_PRODUCER : REPLACING_CLIENTS;
      // A failed abort is not repeated: a new producer ends the transaction for certain.
      case ABORTING, REPLACING_PRODUCER ->
          recovery == Recovery.NEW_CLIENTS ? REPLACING_CLIENTS : REPLACING_PRODUCER;
      case STARTING, REPLACING_CLIENTS, STOPPED, FAILED -> this;
    };
  }
}
