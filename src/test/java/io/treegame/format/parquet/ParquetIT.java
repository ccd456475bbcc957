package io.treegame.format.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.e2e.Program;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The release, whose class path has nothing of Hadoop. */
class ParquetIT {
  @TempDir Path folder;

  @Test
  void parquetGoesFromAFileOrAPipeToParquet() throws Exception {
    DuckDb.copy(
        "select {root: [1,2,3], x: x, day: date '2026-01-31'} as game from range(3, 5) rows(x)",
        folder.resolve("q.parquet"),
        "compression gzip");
    String solve = "treegame solve --query-path /game --keep day ";

    Program.shell(folder, solve + "q.parquet -o file.parquet").assertExit(1);
    Program piped =
        Program.shell(folder, "cat q.parquet | " + solve + "--format parquet | cat > pipe.parquet");

    assertThat(piped.assertExit(1).err()).doesNotContain("SLF4J", "INFO", "WARN");
    String select = "select blue, error.code, source, day + 1 from '%s/%s.parquet'";
    assertThat(DuckDb.rows(select.formatted(folder, "file")))
        .containsExactly("2|null|null|2026-02-01", "null|x_not_in_tree|q.parquet:2|2026-02-01");
    assertThat(DuckDb.rows(select.formatted(folder, "pipe")))
        .containsExactly("2|null|null|2026-02-01", "null|x_not_in_tree|stdin:2|2026-02-01");
  }

  @Test
  @Tag("slow")
  void largeKeptValuesDoNotPileUp() throws Exception {
    String note = "repeat(md5(i::varchar), 65000) as k";
    DuckDb.copy(
        "select [1] as root, 1 as x, " + note + " from range(70) rows(i)",
        folder.resolve("q.json"));
    Program.shell(folder, "JAVA_OPTS=-Xmx256m treegame solve q.json --keep k -o out.parquet")
        .assertExit(0);
    assertThat(DuckDb.rows("select count(distinct k) from '" + folder.resolve("out.parquet") + "'"))
        .containsExactly("70");
  }

  @Test
  @Tag("slow")
  void largePagesAreNotHeldTogetherAndOneThatIsTooLargeIsNamed() throws Exception {
    Files.createDirectory(folder.resolve("in"));
    String notes =
        "select [1] as root, 1 as x, repeat(md5(i::varchar), %d) as a, a as b, a as c"
            + " from range(100000) rows(i)";
    DuckDb.copy(notes.formatted(20), folder.resolve("in/1.parquet"));
    DuckDb.copy(notes.formatted(6), folder.resolve("in/2.parquet"));
    String solve = "JAVA_OPTS=-Xmx64m treegame solve in --keep a,b,c --output-dir out";
    assertThat(Program.shell(folder, solve).assertExit(3).err())
        .contains("cannot read in/1.parquet: the Parquet file has a page that needs");
    String same = "select count(distinct kept.a) from '%s' where kept.a = kept.c";
    assertThat(DuckDb.rows(same.formatted(folder.resolve("out/2.jsonl"))))
        .containsExactly("100000");
  }

  /** Neither one huge row group nor DuckDB's largest pages may fill the heap. */
  @Tag("slow")
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "[1,2,3,4,5,null,6,7,8,9,10,11] | 122880",
        "'[1,2,3,4,5,null,6,7,8,9,10,11]' | 10000000"
      })
  void tenMillionRowsFitInAHeapOf256Mb(String root, int rowsPerGroup) throws Exception {
    DuckDb.copy(
        "select 'q' || i as id, %s as root, 1 + i %% 11 as x, i as k from range(10000000) rows(i)"
            .formatted(root),
        folder.resolve("q.parquet"),
        "dictionary_size_limit 1",
        "row_group_size " + rowsPerGroup);

    Program.shell(folder, "JAVA_OPTS=-Xmx256m treegame solve q.parquet --keep k -o out.parquet")
        .assertExit(0);

    String check = "select count(*), sum(k) from '%s' where id = 'q' || k and x = 1 + k %% 11";
    assertThat(DuckDb.rows(check.formatted(folder.resolve("out.parquet"))))
        .containsExactly("10000000|49999995000000");
  }
}
