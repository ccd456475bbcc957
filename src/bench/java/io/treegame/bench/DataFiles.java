package io.treegame.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.treegame.avro.Query;
import io.treegame.format.spi.RegistryFrame;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;

/**
 * Measures whole runs of {@code solve} on what a data platform writes: Avro, Parquet, and folders
 * of small files. Every result is checked.
 */
final class DataFiles {
  private static final List<String> CASES =
      List.of("avro", "parquet", "large", "small-json", "small-parquet");

  private static final Path FOLDER = Bench.HOME.resolveSibling("files");
  private static final Path RESULTS = FOLDER.resolve("results");
  private static final Path LOG = FOLDER.resolve("log");

  /** A file that compares formats has this many nodes, which is about 200 MB of JSON. */
  private static final int NODES_IN_ALL = 25_000_000;

  private static final int LARGE_ROWS = 10_000_000;
  private static final int SMALL_FILES = 1000;
  private static final int SMALL_ROWS = 2000;

  /** The last line of the shell's {@code times}: the user and system time of its children. */
  private static final Pattern CPU_TIME =
      Pattern.compile("(\\d+)m([\\d.]+)s (\\d+)m([\\d.]+)s\\s*\\z");

  private record Run(String name, Path input, boolean toFolder, Samples wall, Samples cores) {
    Run(String name, Path input, boolean toFolder) {
      this(name, input, toFolder, new Samples(), new Samples());
    }
  }

  private DataFiles() {}

  static void run() throws Exception {
    List<String> chosen = Bench.list("bench.cases", ",");
    if (!CASES.containsAll(chosen)) {
      throw new IllegalArgumentException("the cases of files are " + CASES);
    }
    List<String> cases = chosen.isEmpty() ? CASES : chosen;
    delete(FOLDER);
    Bench.header("nodes", "rows", "input", "solve, s", "times the first", "cores busy");
    if (cases.contains("avro") || cases.contains("parquet")) {
      for (int nodes : Bench.nodes("11,99")) {
        compareFormats(nodes, cases);
      }
    }
    if (cases.contains("large")) {
      Queries queries = new Queries(11);
      Path json = writeJson(queries, 0, LARGE_ROWS, FOLDER.resolve("large.jsonl"));
      measure(11, queries, LARGE_ROWS, List.of(new Run("Parquet", writeParquet(json), false)));
    }
    if (cases.contains("small-json") || cases.contains("small-parquet")) {
      compareFolders(cases);
    }
  }

  private static void compareFormats(int nodes, List<String> cases) throws Exception {
    Queries queries = new Queries(nodes);
    int rows = NODES_IN_ALL / nodes;
    Path json = writeJson(queries, 0, rows, FOLDER.resolve("queries.jsonl"));
    List<Run> runs = new ArrayList<>(List.of(new Run("JSON lines", json, false)));
    if (cases.contains("avro")) {
      for (String codec : List.of("null", "snappy", "deflate")) {
        runs.add(new Run("Avro, " + codec, writeAvro(queries, rows, codec), false));
      }
    }
    if (cases.contains("parquet")) {
      runs.add(new Run("Parquet", writeParquet(json), false));
    }
    measure(nodes, queries, rows, runs);
  }

  private static void compareFolders(List<String> cases) throws Exception {
    Queries queries = new Queries(11);
    int rows = SMALL_FILES * SMALL_ROWS;
    Path whole = writeJson(queries, 0, rows, FOLDER.resolve("queries.jsonl"));
    Path json = FOLDER.resolve("json");
    Path parquet = Files.createDirectories(FOLDER.resolve("parquet"));
    StringBuilder copies = new StringBuilder();
    for (int i = 0; i < SMALL_FILES; i++) {
      String name = "part-%04d".formatted(i);
      Path part = writeJson(queries, i * SMALL_ROWS, SMALL_ROWS, json.resolve(name + ".jsonl"));
      copies.append(copy(part, parquet.resolve(name + ".parquet")));
    }
    List<Run> runs = new ArrayList<>(List.of(new Run("JSON lines, one file", whole, false)));
    if (cases.contains("small-json")) {
      runs.add(new Run("JSON lines, 1,000 files", json, false));
      runs.add(new Run("JSON lines, 1,000 files, `--output-dir`", json, true));
    }
    if (cases.contains("small-parquet")) {
      duckdb(copies.toString());
      runs.add(new Run("Parquet, 1,000 files", parquet, false));
      runs.add(new Run("Parquet, 1,000 files, `--output-dir`", parquet, true));
    }
    measure(11, queries, rows, runs);
  }

