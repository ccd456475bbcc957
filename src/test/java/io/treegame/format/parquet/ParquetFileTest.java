package io.treegame.format.parquet;

import static io.treegame.format.Answers.settings;
import static io.treegame.format.parquet.Solving.results;
import static io.treegame.query.QuerySettings.DEFAULT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.treegame.query.QuerySettings;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** DuckDB writes the same rows as Parquet and as JSON lines, which must get the same results. */
class ParquetFileTest {
  /** Paths of many lengths, with empty and missing trees between them. */
  private static final String MANY =
      """
      select 'q' || i as id,
        case when i % 97 = 0 then null when i % 89 = 0 then []
          else flatten([[node, null] for node in range(1, 2 + 2 * (i * 7 % 45))]) end as root,
        1 + i % 5 as x, case when i % 3 = 0 then 4 end as y, i % 11 = 0 as scores
      from range(9000) rows(i)
      """;

  private static final String ANSWER = "\"n\":3,\"x\":2,\"y\":1,\"red\":1,\"blue\":2,";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "compression snappy, parquet_version v1",
    "compression zstd, parquet_version v2",
    "compression gzip, row_group_size 2048",
    "compression lz4_raw, dictionary_size_limit 1",
    "compression uncompressed, 'parquet_version v2, dictionary_size_limit 1'"
  })
  void everyCodecAndEncodingGivesTheResultsOfJson(String codec, String encoding)
      throws IOException {
    assertThat(sameResults(MANY, DEFAULT, codec, encoding))
        .hasSize(9000)
        .filteredOn(result -> result.contains("blueWins"))
        .hasSizeGreaterThan(7000);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          [1,2,3]::tinyint[] as root, 2::utinyint as x
          [1,2,3]::ubigint[] as "Tree", 2::uinteger as "X", 3 as n, null::int as y
          [1,2,3,null]::int[4] as root, '2' as x
          [1,2,3,'nan'::double] as root, 2::float as x
          [1,2,3]::decimal(4,1)[] as root, 2::decimal(18,0) as x, 3::decimal(38,10) as n
          '[1,2,3,null]' as root, 2 as x
          '[1,2,3]'::blob as root, 2 as x
          '[1,2,3]'::json as root, 2 as x
          ['1','2','3',null] as root, 2 as x
          {val: 1, "left": {val: 2}, "right": {val: 3, "left": null::int}} as root, 2 as x
          [1,2,3] as root, [2] as moves
          [1,2,3] as root, []::int[] as moves, 2 as x, 'heap'::enum('heap') as layout
          1 as schema, {root: [1,2,3], x: 2} as payload
          """)
  void everyTypeThatCanHoldAQueryIsRead(String columns) throws IOException {
    Path file = DuckDb.copy("select " + columns, folder.resolve("q.parquet"));
    assertThat(results(file, DEFAULT)).singleElement().asString().contains(ANSWER);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ['hall','den',null,'yard'] as root, 'den' as x, 'open' as rules     | "y":"hall"
          [-1,0,5000000000] as root, 0 as x, 'open' as rules                  | "y":-1
          [1,2,4294967299]::bigint[] as root, 2 as x                          | value_out_of_range
          [1,2,4294967295]::uinteger[] as root, 2 as x                        | 4294967295
          [1,2,3] as root, 2.5::decimal(4,1) as x                             | invalid_field
          [[1],[2,3]] as root, 2 as x                                         | invalid_field
          [1,2,3] as root, 2 as x, 'heap' as layuot                           | layout
          [1,2,3] as root, 2 as x, 7::decimal(38,0) as id                     | {"id":7,
          [1,2,3] as root, 2 as x, 18446744073709551615::ubigint as id        | 18446744073709551615
          [1,2,3] as root, 2 as x, '00000000-0000-0000-0000-0000000000ff'::uuid as id | -0000000000ff"
          {game: {root: [1,2,3], x: 2}} as event                              | /event/game
          [1,2,3] as root                                                     | missing_field
          """)
  void aRowMeansWhatItsJsonMeans(String columns, String expected) throws IOException {
    assertThat(sameResults("select " + columns, DEFAULT).get(0)).contains(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          /a/b    | {skipped: [[1]], b: {root: [1,2,3], x: 2, k: 'v'}} as a | "kept":{"k":"v"}
          /a/1    | [{root: [1], x: 1, k: 5}, {root: [1,2,3], x: 2, k: 6}] as a | "kept":{"k":6}
          /a/b    | map {'c': null, 'b': {root: [1,2,3], x: 2}} as a | "blueWins":true
          /a      | '{"root":[1,2,3],"x":2,"k":[1]}' as a | "kept":{"k":[1]}
          /after  | 'd' as op, null::struct(root int[], x int) as after | missing_field
          /absent | {root: [1,2,3], x: 2} as a | to /a
          """)
  void thePathLeadsThroughAnyColumn(String path, String columns, String expected)
      throws IOException {
    assertThat(sameResults("select 1 as other, " + columns, settings(path, false, "k")).get(0))
        .contains(expected);
  }

  @Test
  void strictnessSeesEveryColumn() throws IOException {
    assertThat(sameResults("select [1] as root, 1 as x, 1 as note", settings("", true)).get(0))
        .contains("invalid_field", "note");
  }

  @Test
  void aColumnThatIsNotNeededIsNotRead() throws IOException {
    String select = "select {note: 'unread', root: [1,2,3], x: 2} as game, 'unread' as other";
    Path file = DuckDb.copy(select, folder.resolve("q.parquet"));
    byte[] bytes = Files.readAllBytes(file);
    for (String start :
        DuckDb.rows(
            "select data_page_offset from parquet_metadata('%s') where type = 'BYTE_ARRAY'"
                .formatted(file))) {
      Arrays.fill(bytes, Integer.parseInt(start), Integer.parseInt(start) + 8, (byte) 0);
    }
    Files.write(file, bytes);

    assertThat(results(file, settings("/game", false)).get(0)).contains(ANSWER);
    assertThatIOException().isThrownBy(() -> results(file, settings("/game", false, "note")));
  }

  @Test
  void aRowOverTheLimitIsRejectedAndTheOthersKeepTheirPlaces() throws IOException {
    Path file =
        DuckDb.copy(
            "select 'q' || i as id, range(1, n + 1) as root, 2 as x from (values (1, 3), (2,"
                + " 300001), (3, 3), (4, 1001), (5, 3), (6, 300001)) rows(i, n)",
            folder.resolve("q.parquet"));
    List<String> results = results(file, QuerySettings.withLimit(5000));
    assertThat(results).hasSize(6);
    for (int row = 1; row <= 6; row++) {
      assertThat(results.get(row - 1)).contains("\"q" + row, row % 2 == 0 ? "too_large" : ANSWER);
    }
    assertThat(results(file, DEFAULT).get(1)).contains("\"n\":300001");
  }

  @Test
  void aFileWithoutRowsHasNoResults() throws IOException {
    assertThat(sameResults("select [1] as root, 1 as x where false", DEFAULT)).isEmpty();
  }

  @Test
  void aStreamOrACompressedFileIsReadToo() throws IOException {
    Path file = DuckDb.copy("select [1,2,3] as root, 2 as x", folder.resolve("q.parquet"));
    var packed = new ByteArrayOutputStream();
    try (var gzip = new GZIPOutputStream(packed)) {
      Files.copy(file, gzip);
    }
    Path gz = Files.write(folder.resolve("q.parquet.gz"), packed.toByteArray());
    assertThat(results(gz, DEFAULT).get(0)).contains(ANSWER);
    assertThat(results(new ByteArrayInputStream(Files.readAllBytes(file)), DEFAULT).get(0))
        .contains(ANSWER);
  }

  @Test
  void anUnknownCodecIsNamed() {
    Path file = DuckDb.copy(MANY, folder.resolve("q.parquet"), "compression brotli");
    assertThatIOException()
        .isThrownBy(() -> results(file, DEFAULT))
        .withMessageContaining("compressed with BROTLI");
  }

  @Test
  void aFileThatIsCutOffOrJoinedToAnotherFails() throws IOException {
    Path file = DuckDb.copy(MANY + " limit 50", folder.resolve("q.parquet"));
    byte[] whole = Files.readAllBytes(file);
    for (int length : new int[] {12, whole.length / 2, whole.length - 1}) {
      Files.write(file, Arrays.copyOf(whole, length));
      assertThatIOException()
          .isThrownBy(() -> results(file, DEFAULT))
          .withMessageContaining("damaged or cut off");
    }
    byte[] twice = Arrays.copyOf(whole, 2 * whole.length);
    System.arraycopy(whole, 0, twice, whole.length, whole.length);
    Files.write(file, twice);
    assertThatIOException()
        .isThrownBy(() -> results(file, DEFAULT))
        .withMessageContaining("joined");
  }

  /** Without checksums a changed value goes unnoticed, but no damage may lose a row in silence. */
  @Test
  void damageGivesEveryRowAResultOrAClearFailure() throws IOException {
    String select = "select *, {a: [1.5], b: map {1: date '2026-01-01'}} as k from (%s) limit 40";
    Path file =
        DuckDb.copy(select.formatted(MANY), folder.resolve("q.parquet"), "codec uncompressed");
    byte[] whole = Files.readAllBytes(file);
    Random random = new Random(1);
    int failures = 0;
    for (int round = 0; round < Integer.getInteger("rounds", 600); round++) {
      byte[] bytes = whole.clone();
      bytes[8 + random.nextInt(bytes.length - 8)] = (byte) random.nextInt(256);
      try {
        assertThat(results(Files.write(file, bytes), settings("", false, "k")))
            .hasSize(40)
            .noneMatch(result -> result.contains("internal_error"));
      } catch (IOException failure) {
        assertThat(failure).hasMessageStartingWith("the Parquet file ");
        failures++;
      }
    }
    assertThat(failures).isPositive();
  }

  private List<String> sameResults(String select, QuerySettings settings, String... options)
      throws IOException {
    List<String> results =
        results(DuckDb.copy(select, folder.resolve("q.parquet"), options), settings);
    assertThat(results).isEqualTo(results(DuckDb.copy(select, folder.resolve("q.json")), settings));
    return results;
  }
}
