package io.treegame.otlp;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Posts requests to the collector, one at a time. A failed one is not repeated, because the values
 * are cumulative and the next push carries them too. This replaces Micrometer's own sender, which
 * would log every failure, and with the whole URL, which may hold a secret.
 */
final class CollectorClient {
  private static final Logger LOG = LoggerFactory.getLogger(CollectorClient.class);
  private static final Duration WARNING_INTERVAL = Duration.ofMinutes(10);

  private final OtlpSettings settings;
  private final HttpClient http;
  private final HttpRequest.Builder request;
  private long warnedAt = System.nanoTime() - WARNING_INTERVAL.toNanos();
  private boolean isReportedDown;

  CollectorClient(OtlpSettings settings) {
    this.settings = settings;
    http = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    // The login travels as a header. In the URL, a tracer could record it.
    URI url = URI.create(settings.url.toString().replaceFirst("^(\\w+://)[^/?#]*@", "$1"));
    request = HttpRequest.newBuilder(url);
    settings.headers.forEach(this::addHeader);
    request.setHeader("Content-Type", "application/x-protobuf");
  }

  void send(byte[] body) throws InterruptedException {
    var reply =
        http.sendAsync(
            request.POST(BodyPublishers.ofByteArray(body)).build(), BodyHandlers.discarding());
    try {
      // The client's own timeout would not cover a reply whose body never ends.
      int status = reply.get(settings.timeout.toMillis(), TimeUnit.MILLISECONDS).statusCode();
      if (status / 100 != 2) {
        onFailure("it answers with HTTP status " + status);
      } else if (isReportedDown) {
        isReportedDown = false;
        LOG.info("the collector at {} takes the metrics again", settings.address());
      }
    } catch (TimeoutException late) {
      onFailure("no answer within " + settings.timeout.toMillis() + " ms");
    } catch (ExecutionException failure) {
      // The exception's message may quote the URL, or what the other side has sent.
      Throwable cause = failure.getCause();
      onFailure((cause == null ? failure : cause).getClass().getSimpleName());
    } finally {
      reply.cancel(true);
    }
  }

  private void addHeader(String name, String value) {
    try {
      request.header(name, value);
    } catch (IllegalArgumentException refused) {
      LOG.warn("ignoring a header for the collector whose name or value HTTP does not allow");
    }
  }

  private void onFailure(String reason) {
    if (System.nanoTime() - warnedAt >= WARNING_INTERVAL.toNanos()) {
      warnedAt = System.nanoTime();
      isReportedDown = true;
      LOG.warn(
          "cannot push metrics to {} over OTLP/HTTP: {}; the next push tries again",
          settings.address(),
          reason);
    }
  }
}
