package io.treegame.batch;

import io.treegame.output.UserText;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;

/** The output formats of {@code solve}. */
public enum Format {
  JSON,
  PLAIN,
  CSV;

  /** Returns a warning if a file's name promises something other than this format. */
  public Optional<String> warningFor(Path file) {
    String name = file.toString().toLowerCase(Locale.ROOT);
    String advice =
        switch (name.substring(Math.max(0, name.lastIndexOf('.')))) {
          case ".csv" -> this == CSV ? "" : "add --format csv";
          case ".json", ".jsonl", ".ndjson" -> this == JSON ? "" : "use --format json";
          case ".tsv", ".xls", ".xlsx", ".ods", ".parquet", ".avro", ".xml", ".yaml", ".yml" ->
              "the formats are json, plain and csv";
          case ".gz", ".bz2", ".xz", ".zst", ".zip" ->
              "to compress it, pipe the output into another program";
          default -> "";
        };
    return advice.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "the name "
                + UserText.printable(file.toString())
                + " suggests another format, but it gets "
                + name().toLowerCase(Locale.ROOT)
                + "; "
                + advice);
  }
}
