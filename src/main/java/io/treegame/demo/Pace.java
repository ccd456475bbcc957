package io.treegame.demo;

import java.util.concurrent.TimeUnit;

/** Spaces events evenly at a rate. */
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
      // After a stall, go on at the rate instead of making up for all of it in one burst.
      start += Math.max(0, -early - MAX_CATCH_UP_NANOS);
    }
  }
}
