package io.treegame.stream.commit;

import org.apache.kafka.common.KafkaException;

/** A commit has failed in a way that does not say whether it took effect. The cause says why. */
final class CommitInDoubtException extends KafkaException {
  private static final long serialVersionUID = 1;

  CommitInDoubtException(KafkaException cause) {
    super(cause);
  }
}
