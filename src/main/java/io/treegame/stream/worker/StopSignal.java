package io.treegame.stream.worker;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Tells every thread of the job to stop. It cuts their pauses short, but never a Kafka call. */
public final class StopSignal {
  private final CountDownLatch latch = new CountDownLatch(1);

  public void raise() {
    latch.countDown();
  }

  public boolean isRaised() {
    return latch.getCount() == 0;
  }

  /** Pauses, and returns whether it is time to stop. */
  public boolean await(Duration pause) {
    try {
      return latch.await(pause.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      raise();
      return true;
    }
  }
}
