package io.treegame.format.parquet;

import static io.treegame.format.Answers.settings;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** DuckDB reads what treegame writes. */
class ParquetResultsTest {
  private static final String QUERY = "[1,2,3] as root, 2 as x";

  @TempDir Path folder;

  @Test
  void answersAndRejectionsHaveTheSameColumnsAsAnEmptyFile() throws IOException {
    Path queries =
        Files.writeString(
            folder.resolve("q.jsonl"),
            """
            {"id":7,"root":[1,2,3],"x":2,"scores":true}
            {"id":"b","rules":"open","root":["hall","den","yard"],"moves":["den"]}
            {"root":[1,2,3],"x":9}
            """);
    String out = solve(List.of(), queries);
    assertThat(DuckDb.rows("select columns(*)::varchar " + out))
        .containsExactly(
            "7|3|2|1|1|2|true|blue|null|null|null|null|null|[2, NULL, 1]|null|null",
            "b|3|null|null|1|2|true|blue|blue|null|den|hall|hall|null|null|null",
            "null|".repeat(14)
                + "{'code': x_not_in_tree, 'message': 'x is 9, but the nodes are 1 to 3'}|in:3");
    List<String> types = DuckDb.types(out);
    assertThat(String.join(" ", types))
        .isEqualTo(
            "id|VARCHAR n|INTEGER x|BIGINT y|BIGINT red|INTEGER blue|INTEGER blueWins|BOOLEAN"
                + " winner|VARCHAR turn|VARCHAR next|BIGINT xText|VARCHAR yText|VARCHAR"
                + " nextText|VARCHAR scores|INTEGER[] error|STRUCT(code VARCHAR, message VARCHAR)"
                + " source|VARCHAR");
    assertThat(DuckDb.types(solve(List.of()))).isEqualTo(types);
  }

  @Test
  void keptColumnsHaveTheirTypesAndValues() throws IOException {
    // The extremes of every type that DuckDB has, apart from those that cannot be kept exactly.
    String select =
        "select %s, * exclude (interval, double_array, geometry, empty_struct), map {3: {\"a b\":"
            + " 1.5}} as \"a map\" from test_all_types()";
    Path input = DuckDb.copy(select.formatted(QUERY), folder.resolve("q.parquet"));
    String from = "select * exclude (root, x) from '" + input + "'";
    List<String> names = DuckDb.rows("select column_name from (describe " + from + ")");
    String columns = names.stream().collect(Collectors.joining("\",\"", "select \"", "\" "));

    String kept = columns + solve(names, input);

    assertThat(DuckDb.types(kept)).hasSizeGreaterThan(50).isEqualTo(DuckDb.types(from));
    assertThat(DuckDb.rows("select columns(*)::varchar from (" + kept + ")"))
        .isEqualTo(DuckDb.rows("select columns(*)::varchar from (" + from + ")"));
  }

