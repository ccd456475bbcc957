package io.treegame.batch;

import io.treegame.format.json.JsonEncoder;
import io.treegame.output.UserText;
import io.treegame.query.Answer;
import io.treegame.query.Rejection;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The output formats of {@code solve}. */
public enum Format {
  JSON(".jsonl"),
  PLAIN(".txt"),
  CSV(".csv"),
  PARQUET(".parquet");

  final String extension;

  Format(String extension) {
    this.extension = extension;
  }

  /** Returns the format that a file's name asks for, which is JSON for most names. */
  public static Format of(@Nullable Path file) {
    return switch (file == null ? "" : extensionOf(file)) {
      case ".csv" -> CSV;
      case ".parquet" -> PARQUET;
      default -> JSON;
    };
  }

  /** Returns a writer of this format. Each format takes the options that it has a use for. */
  public ResultWriter writer(boolean withTurn, boolean withSource, List<String> keep) {
    return switch (this) {
      case JSON ->
          (outcome, source, line, out) -> {
            JsonEncoder.PLAIN.write(outcome, source, line, out);
            out.add('\n');
          };
      case PLAIN -> plain(withSource);
      case CSV -> new CsvResults(withTurn, withSource, keep);
      case PARQUET -> new ParquetResultWriter(keep);
    };
  }

  /** Returns a warning if a file's name promises something other than this format. */
  public Optional<String> warningFor(Path file) {
    String advice =
        switch (extensionOf(file)) {
          case ".csv", ".parquet", ".json", ".jsonl", ".ndjson" ->
              this == of(file) ? "" : "use --format " + of(file).label();
          case ".tsv", ".xls", ".xlsx", ".ods", ".avro", ".orc", ".pq", ".xml", ".yaml", ".yml" ->
              "the formats are json, plain, csv and parquet";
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
                + label()
                + "; "
                + advice);
  }

  private String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  private static String extensionOf(Path file) {
    String name = file.toString().toLowerCase(Locale.ROOT);
    return name.substring(Math.max(0, name.lastIndexOf('.')));
  }

  private static ResultWriter plain(boolean withSource) {
    return (outcome, source, line, out) -> {
      if (outcome instanceof Answer answer) {
        out.add(answer.blueWins() + (withSource ? " (at " + source.at(line) + ")" : ""));
      } else if (outcome instanceof Rejection rejection) {
        out.add(
            "error: %s (%s at %s)"
                .formatted(rejection.message(), rejection.code().label(), source.at(line)));
      }
      out.add('\n');
    };
  }
}
