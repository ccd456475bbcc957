package io.treegame.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.kafka.internal.TransactionCoordinator;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.LeaderNotAvailableException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.UnsupportedVersionException;

/** A transaction coordinator with KAFKA-20734, and one output partition. */
public final class FakeCoordinator implements TransactionCoordinator {
  private static final TopicPartition OUTPUT = new TopicPartition("out", 0);

  /** The markers that have reached the partition: true for commit. */
  final List<Boolean> markers = new ArrayList<>();

  /** Runs at the start of the next call of {@link #end}. */
  Runnable beforeEnd = () -> {};

  /** The input partitions whose offsets a transaction still holds. */
  final Set<TopicPartition> pendingOffsets = new HashSet<>();

  /** Runs at the start of each of a check's two questions. */
  public volatile Runnable onQuestion = () -> {};

  boolean isTooOld;

  private TransactionState state;
  private short epoch;
  private int leaderEpoch;
  private boolean hasLeader = true;

  public void setLeader(boolean present) {
    hasLeader = present;
    leaderEpoch++;
  }

  @Override
  public Optional<Transaction> describeAfterMarkers() {
    if (isTooOld) {
      throw new UnsupportedVersionException("no DESCRIBE_TRANSACTIONS");
    }
    return Optional.ofNullable(state).map(it -> new Transaction(it, new ProducerEpoch(1, epoch)));
  }

  @Override
  public Map<TopicPartition, Integer> leaderEpochs() {
    if (!hasLeader) {
      throw new LeaderNotAvailableException("partition out-0 has no leader");
    }
    return Map.of(OUTPUT, leaderEpoch);
  }

  @Override
  public Map<TopicPartition, Integer> leaderEpochsAfterMarkers() {
    onQuestion.run();
    describeAfterMarkers();
    return leaderEpochs();
  }

  @Override
  public void awaitStableOffsets(Set<TopicPartition> partitions) {
    onQuestion.run();
    if (!Collections.disjoint(partitions, pendingOffsets)) {
      throw new TimeoutException("unstable");
    }
  }

  @Override
  public ProducerEpoch fence() {
    assertThat(state).isNotEqualTo(TransactionState.ONGOING);
    state = TransactionState.EMPTY;
    return new ProducerEpoch(1, ++epoch);
  }

  @Override
  public void begin(ProducerEpoch producer, Set<TopicPartition> partitions) {
    state = TransactionState.ONGOING;
  }

  @Override
  public void end(ProducerEpoch producer, boolean commit) {
    Runnable event = beforeEnd;
    beforeEnd = () -> {};
    event.run();
    state = commit ? TransactionState.COMPLETE_COMMIT : TransactionState.COMPLETE_ABORT;
    if (hasLeader) {
      markers.add(commit);
    }
  }

  @Override
  public void close() {}
}
