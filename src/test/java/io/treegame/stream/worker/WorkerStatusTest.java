package io.treegame.stream.worker;

import static org.assertj.core.api.Assertions.assertThat;

import io.micrometer.core.instrument.MockClock;
import java.util.List;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

class WorkerStatusTest {
  @Test
  void aWorkerIsIdleOnlyOnceTheGroupHasHadTimeToGiveItAPartition() {
    MockClock clock = new MockClock();
    WorkerStatus status = new WorkerStatus("worker-0", clock);
    clock.addSeconds(60);
    assertThat(status.isIdle()).as("outside the group").isFalse();
    status.onAssigned(List.of());
    clock.addSeconds(9);
    assertThat(status.isIdle()).isFalse();
    clock.addSeconds(2);
    assertThat(status.isIdle()).isTrue();
    status.onAssigned(List.of());
    assertThat(status.isIdle()).as("after another rebalance").isTrue();
    status.onAssigned(List.of(new TopicPartition("in", 0)));
    assertThat(status.isIdle()).isFalse();
  }

  @Test
  void aWorkerIsNotLiveAfterTwoMinutesWithoutAHeartbeat() {
    MockClock clock = new MockClock();
    WorkerStatus status = new WorkerStatus("worker-0", clock);
    status.onAssigned(List.of());
    status.onProgress();
    clock.addSeconds(29);
    assertThat(status.whyNotReady()).isEmpty();
    clock.addSeconds(90);
    assertThat(status.whyNotLive()).isEmpty();
    clock.addSeconds(2);
    assertThat(status.whyNotLive()).contains("worker-0 has been stuck for two minutes");
    status.heartbeat();
    assertThat(status.whyNotLive()).isEmpty();
  }
}
