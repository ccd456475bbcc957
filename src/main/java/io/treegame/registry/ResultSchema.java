package io.treegame.registry;

import io.treegame.format.Format;
import io.treegame.format.spi.SchemaFiles;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** The schema of the job's results, and the subject that it belongs under. */
public record ResultSchema(String subject, String type, String text) {
  private static final String OTHER_FIELDS = "additionalProperties";

  /**
   * Returns the schema as it is in {@code schemas/}, or nothing for plain JSON, which has no id.
   */
  public static Optional<ResultSchema> of(Format format, String outputTopic) {
    String subject = RegistryClient.subjectOf(outputTopic);
    return Optional.ofNullable(format.resultSchema())
        .map(file -> new ResultSchema(subject, format.schemaType(), SchemaFiles.read(file)));
  }

  /** Returns whether the schema allows fields that it does not list, as our JSON Schema does. */
  boolean isOpen() {
    return type.equals("JSON") && isOpen(JsonMapper.shared().readTree(text));
  }

  /**
   * Returns the variant to register. Confluent's registry takes a new optional field as a
   * compatible change only if the version before it allowed no other fields.
   */
  ResultSchema closed() {
    if (!isOpen()) {
      return this;
    }
    JsonNode schema = JsonMapper.shared().readTree(text);
    schema.path("definitions").forEach(object -> ((ObjectNode) object).put(OTHER_FIELDS, false));
    return new ResultSchema(subject, type, schema.toString());
  }

  /**
   * Returns whether another schema is the open one of any release. Our results are valid under it,
   * since releases only add fields.
   */
  boolean acceptsAsOpenVersion(JsonNode other) {
    return other.path("title").equals(JsonMapper.shared().readTree(text).path("title"))
        && isOpen(other);
  }

  Map<String, String> asRequest() {
    return Map.of("schemaType", type, "schema", text);
  }

  private static boolean isOpen(JsonNode schema) {
    return schema.path("definitions").valueStream().noneMatch(object -> object.has(OTHER_FIELDS));
  }
}
