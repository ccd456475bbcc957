package io.treegame.serve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.treegame.batch.read.Xz;
import io.treegame.e2e.Job;
import io.treegame.e2e.Program;
import io.treegame.query.QuerySettings;
import io.treegame.schemas.Schemas;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class QueryServerTest {
  private static final HttpClient HTTP = HttpClient.newHttpClient();
  private static final String GOOD = "{\"root\":[1,2,3],\"x\":2}";

  /** This gives a budget of 1 MiB, and bodies of up to half of that. */
  private static final int HEAP = 8 << 20;

  private final List<Socket> clients = new ArrayList<>();
  private QueryServer server;
  private JsonNode openApi;

  @BeforeEach
  void start() throws Exception {
    start(Duration.ofMinutes(1));
  }

  @AfterEach
  void stop() throws IOException {
    for (Socket client : clients) {
      client.close();
    }
    server.close();
  }

  @Test
  void everyExampleOfTheOpenApiDocumentIsValidAndAnswered() throws Exception {
    JsonNode content = openApi.at("/paths/~1v1~1solve/post/requestBody/content");
    assertThat(content.findValues("value")).hasSize(5);
    for (JsonNode format : content) {
      for (JsonNode example : format.findValues("value")) {
        assertThat(violations(format.get("schema"), example)).isEmpty();
        assertThat(post(example.isString() ? example.asString() : example.toString()).statusCode())
            .isEqualTo(200);
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          [1,2,3] 3 2             | 200 | {"n":3,"x":2,"y":1,
          []                      | 200 | []
          [{"root":[1],"x":2}]    | 200 | "source":"request:1#0"
          [{"root":[1],"x":1}     | 422 | malformed
          ''                      | 422 | malformed
          {"root":[1],"moves":[2]} | 422 | illegal_move
          """)
  void theStatusFollowsTheResult(String body, int status, String part) throws Exception {
    HttpResponse<String> reply = post(body);
    assertThat(reply.statusCode()).isEqualTo(status);
    assertThat(reply.body()).contains(part);
  }

  @Test
  void everyDocumentedGetRouteAnswersAndTheMetricsCount() throws Exception {
    post("{\"rules\":\"open\",\"root\":[1,2],\"x\":1}");
    for (String path : openApi.get("paths").propertyNames()) {
      assertThat(Job.fetch(server.url() + path).statusCode())
          .isEqualTo(path.equals("/v1/solve") ? 405 : 200);
    }
    assertThat(Job.fetch(server.url() + "/metrics").body())
        .contains(
            "treegame_queries_total{outcome=\"draw\"} 1",
            "treegame_requests_total{status=\"200\"} 1");
  }

  @Test
  void stuckClientsTakeNoThreadsAndLeaveItAnswering() throws Exception {
    post(GOOD);
    int threads = Thread.getAllStackTraces().size();
    for (int i = 0; i < 300; i++) {
      send("Content-Length: 500000", "{\"root\":[");
    }
    assertThat(post(GOOD + " ".repeat(400_000)).statusCode()).isEqualTo(200);
    assertThat(Thread.getAllStackTraces().size()).isLessThan(threads + 12);
  }

  @Test
  void aBodyOverTheLimitIsRefusedBeforeItsEnd() throws Exception {
    assertThat(replyTo(send("Content-Length: 1000000000", "")))
        .startsWith("HTTP/1.1 413")
        .contains("too_large");
    String oneByteTooMany = " ".repeat(HEAP / 16 + 1);
    assertThat(replyTo(send("Transfer-Encoding: chunked", "ffffff\r\n" + oneByteTooMany)))
        .startsWith("HTTP/1.1 413");
    assertThat(post("[" + "{},".repeat(5000) + "{}]").statusCode())
        .as("the results are too large")
        .isEqualTo(413);
  }

  @Test
  void aClientThatSendsEverythingBeforeItReadsStillSeesTheRefusal() throws Exception {
    assertThat(replyTo(send("Content-Length: 30000000", " ".repeat(30_000_000))))
        .startsWith("HTTP/1.1 413");
  }

  @Test
  void aQueryOverTheMemoryLimitIsTooLarge() throws Exception {
    assertThat(post("{\"root\":[1],\"moves\":[" + "1,".repeat(100_000) + "1]}").statusCode())
        .isEqualTo(413);
  }

  @Test
  void thePageRouteUnpacksNothing() throws Exception {
    var request =
        HttpRequest.newBuilder(URI.create(server.url() + "/assets/position"))
            .POST(BodyPublishers.ofByteArray(Xz.declaring(512 << 20, GOOD.getBytes(UTF_8))));
    HttpResponse<String> reply = HTTP.send(request.build(), BodyHandlers.ofString());
    assertThat(reply.statusCode()).isEqualTo(422);
    assertThat(reply.body()).contains("binary data");
  }

  @Test
  void whileLargeBodiesFillTheBudgetOnlySmallOnesAreAnswered() throws Exception {
    String large = GOOD + " ".repeat(200_000);
    Program.await()
        .untilAsserted(
            () -> {
              send("Content-Length: 500000", " ".repeat(100_000));
              HttpResponse<String> reply = post(GOOD + " ".repeat(100_000));
              assertThat(reply.statusCode()).isEqualTo(503);
              assertThat(reply.headers().firstValue("Retry-After")).contains("1");
            });
    assertThat(post(GOOD).statusCode()).isEqualTo(200);
    for (Socket client : clients) {
      client.close();
    }
    Program.await()
        .ignoreExceptionsInstanceOf(IOException.class)
        .until(() -> post(large).statusCode() == 200);
  }

  @Test
  void aClientThatTakesTooLongIsDisconnected() throws Exception {
    server.close();
    start(Duration.ofMillis(100));
    assertThat(replyTo(send("Content-Length: 9", "["))).isEmpty();
  }

  private void start(Duration deadline) throws Exception {
    server =
        new QueryServer(
            "127.0.0.1",
            0,
            QuerySettings.DEFAULT,
            new PrometheusMeterRegistry(PrometheusConfig.DEFAULT),
            "1",
            Throwable::printStackTrace,
            new Capacity(HEAP, Integer.MAX_VALUE, deadline));
    openApi = JsonMapper.shared().readTree(Job.fetch(server.url() + "/openapi.json").body());
  }

  /** Every reply is also checked against the OpenAPI document. */
  private HttpResponse<String> post(String body) throws Exception {
    var request =
        HttpRequest.newBuilder(URI.create(server.url() + "/v1/solve"))
            .POST(BodyPublishers.ofString(body));
    HttpResponse<String> reply = HTTP.send(request.build(), BodyHandlers.ofString());
    String type = reply.headers().firstValue("Content-Type").orElseThrow().replaceFirst(";.*", "");
    JsonNode schema =
        openApi
            .requiredAt("/paths/~1v1~1solve/post/responses/" + reply.statusCode())
            .get("content")
            .required(type)
            .get("schema");
    JsonNode value =
        type.equals("text/plain")
            ? JsonMapper.shared().valueToTree(reply.body())
            : JsonMapper.shared().readTree(reply.body());
    assertThat(violations(schema, value)).isEmpty();
    return reply;
  }

  private List<String> violations(JsonNode schema, JsonNode value) {
    JsonNode withTargets =
        schema.deepCopy().asObject().set("components", openApi.get("components"));
    return Schemas.violations(withTargets, value);
  }

  private Socket send(String header, String startOfBody) throws IOException {
    Socket client =
        new Socket(InetAddress.getLoopbackAddress(), URI.create(server.url()).getPort());
    clients.add(client);
    // Far below the server's idle timeout.
    client.setSoTimeout(20_000);
    client
        .getOutputStream()
        .write(
            ("POST /v1/solve HTTP/1.1\r\nHost: a\r\n" + header + "\r\n\r\n" + startOfBody)
                .getBytes(UTF_8));
    return client;
  }

  private static String replyTo(Socket client) throws IOException {
    return new String(client.getInputStream().readAllBytes(), UTF_8);
  }
}
