package io.treegame.stream.commit;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommitPolicyTest {
  private static final long SECOND = Duration.ofSeconds(1).toNanos();
  private static final OptionalLong YOUNG = OptionalLong.of(0);

  private final CommitPolicy policy = CommitPolicy.fixed(Duration.ofSeconds(1));

  @Test
  void aBusyWorkerCommitsAfterTheInterval() {
    assertThat(policy.decideAfterPoll(OptionalLong.of(SECOND - 1), 0, () -> false)).isFalse();
    assertThat(policy.decideAfterPoll(OptionalLong.of(SECOND), 0, () -> false)).isTrue();
  }

  @Test
  void aWorkerThatHasCaughtUpCommitsAtOnceButNotOnAStaleLag() {
    assertThat(policy.decideAfterPoll(OptionalLong.empty(), 0, () -> true)).isFalse();
    assertThat(policy.decideAfterPoll(YOUNG, 0, () -> true)).isTrue();
    assertThat(policy.decideAfterPoll(YOUNG, 0, () -> true)).isFalse();
    assertThat(policy.decideAfterPoll(YOUNG, 0, () -> true)).isTrue();
  }

  @Test
  void aPollThatHadToWaitHasACurrentLag() {
    assertThat(policy.decideAfterPoll(YOUNG, 0, () -> true)).isTrue();
    assertThat(policy.decideAfterPoll(YOUNG, SECOND, () -> true)).isTrue();
  }

  @ParameterizedTest
  @CsvSource({
    "1, 1, 10, 100",
    "40, 40, 10, 800",
    "1, 900, 10, 100",
    "900, 900, 10, 2000",
    "900, 900, 3, 600"
  })
  void theIntervalFollowsTheCostOfACommit(
      long firstMs, long secondMs, long timeoutSeconds, long intervalMs) {
    var adaptive =
        CommitPolicy.adaptive(Duration.ofMillis(100), Duration.ofSeconds(timeoutSeconds));
    adaptive.onCommitted(0, firstMs * 1_000_000);
    adaptive.onCommitted(0, secondMs * 1_000_000);
    long interval = intervalMs * 1_000_000;
    assertThat(adaptive.decideAfterPoll(OptionalLong.of(interval - 1), 0, () -> false)).isFalse();
    assertThat(adaptive.decideAfterPoll(OptionalLong.of(interval), 0, () -> false)).isTrue();
  }

  @Test
  void slowCommitsLengthenThePollButNotAFixedInterval() {
    assertThat(policy.pollTimeout(true)).hasMillis(5);
    policy.onCommitted(0, SECOND / 10);
    policy.onCommitted(0, SECOND / 10);
    assertThat(policy.pollTimeout(true)).hasMillis(75);
    assertThat(policy.decideAfterPoll(OptionalLong.of(SECOND), 0, () -> false)).isTrue();
  }

  @Test
  void theByteLimitFollowsTheSpeedOfTheBroker() {
    assertThat(policy.isFull(1 << 20)).isTrue();
    policy.onCommitted(1 << 20, 0);
    assertThat(policy.isFull(1 << 20)).isFalse();
    policy.onCommitted(1 << 20, 3 * SECOND);
    assertThat(policy.isFull(1 << 19)).isTrue();
    assertThat(policy.isFull(1 << 17)).isFalse();
    policy.onFailed(1 << 19, 10 * SECOND);
    assertThat(policy.isFull(1 << 17)).isTrue();
  }
}
