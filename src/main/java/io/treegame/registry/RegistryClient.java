package io.treegame.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.treegame.config.RegistrySettings;
import io.treegame.format.spi.SchemaId;
import io.treegame.kafka.KafkaFailure;
import io.treegame.output.UserText;
import io.treegame.registry.RegistryHttp.Reply;
import java.util.OptionalInt;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * The calls of the registry's API that the job needs. Any thread may make them.
 *
 * <p>Each throws {@link RegistryUnavailableException} if it may work later, and {@link
 * KafkaFailure} if it will not.
 */
public final class RegistryClient {
  private final RegistryHttp http;

  public RegistryClient(RegistrySettings settings) {
    http = new RegistryHttp(settings);
  }

  /** Returns the subject under which clients put the schemas of a topic's values by default. */
  static String subjectOf(String topic) {
    return topic + "-value";
  }

  /** Tries the address and the credentials. */
  public void probe() {
    var unused = http.hasNoSchema(http.get(SchemaFetch.PROBE));
  }

  /**
   * Returns the id to write results with, if their subject already holds the schema. A subject that
   * holds the {@linkplain ResultSchema#isOpen open} JSON Schema, of this or an earlier release,
   * keeps it. The registry would refuse the closed variant there as an incompatible change.
   */
  public OptionalInt find(ResultSchema schema) {
    String path = RegistryHttp.subjectPath(schema.subject());
    for (ResultSchema variant : Stream.of(schema.closed(), schema).distinct().toList()) {
      Reply reply = http.post(path, variant.asRequest());
      if (!reply.isNotFound()) {
        return OptionalInt.of(idIn(reply, schema));
      }
    }
    if (schema.isOpen()) {
      Reply latest = http.get(path + "/versions/latest");
      byte[] text = latest.body().path("schema").asString("").getBytes(UTF_8);
      if (!http.hasNoSchema(latest) && schema.acceptsAsOpenVersion(RegistryHttp.parse(text))) {
        return OptionalInt.of(idIn(latest, schema));
      }
    }
    return OptionalInt.empty();
  }

  /** Looks first, so that a job whose schema was registered for it needs no right to write. */
  int findOrRegister(ResultSchema schema) {
    String versions = RegistryHttp.subjectPath(schema.subject()) + "/versions";
    return find(schema)
        .orElseGet(() -> idIn(http.post(versions, schema.closed().asRequest()), schema));
  }

  /** Throws if the subject's compatibility rule would refuse the schema. Nothing is registered. */
  public void requireCompatible(ResultSchema schema) {
    String path =
        "/compatibility" + RegistryHttp.subjectPath(schema.subject()) + "/versions/latest";
    Reply reply = http.post(path, schema.closed().asRequest());
    if (reply.isNotFound()) {
      return;
    }
    if (!accepted(reply, schema).path("is_compatible").asBoolean(false)) {
      throw incompatible(schema);
    }
  }

  /**
   * Returns the schema with this id, or throws an {@link UnknownSchemaException}.
   *
   * @param subject is where the schema most likely is
   */
  WriterSchema fetch(SchemaId id, String subject) {
    return switch (id.kind()) {
      case ID, GUID -> new ConfluentFetch(http, id, subject).run();
      case APICURIO_GLOBAL_ID, APICURIO_CONTENT_ID -> new ApicurioFetch(http, id).run();
    };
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
}
