package io.treegame.stream;

import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.ApplicationRecoverableException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.FencedInstanceIdException;
import org.apache.kafka.common.errors.InconsistentGroupProtocolException;
import org.apache.kafka.common.errors.InvalidConfigurationException;
import org.apache.kafka.common.errors.InvalidSessionTimeoutException;
import org.apache.kafka.common.errors.InvalidTxnTimeoutException;
import org.apache.kafka.common.errors.RecordBatchTooLargeException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.TransactionAbortableException;
import org.jspecify.annotations.Nullable;

/** What a failure calls for, mildest first. Every Kafka failure is classified here. */
enum Recovery {
  /** Abort the transaction, then go back to the committed offsets. */
  ABORT,
  /** Start a new producer, which settles the old one's transaction, then go back. */
  NEW_PRODUCER,
  /** Start both clients afresh. */
  NEW_CLIENTS;

  /**
   * Returns the cure for a failure.
   *
   * @throws KafkaFailure if only a person can cure it
   */
  static Recovery from(Throwable failure) {
    Recovery strongest = null;
    for (Throwable cause : KafkaFailure.causes(failure)) {
      Recovery cure = cureFor(cause);
      strongest = cure == null ? strongest : cure.orStronger(strongest);
    }
    return strongest == null ? NEW_CLIENTS : strongest;
  }

  /** For calls outside a transaction, which are either hopeless or simply tried again. */
  static void throwIfFatal(Throwable failure) {
    from(failure);
  }

  /** Makes a client. That can fail only on a setting, or on a broker's name with no address yet. */
  static <T> T construct(Supplier<T> constructor) {
    try {
      return constructor.get();
    } catch (KafkaException failure) {
      String cause = KafkaFailure.describe(failure);
      throw cause.contains("No resolvable bootstrap") ? failure : new KafkaFailure(cause);
    }
  }

  Recovery orStronger(@Nullable Recovery other) {
    return other != null && other.compareTo(this) > 0 ? other : this;
  }

  static boolean isAboutSize(Throwable cause) {
    return cause instanceof RecordTooLargeException
        || cause instanceof RecordBatchTooLargeException;
  }

  /** The order matters: several of these classes extend the ones tested after them. */
  private static @Nullable Recovery cureFor(Throwable cause) {
    if (isAboutSize(cause)
        || cause instanceof TransactionAbortableException
        || cause instanceof CommitFailedException) {
      return ABORT;
    }
    String advice = adviceIfFatal(cause);
    if (advice != null) {
      throw new KafkaFailure(KafkaFailure.describe(cause) + "; " + advice);
    }
    // After a commit has timed out an abort is illegal, and closing the producer is always safe.
    boolean producerIsSpent =
        cause instanceof ApplicationRecoverableException || cause instanceof TimeoutException;
    return producerIsSpent ? NEW_PRODUCER : null;
  }

  private static @Nullable String adviceIfFatal(Throwable cause) {
    if (cause instanceof FencedInstanceIdException) {
      return "give each process its own kafka.consumer.group.instance.id";
    } else if (cause instanceof InvalidRecordException) {
      return "a compacted topic needs a key on every record";
    } else if (cause instanceof AuthenticationException) {
      return "check the credentials in kafka.sasl.* and kafka.ssl.*";
    } else if (cause instanceof AuthorizationException) {
      return "grant the ACLs listed in docs/guarantees.md";
    } else if (cause instanceof InvalidTxnTimeoutException) {
      return "lower kafka.producer.transaction.timeout.ms";
    } else if (cause instanceof InvalidConfigurationException
        || cause instanceof InvalidSessionTimeoutException
        || cause instanceof InconsistentGroupProtocolException) {
      return "the kafka.* settings do not fit this cluster";
    }
    return null;
  }
}
