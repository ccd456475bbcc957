package io.treegame.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Phaser;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.NetworkException;
import org.apache.kafka.common.errors.TimeoutException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MarkerGuardTest {
  private final FakeCoordinator coordinator = new FakeCoordinator();
  private final Set<TopicPartition> pendingOffsets = coordinator.pendingOffsets;
  private final MarkerGuard guard = newGuard();

  @BeforeEach
  void openATransaction() {
    guard.repair();
    guard.onBegin();
    coordinator.begin(coordinator.fence(), Set.of());
  }

  @Test
  void aMarkerIsConfirmedIfNoLeaderHasChanged() {
    end(true);
    guard.confirm();
    assertThat(coordinator.markers).containsExactly(true);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aSkippedMarkerIsWrittenAgainOnceTheLeaderIsBack(boolean commit) {
    coordinator.setLeader(false);
    end(commit);
    assertInDoubt(guard::confirm);
    assertInDoubt(guard::repair);
    coordinator.setLeader(true);
    assertInDoubt(guard::confirm);
    guard.repair();
    assertThat(coordinator.markers).containsExactly(commit);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aRestartedProcessLearnsFromTheCoordinatorWhichMarkerToWrite(boolean commit) {
    skipMarker(commit);
    newGuard().repair();
    assertThat(coordinator.markers).containsExactly(commit);
  }

  @Test
  void aTransactionThatWasLeftOpenIsAborted() {
    guard.repair();
    assertThat(coordinator.markers).containsOnly(false);
  }

  @Test
  void aRepairThatFailsHalfwayStillEndsInACommit() {
    skipMarker(true);
    coordinator.beforeEnd =
        () -> {
          throw new TimeoutException("no answer");
        };
    assertThatThrownBy(guard::repair).hasMessageContaining("no answer");
    guard.repair();
    assertThat(coordinator.markers).containsOnly(true);
  }

  @Test
  void aCoordinatorThatDoesNotAnswerIsNotBlamedOnASkippedMarker() {
    coordinator.beforeEnd =
        () -> {
          throw new NetworkException("cannot connect to kafka:9092");
        };
    assertThatThrownBy(guard::repair)
        .hasMessageContaining("cannot connect to kafka:9092")
        .hasMessageNotContaining("KAFKA-20734")
        .matches(failure -> FailureClassifier.classify(failure) == Recovery.NEW_PRODUCER);
  }

  @Test
  void aBrokerThatIsTooOldToBeCheckedDoesNotStopTheJob() {
    coordinator.isTooOld = true;
    end(true);
    guard.confirm();
    guard.repair();
    assertThat(coordinator.markers).containsExactly(true);
  }

  @Test
  void aRepairWhoseOwnMarkerIsSkippedIsRepeated() {
    skipMarker(true);
    coordinator.beforeEnd = () -> coordinator.setLeader(false);
    assertInDoubt(guard::repair);
    coordinator.setLeader(true);
    guard.repair();
    assertThat(coordinator.markers).containsExactly(true);
  }

  @Test
  void offsetsThatStayPendingAreInDoubtEvenAfterARepair() {
    pendingOffsets.add(new TopicPartition("in", 0));
    guard.onOffsetsSent(pendingOffsets);
    end(true);
    assertThatThrownBy(guard::confirm).hasMessageContaining("KAFKA-20734");
    guard.repair();
    assertThatThrownBy(guard::confirm).hasMessageContaining("KAFKA-20734");
    pendingOffsets.clear();
    guard.confirm();
    assertThat(guard.isInDoubt()).isFalse();
  }

  @Test
  @Timeout(10)
  void bothQuestionsAreUnderWayWhileTheCallerGoesOn() {
    Phaser allThree = new Phaser(3);
    coordinator.onQuestion = allThree::arriveAndAwaitAdvance;
    guard.onOffsetsSent(Set.of(new TopicPartition("in", 0)));
    end(true);
    assertThat(guard.tryConfirm()).isFalse();
    allThree.arriveAndAwaitAdvance();
    assertThat(guard.isInDoubt()).isTrue();
    guard.confirm();
    assertThat(guard.isInDoubt()).isFalse();
  }

  @Test
  void aCheckThatWasStartedEarlierStillStopsTheNextTransaction() {
    skipMarker(true);
    startACheck();
    assertInDoubt(guard::confirm);
    assertInDoubt(guard::confirm);
  }

  @Test
  void theVerdictOfACheckDoesNotOutliveTheRepair() {
    skipMarker(true);
    startACheck();
    guard.repair();
    guard.confirm();
    assertThat(coordinator.markers).containsExactly(true);
  }

  /** The check cannot end before the call has returned, so its verdict is left for a later one. */
  private void startACheck() {
    CompletableFuture<Void> hasReturned = new CompletableFuture<>();
    coordinator.onQuestion = hasReturned::join;
    assertThat(guard.tryConfirm()).isFalse();
    hasReturned.complete(null);
  }

  private MarkerGuard newGuard() {
    return new MarkerGuard(() -> coordinator, () -> true);
  }

  private void skipMarker(boolean commit) {
    coordinator.setLeader(false);
    end(commit);
    coordinator.setLeader(true);
  }

  private void end(boolean commit) {
    coordinator.end(null, commit);
  }

  private static void assertInDoubt(Runnable step) {
    assertThatThrownBy(step::run)
        .hasMessageContainingAll("out-0", "KAFKA-20734")
        .matches(failure -> FailureClassifier.classify(failure) == Recovery.NEW_PRODUCER);
  }
}
