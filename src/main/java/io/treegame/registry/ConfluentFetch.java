package io.treegame.registry;

import io.treegame.format.spi.SchemaId;
import io.treegame.registry.RegistryHttp.Reply;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Loads a schema by its id or its GUID, through Confluent's API. */
final class ConfluentFetch extends SchemaFetch {
  /**
   * Confluent's registry writes a subject outside its default context as {@code :.CONTEXT:NAME}.
   */
  private static final Pattern CONTEXT = Pattern.compile(":\\.[^:]*:");

  private final String subject;

  /** Takes the subject under which the schema most likely is. */
  ConfluentFetch(RegistryHttp http, SchemaId id, String subject) {
    super(http, id);
    this.subject = subject;
  }

  @Override
  Entry load() {
    if (id.kind() == SchemaId.Kind.GUID) {
      Reply reply = http.get("/schemas/guids/" + id.text());
      requireServed(reply, UNKNOWN);
      return entryIn(reply, "", UNKNOWN);
    }
    // Confluent's registry numbers ids separately in each context, and finds the context by the
    // subject. But a producer may not name its subject after the topic, so a miss is tried again
    // without the subject.
    String path = "/schemas/ids/" + id.text();
    Reply reply = http.get(path + "?subject=" + RegistryHttp.encode(subject));
    return entryIn(reply.isNotFound() || reply.isForbidden() ? http.get(path) : reply, "", UNKNOWN);
  }

  @Override
  Entry load(Entry parent, JsonNode reference) {
    String name = inContextOf(parent.subject(), reference.path("subject").asString(""));
    String version = "/versions/" + reference.path("version").asInt(-1);
    // Records outlive the version that they refer to, which may have been soft-deleted since.
    Reply reply = http.get(RegistryHttp.subjectPath(name) + version + "?deleted=true");
    return entryIn(reply, name, unknownReference(name));
  }

  private static String inContextOf(String parent, String subject) {
    Matcher context = CONTEXT.matcher(parent);
    boolean inherits = context.lookingAt() && !CONTEXT.matcher(subject).lookingAt();
    return inherits ? context.group() + subject : subject;
  }

  private Entry entryIn(Reply reply, String askedSubject, String ifMissing) {
    if (http.hasNoSchema(reply)) {
      throw new UnknownSchemaException(id, ifMissing);
    }
    requireWhole(reply);
    JsonNode body = reply.body();
    String type = body.path("schemaType").asString("");
    return new Entry(
        type.isEmpty() ? WriterSchema.AVRO : type,
        body.path("schema").asString(),
        askedSubject.isEmpty() ? body.path("subject").asString("") : askedSubject,
        body.path("references"));
  }
}
