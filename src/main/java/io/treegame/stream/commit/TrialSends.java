package io.treegame.stream.commit;

import io.treegame.stream.process.FailedSend;
import io.treegame.stream.process.OutputRecord;
import io.treegame.stream.process.ProcessedRecord;
import io.treegame.stream.process.TopicLimits;
import java.util.function.Supplier;
import org.apache.kafka.common.KafkaException;

/**
 * Sends a record alone and waits for it, which is called a trial, if its topic may refuse it. Only
 * a worker without transactions needs this. A failed send makes it redo all its uncommitted work,
 * and the results that were already sent would be repeated. After a refused trial, only that one
 * query is processed again, with the topic's limit known.
 *
 * <p>A record gets a trial if it is the first without a key, or is near or over the topic's {@code
 * max.message.bytes}. Where that cannot be read, each record that is the largest so far gets one. A
 * refusal can still come unforeseen, and is then a failed send: after a topic's settings were
 * changed, or with compression, if the limit cannot be read or is the decompression limit.
 */
public final class TrialSends {
  private final AtLeastOnceCommitter committer;
  private final TopicLimits limits;

  public TrialSends(AtLeastOnceCommitter committer, TopicLimits limits) {
    this.committer = committer;
    this.limits = limits;
  }

  boolean areNeededFor(ProcessedRecord processed) {
    OutputRecord letter = processed.deadLetter();
    return limits.isUntried(processed.result()) || (letter != null && limits.isUntried(letter));
  }

  /**
   * Sends a query's result and dead letter, with a trial for each that needs one. After a refusal
   * it builds them anew with {@code again}. Returns the version that was sent in the end.
   */
  ProcessedRecord send(ProcessedRecord first, Supplier<ProcessedRecord> again, SendBuffer buffer) {
    buffer.flush();
    OutputRecord takenLetter = null;
    for (ProcessedRecord processed = first; ; processed = again.get()) {
      OutputRecord letter = processed.deadLetter();
      if (letter != null && !letter.isLike(takenLetter) && limits.isUntried(letter)) {
        if (!isTaken(letter)) {
          continue;
        }
        takenLetter = letter;
      }
      if (!limits.isUntried(processed.result())) {
        buffer.add(processed.result());
      } else if (!isTaken(processed.result())) {
        continue;
      }
      if (letter != null && !letter.isLike(takenLetter)) {
        buffer.add(letter);
      }
      return processed;
    }
  }

  private boolean isTaken(OutputRecord output) {
    Exception failure = committer.sendAlone(output.record());
    if (failure == null) {
      limits.onTaken(output);
    } else if (!limits.learn(
        new FailedSend(output.record().topic(), output.size(), output.hasKey(), failure))) {
      throw new KafkaException(failure);
    }
    return failure == null;
  }
}
