package io.treegame.registry;

import io.treegame.format.spi.SchemaId;
import io.treegame.registry.RegistryHttp.Reply;
import tools.jackson.databind.JsonNode;

/**
 * Loads a schema by Apicurio's global id or content id. Apicurio's Confluent-compatible API knows
 * only one of the two kinds, and a setting of the server decides which. So this uses Apicurio's own
 * API, in version 2, which both Apicurio 2 and 3 serve.
 */
final class ApicurioFetch extends SchemaFetch {
  private static final String CONFLUENT_API = "/apis/ccompat/v\\d+$";

  private final String api;

  ApicurioFetch(RegistryHttp http, SchemaId id) {
    super(http, id);
    api = http.url().replaceFirst(CONFLUENT_API, "/apis/registry/v2");
  }

  @Override
  Entry load() {
    if (api.equals(http.url())) {
      throw new UnknownSchemaException(
          id, "but schema.registry.url is not Apicurio's, which ends in /apis/ccompat/v7");
    }
    boolean isGlobal = id.kind() == SchemaId.Kind.APICURIO_GLOBAL_ID;
    return entryAt((isGlobal ? "/ids/globalIds/" : "/ids/contentIds/") + id.text(), UNKNOWN);
  }

  @Override
  Entry load(Entry parent, JsonNode reference) {
    String artifact = reference.path("artifactId").asString("");
    String group = reference.path("groupId").asString("");
    return entryAt(
        "/groups/%s/artifacts/%s/versions/%s"
            .formatted(
                RegistryHttp.encode(group.isEmpty() ? "default" : group),
                RegistryHttp.encode(artifact),
                RegistryHttp.encode(reference.path("version").asString(""))),
        unknownReference(artifact));
  }

  private Entry entryAt(String path, String ifMissing) {
    Reply schema = get(path, ifMissing);
    // The API does not tell the type. A value that is JSON never gets here, so a schema in JSON is
    // Avro's.
    String type = schema.body().isMissingNode() ? "PROTOBUF" : WriterSchema.AVRO;
    return new Entry(type, schema.text(), "", get(path + "/references", ifMissing).body());
  }

  private Reply get(String path, String ifMissing) {
    Reply reply = http.getAt(api + path);
    requireServed(reply, ifMissing);
    if (reply.status() != 200) {
      throw http.unexpected(reply);
    }
    requireWhole(reply);
    return reply;
  }
}