  @Test
  void anIntervalBecomesTextAndNanBecomesNull() throws IOException {
    Path input = parquet("q", "interval '1 month 2 days 3 seconds' as a, 'nan'::double as b");
    assertThat(DuckDb.rows("select a, b, typeof(b) " + solve(List.of("a", "b"), input)))
        .containsExactly("P1M2DT3.000S|null|DOUBLE");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          1; null; -9007199254740993 | BIGINT  | 1; null; -9007199254740993
          1; 0.1; 1e23               | DOUBLE  | 1.0; 0.1; 1e+23
          true; false                | BOOLEAN | true; false
          "007"; "8"                 | VARCHAR | 007; 8
          1; "a"; true               | VARCHAR | 1; a; true
          0.5; 9007199254740993      | VARCHAR | 0.5; 9007199254740993
          1e999999999                | VARCHAR | 1e999999999
          [1,2]; {"a":null}          | VARCHAR | [1,2]; {"a":null}
          null                       | VARCHAR | null
          """)
  void withoutASchemaTheValuesChooseATypeThatLosesNothing(String values, String type, String shown)
      throws IOException {
    Path input =
        Files.write(
            folder.resolve("q.jsonl"),
            Stream.of(values.split("; "))
                .map(value -> "{\"root\":[1],\"x\":1,\"k\":" + value + "}")
                .toList());
    String out = solve(List.of("k"), input);
    assertThat(DuckDb.types("select k " + out)).containsExactly("k|" + type);
    assertThat(DuckDb.rows("select k::varchar " + out)).containsExactly(shown.split("; "));
  }

  @Test
  void inputsThatDifferShareATypeThatHoldsAllTheirValues() throws IOException {
    Path first = parquet("a", "1::int as k, date '2026-01-31' as d, 1 as m");
    Path second = parquet("b", "5000000000 as k, 'one' as m");
    String out = solve(List.of("k", "d", "m"), first, second);
    assertThat(DuckDb.types("select k, d, m " + out))
        .containsExactly("k|BIGINT", "d|DATE", "m|VARCHAR");
    assertThat(DuckDb.rows("select k, d, m " + out))
        .containsExactly("1|2026-01-31|1", "5000000000|null|one");
  }

  @Test
  void noValueTakesItsMeaningFromTheTypeOfAnotherInput() throws IOException {
    Path first = parquet("a", "0.5::float as f, timestamp '2020-01-01' as t");
    Path json =
        Files.writeString(folder.resolve("c"), "{\"root\":[1],\"x\":1,\"f\":1234.56,\"t\":7}");
    for (Path second : List.of(parquet("b", "1234.56::double as f, 7 as t"), json)) {
      assertThat(
              DuckDb.rows(
                  "select f = 1234.56::double, t " + solve(List.of("f", "t"), first, second)))
          .containsExactly("false|2020-01-01T00:00:00", "true|7");
    }
  }

  @Test
  void aPartFileWithoutRowsStillGivesItsTypes() throws IOException {
    Path input = parquet("q", "1.5::decimal(9,2) as k where false");
    assertThat(DuckDb.types("select k " + solve(List.of("k"), input)))
        .containsExactly("k|DECIMAL(9,2)");
  }

  @Test
  void aKeptNameThatIsTakenGetsAPrefix() throws IOException {
    Path input = parquet("q", "5 as id, 'mine' as \"Error\", 'too' as \"kept.Error\"");
    String out = solve(List.of("id", "Error", "kept.Error"), input);
    String select = "select id, \"kept.id\" + 1, error, \"kept.kept.Error\", \"kept.Error\" ";
    assertThat(DuckDb.rows(select + out)).containsExactly("5|6|null|mine|too");
  }

  @Test
  void aLargeResultHasSeveralRowGroupsAndLeavesNoSpool() throws IOException {
    String note = "list_reduce([md5(i || '-' || j) for j in range(40)], lambda a, b: a || b)";
    Path input = parquet("q", "i as id, " + note + " as note from range(15000) rows(i)");
    String out = solve(List.of("note"), input);
    String both = "select count(*) %s r join '%s' q on r.id = q.id::varchar and r.note = q.note";
    assertThat(DuckDb.rows(both.formatted(out, input))).containsExactly("15000");
    String groups = "select num_row_groups > 1 from parquet_file_metadata('%s/out.parquet')";
    assertThat(DuckDb.rows(groups.formatted(folder))).containsExactly("true");
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("q.parquet", "out.parquet");
  }

  private Path parquet(String name, String columns) {
    return DuckDb.copy("select " + QUERY + ", " + columns, folder.resolve(name + ".parquet"));
  }

  /** Returns the FROM clause for the results. */
  private String solve(List<String> keep, Path... inputs) throws IOException {
    var settings = settings("", false, keep.toArray(String[]::new));
    return "from '" + Solving.toParquet(folder.resolve("out.parquet"), settings, inputs) + "'";
  }
}
