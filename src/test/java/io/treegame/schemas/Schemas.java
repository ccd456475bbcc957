package io.treegame.schemas;

import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.nio.file.Path;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** The files in schemas/. */
public final class Schemas {
  static final Path FOLDER = Path.of("schemas");
  public static final JsonNode QUERY =
      new JsonMapper().readTree(FOLDER.resolve("query.schema.json"));
  public static final JsonNode RESULT =
      new JsonMapper().readTree(FOLDER.resolve("result.schema.json"));
  static final JsonNode ASYNC_API = new YAMLMapper().readTree(FOLDER.resolve("asyncapi.yaml"));

  private Schemas() {}

  /** Returns the messages of all that the JSON Schema finds wrong with the value. */
  public static List<String> violations(JsonNode schema, JsonNode value) {
    return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
        .getSchema(schema)
        .validate(value)
        .stream()
        .map(Object::toString)
        .toList();
  }

  /** Returns the schema of a message's headers, such as ResultHeaders. */
  public static JsonNode headers(String name) {
    JsonNode components = ASYNC_API.required("components");
    // The schema's references start at the root of the document, so its copy needs their targets.
    return components
        .required("schemas")
        .required(name)
        .deepCopy()
        .asObject()
        .set("components", components);
  }
}
