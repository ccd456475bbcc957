package io.treegame.e2e;

import static io.treegame.e2e.Program.await;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;

/** A {@code treegame stream} process, and what it serves over HTTP. */
public final class Job extends Program {
  private static final HttpClient HTTP = HttpClient.newHttpClient();

  public Job(Map<String, String> environment, List<String> command) throws IOException {
    super(environment, command);
  }

  public String url() {
    // A JSON log escapes the slashes.
    return "http://127.0.0.1:" + awaitLog("probes at http:[^:]+:(\\d+)");
  }

  public HttpResponse<String> get(String route) throws Exception {
    return fetch(url() + route);
  }

  public static HttpResponse<String> fetch(String url) throws Exception {
    var request = HttpRequest.newBuilder(URI.create(url)).timeout(Duration.ofSeconds(20)).build();
    return HTTP.send(request, HttpResponse.BodyHandlers.ofString());
  }

  public Job awaitReady() {
    await().until(() -> get("/readyz").statusCode() == 200);
    return this;
  }

  /** Waits until /readyz says 503 with all these words, and returns its text. */
  public String awaitUnready(Duration limit, String... words) {
    AtomicReference<String> text = new AtomicReference<>();
    await()
        .atMost(limit)
        .untilAsserted(
            () -> {
              var readiness = get("/readyz");
              text.set(readiness.body());
              assertThat(readiness.body()).contains(words);
              assertThat(readiness.statusCode()).isEqualTo(503);
            });
    return text.get();
  }

  public List<String> warnings() {
    return err().lines().filter(line -> line.contains("WARN")).toList();
  }

  public void awaitWarning(Duration limit, String text) {
    await()
        .atMost(limit)
        .untilAsserted(
            () ->
                assertThat(warnings())
                    .as("a warning with '%s'", text)
                    .anyMatch(line -> line.contains(text)));
  }

  public Job assertExitWithin(Duration limit, int code) throws Exception {
    assertThat(process.waitFor(limit.toMillis(), TimeUnit.MILLISECONDS))
        .as("ends within %s; its log: %s", limit, err())
        .isTrue();
    assertExit(code);
    return this;
  }

  /** Returns the series whose text, labels included, starts like this. */
  public Map<String, Double> series(String prefix) throws Exception {
    Map<String, Double> series = new TreeMap<>();
    for (String line : get("/metrics").body().lines().toList()) {
      if (line.startsWith(prefix) && !line.startsWith("#")) {
        int gap = line.lastIndexOf(' ');
        series.put(
            line.substring(0, gap),
            Double.parseDouble(line.substring(gap + 1).replace("Inf", "Infinity")));
      }
    }
    return series;
  }

  public List<String> threadNames() throws Exception {
    String dump =
        Program.shell(Path.of("."), "\"$JAVA_HOME/bin/jcmd\" " + process.pid() + " Thread.print")
            .assertExit(0)
            .out();
    return dump.lines()
        .filter(line -> line.startsWith("\""))
        .map(line -> line.substring(1))
        .toList();
  }

  public double sum(String prefix) throws Exception {
    return series(prefix).values().stream().mapToDouble(Double::doubleValue).sum();
  }
}
