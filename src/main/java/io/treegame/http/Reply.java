package io.treegame.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** A whole HTTP response. */
@SuppressWarnings("ArrayRecordComponent") // It only carries the bytes, and is never compared.
public record Reply(int status, String type, byte[] body) {
  public static Reply text(int status, String line) {
    return new Reply(status, "text/plain; charset=utf-8", (line + "\n").getBytes(UTF_8));
  }

  public static Reply json(int status, byte[] body) {
    return new Reply(status, "application/json", body);
  }

  /** Starts to write the reply, without waiting for the client to read it. */
  public void send(Response response, Callback done) {
    response.setStatus(status);
    response
        .getHeaders()
        .put("Content-Type", type)
        .put("Content-Security-Policy", "default-src 'self'")
        .put("Cache-Control", "no-store")
        .put("X-Content-Type-Options", "nosniff");
    response.write(true, ByteBuffer.wrap(body), done);
  }
}
