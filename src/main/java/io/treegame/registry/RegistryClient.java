package io.treegame.registry;

import io.treegame.config.RegistrySettings;
import io.treegame.kafka.KafkaFailure;
import io.treegame.output.UserText;
import io.treegame.registry.RegistryHttp.Reply;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/**
 * The calls of the registry's API that the job needs. Any thread may make them.
 *
 * <p>Each throws {@link RegistryUnavailableException} if it may work later, and {@link
 * KafkaFailure} if it will not.
 */
public final class RegistryClient {
  private static final int MAX_REFERENCES = 50;

  private final RegistryHttp http;

  public RegistryClient(RegistrySettings settings) {
    http = new RegistryHttp(settings);
  }

  /** Tries the address and the credentials. Asking for an id takes no right that the job lacks. */
  public void probe() {
    Reply reply = http.get(idPath(Integer.MAX_VALUE));
    if (!reply.isNotFound()) {
      requireSchema(reply);
    }
  }

  /** Returns the id of the schema, if its subject has it. */
  public OptionalInt find(ResultSchema schema) {
    Reply reply = http.post(RegistryHttp.subjectPath(schema.subject()), schema.asRequest());
    return reply.isNotFound() ? OptionalInt.empty() : OptionalInt.of(idIn(reply, schema));
  }

  /** Looks first, so that a job whose schema was registered for it needs no right to write. */
  int findOrRegister(ResultSchema schema) {
    String versions = RegistryHttp.subjectPath(schema.subject()) + "/versions";
    return find(schema).orElseGet(() -> idIn(http.post(versions, schema.asRequest()), schema));
  }

  /** Throws if the subject's compatibility rule would refuse the schema. Nothing is registered. */
  public void requireCompatible(ResultSchema schema) {
    String path =
        "/compatibility" + RegistryHttp.subjectPath(schema.subject()) + "/versions/latest";
    Reply reply = http.post(path, schema.asRequest());
    if (reply.isNotFound()) {
      return;
    }
    if (!accepted(reply, schema).path("is_compatible").asBoolean(false)) {
      throw incompatible(schema);
    }
  }

  /** Returns the schema with this id, or throws an {@link UnknownSchemaException}. */
  WriterSchema fetch(int id) {
    JsonNode schema =
        load(
            id,
            idPath(id),
            "which the schema registry does not know; check that"
                + " the producer and the job use the same registry");
    String type = schema.path("schemaType").asString("");
    type = type.isEmpty() ? WriterSchema.AVRO : type;
    List<String> references = new ArrayList<>();
    if (type.equals(WriterSchema.AVRO)) {
      addReferences(id, schema, new HashSet<>(), references);
    }
    return new WriterSchema(type, schema.path("schema").asString(), references);
  }

  private void addReferences(int id, JsonNode schema, Set<String> seen, List<String> texts) {
    for (JsonNode reference : schema.path("references")) {
      String subject = reference.path("subject").asString("");
      String path =
          RegistryHttp.subjectPath(subject) + "/versions/" + reference.path("version").asInt(-1);
      if (!seen.add(path)) {
        continue;
      }
      if (seen.size() > MAX_REFERENCES) {
        throw new UnknownSchemaException(id, "which has over " + MAX_REFERENCES + " references");
      }
      JsonNode referenced =
          load(
              id,
              path,
              "whose reference to " + UserText.excerpt(subject) + " is not in the schema registry");
      addReferences(id, referenced, seen, texts);
      texts.add(referenced.path("schema").asString());
      if (texts.stream().mapToLong(String::length).sum() > RegistryHttp.MAX_BODY_BYTES) {
        throw tooLarge(id);
      }
    }
  }

  private JsonNode load(int id, String path, String ifMissing) {
    Reply reply = http.get(path);
    if (reply.isNotFound()) {
      throw new UnknownSchemaException(id, ifMissing);
    }
    if (reply.status() == 200 && reply.isOversize()) {
      throw tooLarge(id);
    }
    requireSchema(reply);
    return reply.body();
  }

  private void requireSchema(Reply reply) {
    if (reply.status() != 200 || !reply.body().path("schema").isString()) {
      throw http.unexpected(reply);
    }
  }

  private int idIn(Reply reply, ResultSchema schema) {
    JsonNode id = accepted(reply, schema).path("id");
    if (!id.isInt()) {
      throw http.unexpected(reply);
    }
    return id.intValue();
  }

  private JsonNode accepted(Reply reply, ResultSchema schema) {
    return switch (reply.status()) {
      case 200 -> reply.body();
      case 409 -> throw incompatible(schema);
      case 422 ->
          throw new KafkaFailure(
              http.name()
                  + " refuses the result schema for the subject "
                  + schema.subject()
                  + " ("
                  + UserText.shortened(reply.body().path("message").asString("HTTP 422"), 200)
                  + "); check that it takes new "
                  + schema.type()
                  + " schemas, or choose another output.format");
      default -> throw http.unexpected(reply);
    };
  }

  private KafkaFailure incompatible(ResultSchema schema) {
    return new KafkaFailure(
        http.name()
            + " finds the result schema incompatible with the subject "
            + schema.subject()
            + "; choose another output.topic, or relax that subject's compatibility level");
  }

  private static UnknownSchemaException tooLarge(int id) {
    return new UnknownSchemaException(
        id,
        "which is over the limit of " + (RegistryHttp.MAX_BODY_BYTES >> 20) + " MiB for a schema");
  }

  private static String idPath(int id) {
    return "/schemas/ids/" + id;
  }
}
