package io.treegame.serve;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Objects;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** The OpenAPI document. It takes the query and the result from the published JSON Schemas. */
final class OpenApi {
  private OpenApi() {}

  static byte[] document(String version) throws IOException {
    JsonNode document = read("openapi.json");
    document.withObject("/info").put("version", version);
    ObjectNode schemas = document.withObject("/components/schemas");
    for (String name : List.of("query", "result")) {
      schemas.setAll(
          read("/io/treegame/schemas/" + name + ".schema.json").withObject("/definitions"));
    }
    return document
        .toPrettyString()
        .replace("#/definitions/", "#/components/schemas/")
        .getBytes(UTF_8);
  }

  private static JsonNode read(String resource) throws IOException {
    try (InputStream in =
        Objects.requireNonNull(OpenApi.class.getResourceAsStream(resource), resource)) {
      return JsonMapper.shared().readTree(in);
    }
  }
}
