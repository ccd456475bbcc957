package io.treegame.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MonitorServerTest {
  private final List<Socket> clients = new ArrayList<>();
  private MonitorServer monitor;

  @BeforeEach
  void start() throws IOException {
    monitor = monitorOn(0);
  }

  @AfterEach
  void stop() throws IOException {
    monitor.close();
    for (Socket client : clients) {
      client.close();
    }
  }

  @Test
  void stuckClientsTakeNoThreadsAndDoNotBlockTheProbes() throws Exception {
    assertThat(ask("GET /livez")).startsWith("HTTP/1.1 200");
    int threadsBefore = Thread.getAllStackTraces().size();
    for (int i = 0; i < 600; i++) {
      connectAndSend("GET /livez HTTP/1.0\r\nHost");
    }

    assertThat(ask("GET /livez")).startsWith("HTTP/1.1 200");
    assertThat(ask("GET /readyz")).startsWith("HTTP/1.1 503").endsWith("\r\n\r\nwhy\n");
    assertThat(Thread.getAllStackTraces().size()).isLessThanOrEqualTo(threadsBefore + 8);

    // Still connected, so the probes did not merely wait for these to time out.
    Socket recent = clients.get(300);
    recent.getOutputStream().write(": a\r\n\r\n".getBytes(UTF_8));
    assertThat(recent.getInputStream().readNBytes(12)).asString(UTF_8).endsWith(" 200");
    assertThat(isClosedByServer(clients.get(1))).as("the longest idle has made room").isTrue();
  }

  @ParameterizedTest
  @CsvSource({
    "GET /livez?verbose, 200, ok",
    "GET /nothing, 404, not found",
    "GET /a//b%2Fc, 404, not found",
    "POST /livez, 405, 'Allow: GET, HEAD'",
    "GET /%<script>, 400, Bad Request"
  })
  void everyReplyHasTheSafetyHeaders(String request, int status, String text) throws Exception {
    assertThat(ask(request))
        .startsWith("HTTP/1.1 " + status)
        .contains(
            text,
            "Content-Type: text/plain; charset=utf-8\r\n",
            "Content-Security-Policy: default-src 'self'\r\n",
            "Cache-Control: no-store\r\n",
            "X-Content-Type-Options: nosniff\r\n")
        .doesNotContain("Server:", "<script>");
  }

  @Test
  void headHasNoBody() throws Exception {
    assertThat(ask("HEAD /readyz")).startsWith("HTTP/1.1 503").endsWith("\r\n\r\n");
  }

  @Test
  void aTakenPortIsNamedAsTheCause() {
    assertThatIOException()
        .isThrownBy(() -> monitorOn(port()))
        .withMessageStartingWith("Address already in use");
  }

  private static MonitorServer monitorOn(int port) throws IOException {
    var registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    return new MonitorServer(
        "127.0.0.1",
        port,
        registry,
        () -> Optional.of("why"),
        Optional::empty,
        () -> new JobInfo("1", "abc", "g", "in", "out", "dlq", List.of()));
  }

  private int port() {
    return URI.create(monitor.url()).getPort();
  }

  private String ask(String request) throws IOException {
    Socket client = connectAndSend(request + " HTTP/1.0\r\n\r\n");
    return new String(client.getInputStream().readAllBytes(), UTF_8);
  }

  private Socket connectAndSend(String text) throws IOException {
    Socket client = new Socket(InetAddress.getLoopbackAddress(), port());
    clients.add(client);
    // Far below the server's idle timeout.
    client.setSoTimeout(5_000);
    client.getOutputStream().write(text.getBytes(UTF_8));
    return client;
  }

  private static boolean isClosedByServer(Socket client) throws IOException {
    try {
      client.getInputStream().readAllBytes();
      return true;
    } catch (SocketException reset) {
      return true;
    } catch (SocketTimeoutException stillOpen) {
      return false;
    }
  }
}
