package io.treegame.stream;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class WorkerStatusTest {
  @Test
  void aWorkerIsNotLiveAfterTwoMinutesWithoutARound() {
    AtomicLong clock = new AtomicLong();
    WorkerStatus status = new WorkerStatus("worker-0", clock::get);
    status.joined(List.of());
    clock.addAndGet(Duration.ofSeconds(119).toNanos());
    assertThat(status.whyNotReady()).isEmpty();
    clock.addAndGet(Duration.ofSeconds(2).toNanos());
    assertThat(status.whyNotLive()).contains("worker-0 has been stuck for two minutes");
    status.beat();
    assertThat(status.whyNotLive()).isEmpty();
  }
}
