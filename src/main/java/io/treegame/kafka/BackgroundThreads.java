package io.treegame.kafka;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Runs calls that only wait for a broker, so that their round trips can overlap with others. */
public final class BackgroundThreads {
  private static final ExecutorService THREADS =
      Executors.newCachedThreadPool(
          task -> {
            Thread thread = new Thread(task, "round-trip");
            thread.setDaemon(true);
            return thread;
          });

  private BackgroundThreads() {}

  public static CompletableFuture<Void> start(Runnable call) {
    return CompletableFuture.runAsync(call, THREADS);
  }
}
