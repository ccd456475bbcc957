package io.treegame.deploy;

import static io.treegame.e2e.Program.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.demo.LocalBroker;
import io.treegame.e2e.Job;
import io.treegame.e2e.Program;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A real schema registry on free loopback ports. Maven's deploy profile unpacks it. */
final class Apicurio extends Program {
  /** Where it serves Confluent's API. */
  final String url;

  Apicurio() throws IOException {
    this(LocalBroker.freePort());
  }

  private Apicurio(int port) throws IOException {
    super(
        Map.of(),
        List.of(
            Java25.home() + "/bin/java",
            "-XX:TieredStopAtLevel=1",
            "-Dquarkus.http.host=127.0.0.1",
            "-Dquarkus.http.port=" + port,
            "-Dquarkus.management.host=127.0.0.1",
            "-Dquarkus.management.port=" + LocalBroker.freePort(),
            "-jar",
            "target/apicurio/quarkus-run.jar"));
    url = "http://127.0.0.1:" + port + "/apis/ccompat/v7";
  }

  /** Registers a schema as Confluent's clients do, and returns its id. */
  int register(String subject, Map<String, ?> schema) throws Exception {
    return post(url + "/subjects/" + subject + "/versions", schema).get("id").asInt();
  }

  /** Registers a schema as Apicurio's own clients do, and returns the ids of its version. */
  JsonNode create(String group, String artifact, String type, String text, Object... references)
      throws Exception {
    String mediaType = type.equals("AVRO") ? "application/json" : "application/x-protobuf";
    var content = Map.of("content", text, "contentType", mediaType, "references", references);
    return post(
            url.replace("ccompat/v7", "registry/v3/groups/" + group + "/artifacts"),
            Map.of(
                "artifactId",
                artifact,
                "artifactType",
                type,
                "firstVersion",
                Map.of("content", content)))
        .get("version");
  }

  private static JsonNode post(String url, Map<String, ?> body) throws Exception {
    var request =
        HttpRequest.newBuilder(URI.create(url))
            .header("Content-Type", "application/json")
            .POST(BodyPublishers.ofString(JsonMapper.shared().writeValueAsString(body)));
    var reply = HttpClient.newHttpClient().send(request.build(), BodyHandlers.ofString());
    assertThat(reply.statusCode()).as(reply.body()).isEqualTo(200);
    return JsonMapper.shared().readTree(reply.body());
  }

  void awaitReady() {
    await()
        .failFast(
            () -> assertThat(process.isAlive()).as("runs; its log: %s%s", out(), err()).isTrue())
        .ignoreExceptions()
        .until(() -> Job.fetch(url + "/subjects").statusCode() == 200);
  }
}
