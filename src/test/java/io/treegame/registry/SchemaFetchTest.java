package io.treegame.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.treegame.format.spi.SchemaId;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class SchemaFetchTest {
  @AutoClose private final MockRegistry server = new MockRegistry();

  SchemaFetchTest() throws IOException {}

  @Test
  void referencesComeOnceAndAfterTheirOwnEvenIfSoftDeleted() {
    server.reply("GET /schemas/ids/1", 200, referring("top", "a/b", "leaf"));
    addVersion("a%2Fb", referring("middle", "leaf", "a/b"));
    addVersion("leaf", referring("bottom"));
    assertThat(fetch(1)).isEqualTo(new WriterSchema("AVRO", "top", List.of("bottom", "middle")));
  }

  @Test
  void ofTwoVersionsOfOneTypeTheFirstCounts() {
    server.reply("GET /schemas/ids/1", 200, referring("top", "leaf", "middle"));
    addVersion("leaf", referring("new leaf"));
    server.reply("GET /subjects/leaf/versions/2", 200, referring("old leaf"));
    var older = Map.of("name", "leaf", "subject", "leaf", "version", 2);
    addVersion("middle", Map.of("schema", "middle", "references", List.of(older)));
    assertThat(fetch(1).references()).containsExactly("new leaf", "middle");
  }

  @Test
  void theTopicsSubjectLeadsToItsContextAndReferencesStayThere() {
    server.add(1, "AVRO", "another schema, in the default context");
    var references = referring("", "leaf", ":.:shared").get("references");
    server.reply(
        "GET /schemas/ids/1?subject=in-value",
        200,
        Map.of("schema", "top", "subject", ":.eu:in-value", "references", references));
    addVersion("%3A.eu%3Aleaf", referring("leaf"));
    addVersion("%3A.%3Ashared", referring("shared"));
    assertThat(fetch(1)).isEqualTo(new WriterSchema("AVRO", "top", List.of("leaf", "shared")));
  }

  @Test
  void aSchemaUnderAnotherSubjectIsFoundToo() {
    server.add(1, "AVRO", "text");
    server.reply("GET /schemas/ids/1?subject=in-value", 404, Map.of("error_code", 40403));
    assertThat(fetch(1).text()).isEqualTo("text");
  }

  @Test
  void aSchemaThatCannotBeLoadedIsNoOutage() {
    server.reply("GET /schemas/ids/1", 200, referring("top", "gone"));
    assertUnknown(1, "reference to 'gone'");
    server.add(2, "AVRO", "x".repeat(RegistryHttp.MAX_BODY_BYTES));
    assertUnknown(2, "over the limit of 2 MiB");
    server.reply("GET /schemas/ids/3", 200, referring("top", "s0"));
    for (int link = 0; link < 60; link++) {
      addVersion("s" + link, referring("link", "s" + (link + 1)));
    }
    assertUnknown(3, "over 50 references");
  }

  private void addVersion(String subject, Map<String, ?> schema) {
    server.reply("GET /subjects/" + subject + "/versions/3?deleted=true", 200, schema);
  }

  private void assertUnknown(int id, String words) {
    assertThatThrownBy(() -> fetch(id))
        .isInstanceOf(UnknownSchemaException.class)
        .hasMessageContaining(words);
  }

  private WriterSchema fetch(int id) {
    return server.client().fetch(SchemaId.of(id), "in-value");
  }

  private static Map<String, ?> referring(String text, String... subjects) {
    var references =
        Stream.of(subjects).map(it -> Map.of("name", it, "subject", it, "version", 3)).toList();
    return Map.of("schema", text, "references", references);
  }
}
