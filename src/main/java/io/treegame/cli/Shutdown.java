package io.treegame.cli;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Makes SIGTERM and Ctrl-C a clean stop with the command's own exit code. */
final class Shutdown {
  private static final CompletableFuture<Integer> EXIT_CODE = new CompletableFuture<>();
  private static volatile boolean signalled;

  private Shutdown() {}

  /** On a signal, runs {@code stop} and gives the command this long to return. */
  static void onSignal(Runnable stop, Duration patience) {
    Runnable hook =
        () -> {
          if (!EXIT_CODE.isDone()) {
            signalled = true;
            stop.run();
            EXIT_CODE.completeOnTimeout(Exit.DONE, patience.toMillis(), TimeUnit.MILLISECONDS);
            // Left alone, the JVM would exit with 128 plus the signal's number.
            Runtime.getRuntime().halt(EXIT_CODE.join());
          }
        };
    Runtime.getRuntime().addShutdownHook(new Thread(hook, "shutdown"));
  }

  static boolean wasSignalled() {
    return signalled;
  }

  static void exit(int code) {
    EXIT_CODE.complete(code);
    System.exit(code);
  }
}
