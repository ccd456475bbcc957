package io.treegame.kafka;

import io.treegame.kafka.internal.TransactionCoordinator;
import io.treegame.kafka.internal.TransactionCoordinator.ProducerEpoch;
import io.treegame.kafka.internal.TransactionCoordinator.Transaction;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.ApplicationRecoverableException;
import org.apache.kafka.common.errors.InvalidTxnStateException;
import org.apache.kafka.common.errors.LeaderNotAvailableException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.UnsupportedVersionException;
import org.jspecify.annotations.Nullable;

/**
 * Keeps exactly-once on brokers that can skip a transaction marker (KAFKA-20734).
 *
 * <p>A transaction ends with a commit or abort marker on each of its partitions. Kafka 4.3.0, 4.3.2
 * and 4.4.0 skip the marker of a partition that has no leader, and still report success. The
 * producer's next marker on that partition then decides the old records as well: aborted results
 * appear, or committed ones vanish. Kafka 4.2 and earlier do not have the fault.
 *
 * <h2>The check</h2>
 *
 * <p>A transaction may begin only when all earlier markers are <i>confirmed</i>, which means known
 * to be written. They are, if no leader epoch of the producer's topics has changed in the
 * transaction coordinator's view, and the transaction's input offsets are not pending in the group.
 * Both questions are asked on background threads and share one round trip with the worker's next
 * fetch. If the check fails or gets no answer, the markers are <i>in doubt</i>, and it throws an
 * exception that makes the worker start a new producer.
 *
 * <h2>The repair</h2>
 *
 * <p>{@link #repair} runs before every new producer, so a process that starts also repairs the last
 * transaction of its {@code instance.id}. A worker that stops tries it once. The steps are:
 *
 * <ol>
 *   <li>Read the leader epochs. This fails, and the caller tries again, until every partition has a
 *       leader.
 *   <li>Ask the coordinator how the last transaction ended, and abort it if it is still open.
 *   <li>Raise the producer epoch, which keeps late requests of the old producer out.
 *   <li>Run an empty transaction over all partitions and the group's offsets, and end it as the
 *       last one ended. This writes the missing marker. Where none was missing, a second one does
 *       no harm.
 *   <li>Check that no leader has changed meanwhile, or else fail so that the repair is repeated.
 * </ol>
 *
 * <h2>What remains</h2>
 *
 * <p>Each of these windows needs a skipped marker first:
 *
 * <ul>
 *   <li>Steps 3 and 4 take four requests, and overwrite the coordinator's only record of how the
 *       last transaction ended. If the process dies between them, or cannot reach the coordinator
 *       for a whole transaction timeout, that transaction's records on that partition can be
 *       decided wrongly.
 *   <li>With {@code marker.check=auto}, the job asks the brokers for their release once a minute.
 *       During a rolling upgrade to 4.3 it can take that long to start checking, unless {@code
 *       marker.check=on} is set beforehand.
 *   <li>Release 0.1.0 does not check its markers. What it has published or lost stays so.
 *   <li>If a process is gone and none takes over its {@code instance.id}, its transaction stays
 *       open. Nothing is lost or repeated, but readers are blocked, which {@code
 *       HangingTransactions} reports. Once the broker has forgotten the id, after {@code
 *       transactional.id.expiration.ms} (7 days), the transaction cannot be repaired.
 * </ul>
 */
public final class MarkerGuard implements AutoCloseable {
  /** Like a fenced producer, this calls for a new producer, whose start runs the repair. */
  private static final class MarkersInDoubtException extends ApplicationRecoverableException {
    private static final long serialVersionUID = 1;

    MarkersInDoubtException(String message) {
      super(message);
    }
  }

  private final Supplier<TransactionCoordinator> coordinators;
  private final BooleanSupplier brokersAreAffected;

  private @Nullable TransactionCoordinator coordinator;

  /** The leader epochs when all markers were last known to be written. */
  private Map<TopicPartition, Integer> leaderEpochs = Map.of();

  private boolean hasUnconfirmedMarkers;

  /** The input partitions whose offsets were in a transaction that is not confirmed yet. */
  private final Set<TopicPartition> unconfirmedOffsets = new HashSet<>();

  // A repair overwrites the coordinator's record of how the last transaction ended. These two let a
  // repair that has failed halfway be repeated.
  private @Nullable Boolean lastWasCommit;
  private @Nullable ProducerEpoch repairer;

  /** The check that has been started, and whose verdict nobody has taken yet. */
  private @Nullable CompletableFuture<Void> check;

  /** Creates the guard for one transactional id. One thread may use it. */
  public MarkerGuard(
      Supplier<TransactionCoordinator> coordinators, BooleanSupplier brokersAreAffected) {
    this.coordinators = coordinators;
    this.brokersAreAffected = brokersAreAffected;
  }

  public void onBegin() {
    hasUnconfirmedMarkers = true;
  }

  public void onOffsetsSent(Set<TopicPartition> partitions) {
    unconfirmedOffsets.addAll(partitions);
  }

  /** Like {@link #confirm}, but returns false instead of waiting. The check then goes on. */
  public boolean tryConfirm() {
    startCheck();
    if (check != null && !check.isDone()) {
      return false;
    }
    confirm();
    return true;
  }

