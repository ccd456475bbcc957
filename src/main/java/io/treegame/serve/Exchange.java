package io.treegame.serve;

import io.treegame.http.Reply;
import io.treegame.output.ByteBuilder;
import io.treegame.output.Slice;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.function.IntConsumer;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.thread.Scheduler;
import org.jspecify.annotations.Nullable;

/**
 * One POST request, from the first byte of its body to the last of its reply. It never waits for
 * the client, so a stuck one holds no thread, and no more memory than it has sent.
 */
final class Exchange implements Runnable {
  private static final Reply BUSY = Reply.text(503, "busy with other large requests; try again");
  private static final Reply INCOMPLETE = Reply.text(408, "the body did not arrive whole");

  private final Request request;
  private final Response response;
  private final Callback done;
  private final Endpoint endpoint;
  private final Capacity capacity;
  private final IntConsumer statusCounter;
  private ByteBuilder body = new ByteBuilder();
  private int reserved;
  private Scheduler.@Nullable Task deadline;

  Exchange(
      Request request,
      Response response,
      Callback done,
      Endpoint endpoint,
      Capacity capacity,
      IntConsumer statusCounter) {
    this.request = request;
    this.response = response;
    this.done = done;
    this.endpoint = endpoint;
    this.capacity = capacity;
    this.statusCounter = statusCounter;
  }

  /** Reads what has arrived. Jetty calls it again when there is more. */
  @Override
  public void run() {
    if (request.getLength() > capacity.maxBodyBytes) {
      refuse(endpoint.tooLarge(capacity.maxBodyBytes));
      return;
    }
    for (Content.Chunk chunk; (chunk = request.read()) != null; ) {
      Reply refusal = Content.Chunk.isFailure(chunk) ? INCOMPLETE : take(chunk.getByteBuffer());
      chunk.release();
      if (refusal != null) {
        refuse(refusal);
        return;
      }
      if (chunk.isLast()) {
        Executor executor =
            body.length() > Capacity.SMALL_BYTES ? capacity.largeQueries() : Runnable::run;
        executor.execute(this::answer);
        return;
      }
    }
    if (deadline == null) {
      hangUpAfter(capacity.deadline);
    }
    request.demand(this);
  }

  /** Adds the bytes to the body, or returns the reply that refuses them. */
  private @Nullable Reply take(ByteBuffer bytes) {
    int length = body.length() + bytes.remaining();
    if (length > capacity.maxBodyBytes) {
      return endpoint.tooLarge(capacity.maxBodyBytes);
    }
    if (!reserve(length)) {
      return BUSY;
    }
    body.add(bytes);
    return null;
  }

  private void answer() {
    try {
      Reply reply = endpoint.answer(new Slice(body.array(), 0, body.length()));
      boolean fits = reserve(reply.body().length);
      if (reserved > 0 && deadline == null) {
        hangUpAfter(capacity.deadline);
      }
      send(fits ? reply : BUSY, Callback.from(this::finish, done));
    } catch (RuntimeException bug) {
      finish();
      done.failed(bug);
    }
  }

  /** The rest of the body may stay unread, so the connection cannot carry another request. */
  private void refuse(Reply reply) {
    finish();
    hangUpAfter(Drain.MAX_TIME);
    Callback end = Callback.from(this::finish, done);
    response.getHeaders().put("Connection", "close");
    send(reply, Callback.from(new Drain(request, end), end::failed));
  }

  private void send(Reply reply, Callback sent) {
    body = new ByteBuilder();
    if (reply.status() == BUSY.status()) {
      response.getHeaders().put("Retry-After", "1");
    }
    statusCounter.accept(reply.status());
    reply.send(response, sent);
  }

  /** Makes sure that the budget covers a body or a reply of this size. */
  private boolean reserve(int size) {
    int more = size - Capacity.SMALL_BYTES - reserved;
    if (more > 0 && !capacity.tryReserve(more)) {
      return false;
    }
    reserved += Math.max(0, more);
    return true;
  }

  /** The idle timeout would not end a client that sends or reads one byte now and then. */
  private void hangUpAfter(Duration time) {
    Runnable hangUp = request.getConnectionMetaData().getConnection().getEndPoint()::close;
    deadline = request.getComponents().getScheduler().schedule(hangUp, time);
  }

  private void finish() {
    if (reserved > 0) {
      capacity.release(reserved);
      reserved = 0;
    }
    if (deadline != null) {
      deadline.cancel();
    }
  }
}
