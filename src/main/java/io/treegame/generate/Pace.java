package io.treegame.generate;

import java.util.concurrent.TimeUnit;

/** A rate limiter that spaces events evenly. */
public final class Pace {
  private static final long MAX_CATCH_UP_NANOS = TimeUnit.SECONDS.toNanos(1);

  private final double perSecond;
  private long start = System.nanoTime();
  private long events;

  /** An infinite rate never waits. */
  public Pace(double perSecond) {
    this.perSecond = perSecond;
  }

  public void awaitNext() throws InterruptedException {
    if (Double.isFinite(perSecond)) {
      long early = start + (long) (events++ * 1e9 / perSecond) - System.nanoTime();
      TimeUnit.NANOSECONDS.sleep(early);
      // After a stall, catch up on at most one second of events, to avoid a large burst.
      start += Math.max(0, -early - MAX_CATCH_UP_NANOS);
    }
  }
}
