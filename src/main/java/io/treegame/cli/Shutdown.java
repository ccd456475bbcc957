package io.treegame.cli;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Turns SIGTERM and Ctrl-C into a graceful shutdown that ends with the command's own exit code. */
final class Shutdown {
  /** For a server. With the JVM's own exit, it stays within the 20 s that the manual promises. */
  static final Duration STOP_TIMEOUT = Duration.ofSeconds(17);

  private static final CompletableFuture<Integer> EXIT_CODE = new CompletableFuture<>();
  private static volatile boolean signalled;

  private Shutdown() {}

  /**
   * On a signal, runs {@code stop} and waits up to {@code timeout} for the command to return. If it
   * does not, the process exits with {@code codeIfLate}.
   */
  static void onSignal(Runnable stop, Duration timeout, int codeIfLate) {
    Runnable hook =
        () -> {
          if (!EXIT_CODE.isDone()) {
            signalled = true;
            stop.run();
            EXIT_CODE.completeOnTimeout(codeIfLate, timeout.toMillis(), TimeUnit.MILLISECONDS);
            // Without halt, the JVM would exit with 128 plus the signal's number.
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
