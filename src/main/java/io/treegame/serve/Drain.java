package io.treegame.serve;

import java.time.Duration;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.util.Callback;

/**
 * Discards some more of a body that has been refused. Many clients read the reply only after they
 * have sent everything, and closing at once would show them a broken pipe instead.
 */
final class Drain implements Runnable {
  static final Duration MAX_TIME = Duration.ofSeconds(5);
  private static final int MAX_BYTES = 128 << 20;

  private final Request request;
  private final Callback done;
  private long discarded;

  Drain(Request request, Callback done) {
    this.request = request;
    this.done = done;
  }

  @Override
  public void run() {
    for (Content.Chunk chunk; (chunk = request.read()) != null; ) {
      discarded += chunk.remaining();
      chunk.release();
      if (chunk.isLast() || Content.Chunk.isFailure(chunk) || discarded > MAX_BYTES) {
        done.succeeded();
        return;
      }
    }
    request.demand(this);
  }
}
