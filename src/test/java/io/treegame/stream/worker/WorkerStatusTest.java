package io.treegame.stream.worker;

import static org.assertj.core.api.Assertions.assertThat;

import io.micrometer.core.instrument.MockClock;
import java.util.List;
import org.junit.jupiter.api.Test;

class WorkerStatusTest {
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