  private void startCheck() {
    if (check != null || !isInDoubt()) {
      return;
    }
    List<CompletableFuture<Void>> questions = new ArrayList<>();
    // Even opening it can fail for a while, for example if a login's token endpoint is down.
    inDoubtIfItFails(this::coordinator);
    TransactionCoordinator asked = coordinator();
    if (hasUnconfirmedMarkers) {
      Map<TopicPartition, Integer> before = leaderEpochs;
      questions.add(ask(() -> requireSameLeaders(asked, before)));
    }
    // The leader epochs of __consumer_offsets would tell too, but seeing them takes another ACL.
    if (!unconfirmedOffsets.isEmpty()) {
      Set<TopicPartition> partitions = Set.copyOf(unconfirmedOffsets);
      questions.add(ask(() -> requireStableOffsets(asked, partitions)));
    }
    check = CompletableFuture.allOf(questions.toArray(CompletableFuture<?>[]::new));
  }

  /**
   * Waits for the check. Returns normally if the last transaction's markers are all written, and
   * throws if one may have been skipped.
   */
  public void confirm() {
    startCheck();
    Throwable doubt = endCheck();
    if (doubt instanceof Error error) {
      throw error;
    } else if (doubt != null) {
      throw (RuntimeException) doubt;
    }
    hasUnconfirmedMarkers = false;
    unconfirmedOffsets.clear();
  }

  /** Ends the transactional id's last transaction on every partition. No producer may be open. */
  public void repair() {
    var unused = endCheck();
    if (brokersAreAffected.getAsBoolean()) {
      inDoubtIfItFails(this::rewriteMarkers);
    }
    hasUnconfirmedMarkers = false;
  }

  /** Returns whether a transaction has begun whose markers could still be skipped unnoticed. */
  public boolean isInDoubt() {
    return (hasUnconfirmedMarkers || !unconfirmedOffsets.isEmpty())
        && brokersAreAffected.getAsBoolean();
  }

  /** Closes the connection. A later call opens a new one. */
  @Override
  public void close() {
    var unused = endCheck();
    if (coordinator != null) {
      coordinator.close();
      coordinator = null;
    }
  }

  private TransactionCoordinator coordinator() {
    if (coordinator == null) {
      coordinator = coordinators.get();
    }
    return coordinator;
  }

  private void rewriteMarkers() {
    Map<TopicPartition, Integer> before = coordinator().leaderEpochs();
    coordinator().describeAfterMarkers().ifPresent(this::noteHowItEnds);
    if (lastWasCommit != null) {
      boolean commit = lastWasCommit;
      // A new epoch keeps late requests of the old producer out of the empty transaction.
      ProducerEpoch producer = coordinator().fence();
      repairer = producer;
      coordinator().begin(producer, before.keySet());
      coordinator().end(producer, commit);
      requireSameLeaders(coordinator(), before);
    }
    lastWasCommit = null;
    leaderEpochs = before;
  }

  private void noteHowItEnds(Transaction last) {
    TransactionState state = last.state();
    if (state == TransactionState.ONGOING) {
      // Our own unfinished repair ends as it was meant to. Any other open transaction is aborted.
      coordinator()
          .end(
              last.producer(),
              last.producer().equals(repairer) && Objects.equals(lastWasCommit, true));
      state = coordinator().describeAfterMarkers().orElse(last).state();
    }
    if (state == TransactionState.COMPLETE_COMMIT || state == TransactionState.COMPLETE_ABORT) {
      lastWasCommit = state == TransactionState.COMPLETE_COMMIT;
    }
  }

  /**
   * Waits until the connections are free again, and returns what the check has thrown, if anything.
   */
  private @Nullable Throwable endCheck() {
    CompletableFuture<Void> started = check;
    check = null;
    return started == null
        ? null
        : started.handle((none, thrown) -> thrown == null ? null : thrown.getCause()).join();
  }

  private static CompletableFuture<Void> ask(Runnable question) {
    return BackgroundThreads.start(() -> inDoubtIfItFails(question));
  }

  private static void requireSameLeaders(
      TransactionCoordinator asked, Map<TopicPartition, Integer> before) {
    asked
        .leaderEpochsAfterMarkers()
        .forEach(
            (partition, epoch) -> {
              if (!epoch.equals(before.get(partition))) {
                throw new LeaderNotAvailableException(
                    "the leader of " + partition + " has changed");
              }
            });
  }

  private static void requireStableOffsets(
      TransactionCoordinator asked, Set<TopicPartition> partitions) {
    try {
      asked.awaitStableOffsets(partitions);
    } catch (TimeoutException stillPending) {
      throw maybeSkipped(stillPending);
    }
  }

  private static void inDoubtIfItFails(Runnable step) {
    try {
      step.run();
    } catch (LeaderNotAvailableException | InvalidTxnStateException signOfTheFault) {
      throw maybeSkipped(signOfTheFault);
    } catch (UnsupportedVersionException tooOld) {
      // The guard also runs while the brokers' release is unknown. A broker that is too old for
      // these requests is also too old to have the fault.
    } catch (RetriableException noAnswer) {
      throw new MarkersInDoubtException(
          "cannot check the transaction markers: " + KafkaFailure.describe(noAnswer));
    }
  }

  private static MarkersInDoubtException maybeSkipped(Exception sign) {
    return new MarkersInDoubtException(
        KafkaFailure.describe(sign)
            + ", so the broker may have skipped a transaction marker (KAFKA-20734)");
  }
}
