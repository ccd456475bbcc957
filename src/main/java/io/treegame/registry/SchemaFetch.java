package io.treegame.registry;

import io.treegame.format.spi.SchemaId;
import io.treegame.output.UserText;
import io.treegame.registry.RegistryHttp.Reply;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/**
 * One attempt to load a writer's schema, with the schemas that it refers to. A subclass makes the
 * requests of one API.
 */
abstract class SchemaFetch {
  /**
   * A request for an id that no registry has, to test the address and the login. It needs no
   * permission beyond reading schemas, which the job needs anyway.
   */
  static final String PROBE = "/schemas/ids/" + Integer.MAX_VALUE;

  static final String UNKNOWN =
      "which the schema registry does not know, or does not let the job read; check that the"
          + " producer and the job use the same registry, and the job's rights there";

  private static final int MAX_REFERENCES = 50;

  /**
   * One schema, as the registry has it.
   *
   * @param subject where it was found, if the API tells that
   * @param references a list of objects that each have a name
   */
  record Entry(String type, String text, String subject, JsonNode references) {}

  final RegistryHttp http;
  final SchemaId id;
  private final Set<String> names = new HashSet<>();
  private final Set<String> references = new LinkedHashSet<>();

  SchemaFetch(RegistryHttp http, SchemaId id) {
    this.http = http;
    this.id = id;
  }

  /** Loads the schema with the id. */
  abstract Entry load();

  /** Loads a schema that another refers to. */
  abstract Entry load(Entry parent, JsonNode reference);

  /** Throws an {@link UnknownSchemaException} if there is no such schema. */
  final WriterSchema run() {
    Entry schema = load();
    // JSON is read without its schema.
    if (!schema.type().equals("JSON")) {
      addReferences(schema);
    }
    return new WriterSchema(schema.type(), schema.text(), List.copyOf(references));
  }

  /**
   * Throws an {@link UnknownSchemaException} if the registry works, but has turned this request
   * down. Not every registry has the API for GUIDs or for Apicurio's ids. If that counted as an
   * outage, the request would be repeated for ever, and one record could stop its partition.
   */
  final void requireServed(Reply reply, String ifMissing) {
    int status = reply.status();
    boolean isTurnedDown =
        status == 501 || (status >= 300 && status < 500 && status != 408 && status != 429);
    if (isTurnedDown && http.hasNoSchema(http.get(PROBE))) {
      throw new UnknownSchemaException(id, ifMissing);
    }
  }

  final void requireWhole(Reply reply) {
    if (reply.isOversize()) {
      throw tooLarge();
    }
  }

  static String unknownReference(String name) {
    return "whose reference to "
        + UserText.excerpt(name)
        + " is not in the schema registry, or may not be read by the job";
  }

  /** Where two references have one name, the first counts, as it does in Confluent's clients. */
  private void addReferences(Entry schema) {
    for (JsonNode reference : schema.references()) {
      if (!names.add(reference.path("name").asString(""))) {
        continue;
      }
      if (names.size() > MAX_REFERENCES) {
        throw new UnknownSchemaException(id, "which has over " + MAX_REFERENCES + " references");
      }
      Entry referenced = load(schema, reference);
      addReferences(referenced);
      references.add(referenced.text());
      if (references.stream().mapToLong(String::length).sum() > RegistryHttp.MAX_BODY_BYTES) {
        throw tooLarge();
      }
    }
  }

  private UnknownSchemaException tooLarge() {
    return new UnknownSchemaException(
        id,
        "which is over the limit of " + (RegistryHttp.MAX_BODY_BYTES >> 20) + " MiB for a schema");
  }
}
