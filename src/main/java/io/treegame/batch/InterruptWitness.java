package io.treegame.batch;

import java.io.IOException;

/**
 * Tells the end of a pipe's data from Ctrl-C.
 *
 * <p>Ctrl-C signals every process of a pipeline. The producer dies at once, so the input can end
 * before the JVM has got round to its own signal, and the results then look complete. An idle child
 * process gets the same signal and dies of it, which leaves no such race.
 */
public final class InterruptWitness implements AutoCloseable {
  private final Process child;

  public InterruptWitness() throws IOException {
    child = new ProcessBuilder("cat").start();
  }

  /** Ends the watch, and throws if there has been a signal. */
  public void requireNoSignal() throws IOException {
    child.getOutputStream().close();
    if (child.onExit().join().exitValue() != 0) {
      throw new IOException("interrupted, so the output file is unchanged");
    }
  }

  @Override
  public void close() {
    child.destroy();
  }
}
