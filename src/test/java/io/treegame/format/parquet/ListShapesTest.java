package io.treegame.format.parquet;

import static io.treegame.format.Answers.settings;
import static io.treegame.format.parquet.Solving.results;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.treegame.query.QuerySettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What Spark, Hive, Avro and Thrift write through parquet-java, and DuckDB cannot write. */
class ListShapesTest {
  private static final int ROWS = 300;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "list, element, PARQUET_1_0",
    "list, item, PARQUET_2_0",
    "bag, array_element, PARQUET_1_0",
    "bag, array, PARQUET_2_0"
  })
  void aListOfThreeLevelsKeepsItsNulls(String repeated, String item, WriterVersion version)
      throws IOException {
    String root = "optional group root (LIST) { repeated group %s { optional int32 %s; } }";
    Path file =
        write(
            root.formatted(repeated, item),
            version,
            row -> {
              Group list = row.addGroup("root");
              Stream.of(1, 2, 3, null, 4, null, 5)
                  .forEach(
                      node -> {
                        Group entry = list.addGroup(repeated);
                        if (node != null) {
                          entry.add(item, node);
                        }
                      });
            });
    assertKept(file, "[1,2,3,null,4,null,5]", "[1, 2, 3, NULL, 4, NULL, 5]");
  }

  @Test
  void aListOfTwoLevelsIsRead() throws IOException {
    Path file =
        write(
            "required group root (LIST) { repeated int64 array; }",
            WriterVersion.PARQUET_1_0,
            row -> row.addGroup("root").append("array", 1L).append("array", 2L).add("array", 3L));
    assertKept(file, "[1,2,3]", "[1, 2, 3]");
  }

  @Test
  void aRepeatedFieldIsAList() throws IOException {
    Path file =
        write(
            "repeated int32 root;",
            WriterVersion.PARQUET_2_0,
            row -> row.append("root", 1).append("root", 2).add("root", 3));
    assertKept(file, "[1,2,3]", "[1, 2, 3]");
  }

  @ParameterizedTest
  @CsvSource({"array", "k_tuple"})
  void aRepeatedGroupWithALegacyNameIsTheItemItself(String name) throws IOException {
    Path file =
        write(
            "optional group k (LIST) { repeated group " + name + " { required int32 a; } }",
            WriterVersion.PARQUET_1_0,
            row -> row.addGroup("k").addGroup(name).add("a", 7));
    assertThat(results(file, settings("", false, "k")).get(0)).contains("\"k\":[{\"a\":7}]");
  }

  @Test
  void sparksTimestampsKeepTheirMeaning() throws IOException {
    Path file =
        write(
            "optional int96 at;",
            WriterVersion.PARQUET_1_0,
            row -> row.add("at", new NanoTime(2_440_589, 3_600_000_001_000L)));
    QuerySettings settings = settings("", false, "at");
    assertThat(results(file, settings).get(0)).contains("\"1970-01-02T01:00:00.000001\"");
    Path out = Solving.toParquet(folder.resolve("out.parquet"), settings, file);
    assertThat(DuckDb.rows("select distinct \"at\"::varchar from '" + out + "'"))
        .containsExactly("1970-01-02 01:00:00.000001");
  }

  @Test
  void aWrongChecksumEndsTheRun() throws IOException {
    Path file = write("required binary root;", WriterVersion.PARQUET_1_0, row -> row.add(0, "[1]"));
    byte[] bytes = Files.readAllBytes(file);
    bytes[new String(bytes, ISO_8859_1).indexOf("[1]") + 1] = '2';
    Files.write(file, bytes);
    assertThatIOException()
        .isThrownBy(() -> results(file, QuerySettings.DEFAULT))
        .withMessageContaining("checksum");
  }

  private void assertKept(Path file, String json, String sql) throws IOException {
    QuerySettings settings = settings("", false, "root");
    String answer =
        results(
                Files.writeString(folder.resolve("q.json"), "{\"root\":" + json + ",\"x\":2}"),
                QuerySettings.DEFAULT)
            .get(0);
    assertThat(results(file, QuerySettings.DEFAULT)).hasSize(ROWS).containsOnly(answer);
    assertThat(results(file, settings)).allMatch(result -> result.contains("\"root\":" + json));
    Path out = Solving.toParquet(folder.resolve("out.parquet"), settings, file);
    assertThat(DuckDb.rows("select distinct root::varchar from '" + out + "'"))
        .containsExactly(sql);
  }

  /** The pages and the row groups are tiny, so that there are many of both. */
  private Path write(String field, WriterVersion version, Consumer<Group> fill) throws IOException {
    MessageType schema =
        MessageTypeParser.parseMessageType("message q {" + field + " required int32 x; }");
    Path file = folder.resolve("q.parquet");
    try (var writer =
        ExampleParquetWriter.builder(new LocalOutputFile(file))
            .withConf(new PlainParquetConfiguration())
            .withType(schema)
            .withWriterVersion(version)
            .withDictionaryEncoding(version == WriterVersion.PARQUET_1_0)
            .withPageRowCountLimit(17)
            .withRowGroupRowCountLimit(110)
            .build()) {
      for (int i = 0; i < ROWS; i++) {
        Group row = new SimpleGroup(schema).append("x", 2);
        fill.accept(row);
        writer.write(row);
      }
    }
    return file;
  }
}