  /** Takes the runs in turns, prints their rows, and deletes their files. */
  private static void measure(int nodes, Queries queries, int rows, List<Run> runs)
      throws Exception {
    new ProcessBuilder("sync").start().waitFor();
    for (int round = 0; round < Bench.ROUNDS; round++) {
      for (Run run : runs) {
        solve(run);
        requireAnswers(queries, rows);
      }
    }
    for (Run run : runs) {
      double ratio = run.wall.median() / runs.get(0).wall.median();
      Bench.row(nodes, "%,d".formatted(rows), run.name, run.wall, ratio, run.cores.median());
    }
    delete(FOLDER);
  }

  private static void solve(Run run) throws Exception {
    delete(RESULTS);
    ProcessBuilder builder =
        new ProcessBuilder(
            "sh",
            "-c",
            "\"$0\" \"$@\" && times",
            Bench.LAUNCHER,
            "solve",
            run.input.toString(),
            "--format=json",
            run.toFolder ? "--output-dir" : "-o",
            RESULTS.toString());
    builder.environment().put("JAVA_OPTS", "-Xmx256m");
    long start = System.nanoTime();
    String log = execute(builder);
    double wall = (System.nanoTime() - start) / 1e9;
    Matcher cpu = CPU_TIME.matcher(log);
    if (!cpu.find()) {
      throw new IllegalStateException("the shell gave no times: " + log);
    }
    run.wall.add(wall);
    run.cores.add((seconds(cpu, 1) + seconds(cpu, 3)) / wall);
  }

  private static double seconds(Matcher time, int minutesGroup) {
    return 60 * Double.parseDouble(time.group(minutesGroup))
        + Double.parseDouble(time.group(minutesGroup + 1));
  }

  private static void requireAnswers(Queries queries, int rows) throws IOException {
    int id = 0;
    for (Path file : walk(RESULTS, Comparator.naturalOrder())) {
      if (Files.isRegularFile(file) && RESULTS.relativize(file).toString().matches("|part.*")) {
        try (var lines = Files.newBufferedReader(file)) {
          for (String line; (line = lines.readLine()) != null; ) {
            queries.requireAnswer(id++, line.getBytes(UTF_8));
          }
        }
      }
    }
    if (id != rows) {
      throw new IllegalStateException("expected " + rows + " results, but got " + id);
    }
  }

  private static Path writeJson(Queries queries, int firstId, int rows, Path file)
      throws IOException {
    Files.createDirectories(file.getParent());
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
      for (int id = firstId; id < firstId + rows; id++) {
        out.write(queries.query(id));
        out.write('\n');
      }
    }
    return file;
  }

  private static Path writeAvro(Queries queries, int rows, String codec) throws IOException {
    Path file = FOLDER.resolve(codec + ".avro");
    try (AvroRecords records = new AvroRecords(queries);
        var out = new DataFileWriter<>(new GenericDatumWriter<>())) {
      out.setCodec(CodecFactory.fromString(codec)).create(Query.getClassSchema(), file.toFile());
      for (int id = 0; id < rows; id++) {
        byte[] framed = records.value(id);
        out.appendEncoded(ByteBuffer.wrap(framed).position(RegistryFrame.BYTES));
      }
    }
    return file;
  }

  private static Path writeParquet(Path json) throws Exception {
    Path file = FOLDER.resolve("queries.parquet");
    duckdb(copy(json, file));
    return file;
  }

  private static String copy(Path json, Path parquet) {
    // With the types given, DuckDB need not sample each file. They are the ones it would choose.
    String columns = "{id: 'VARCHAR', root: 'BIGINT[]', n: 'BIGINT', x: 'BIGINT'}";
    return "COPY (FROM read_ndjson('%s', columns = %s)) TO '%s';\n"
        .formatted(json, columns, parquet);
  }

  private static void duckdb(String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  /** Returns what the program printed. */
  private static String execute(ProcessBuilder program) throws Exception {
    int exitCode = program.redirectErrorStream(true).redirectOutput(LOG.toFile()).start().waitFor();
    if (exitCode != 0) {
      throw new IllegalStateException(program.command() + " failed: " + Files.readString(LOG));
    }
    return Files.readString(LOG);
  }

  private static void delete(Path tree) throws IOException {
    for (Path file : walk(tree, Comparator.reverseOrder())) {
      Files.delete(file);
    }
  }

  private static List<Path> walk(Path tree, Comparator<Path> order) throws IOException {
    try (Stream<Path> files = Files.exists(tree) ? Files.walk(tree) : Stream.empty()) {
      return files.sorted(order).toList();
    }
  }
}
