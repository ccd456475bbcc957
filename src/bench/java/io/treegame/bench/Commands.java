package io.treegame.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Measures the wall-clock time of whole commands, including JVM start-up. */
final class Commands {
  private static final Path FOLDER = Bench.HOME.getParent();
  private static final Path EXPECTED = FOLDER.resolve("expected.jsonl");
  private static final Path RESULTS = FOLDER.resolve("results.jsonl");

  private static final Pattern QUERY =
      Pattern.compile("\\{\"id\":\"(\\w+)\",\"root\":(\\[[^]]*]),\"n\":(\\d+),\"x\":(\\d+)}");

  private Commands() {}

  static void solveFiles() throws Exception {
    Bench.header(
        "nodes",
        "plain Jackson, s",
        "solve, 1 thread, s",
        "solve, 2 threads, s",
        "times plain",
        "2 threads over 1",
        "1 GB over 100 MB");
    for (int nodes : Bench.nodes("11,99")) {
      Path large = write(new Queries(nodes), 1_000_000_000, "large.jsonl");
      Path small = write(new Queries(nodes), 100_000_000, "small.jsonl");
      Samples plain = new Samples();
      Samples one = new Samples();
      Samples two = new Samples();
      Samples tenth = new Samples();
      for (int round = 0; round < Bench.ROUNDS; round++) {
        plain.add(seconds(Bench.java(PlainFileSolver.class, large.toString()), EXPECTED));
        one.add(solveChecked(large, 1));
        two.add(solveChecked(large, 2));
        tenth.add(seconds(solve(small, 2), RESULTS));
      }
      Bench.row(
          nodes,
          plain,
          one,
          two,
          plain.median() / two.median(),
          one.median() / two.median(),
          two.median() / tenth.median());
      for (Path file : List.of(large, small, EXPECTED, RESULTS)) {
        Files.delete(file);
      }
    }
  }

  /** Solves the same queries as JSON lines, as CSV and as text. */
  static void solveFormats() throws Exception {
    Bench.header("nodes", "input", "solve, 2 threads, s", "times JSON lines");
    Map<String, String> templates = new LinkedHashMap<>();
    templates.put("JSON lines", "$0");
    templates.put("CSV", "$1,\"$2\",$3,$4");
    templates.put("text", "id = '$1', root = $2, n = $3, x = $4");
    for (int nodes : Bench.nodes("11,99")) {
      Path part = write(new Queries(nodes), 10_000_000, "part.jsonl");
      Map<String, Samples> times = new LinkedHashMap<>();
      for (var template : templates.entrySet()) {
        String header = template.getKey().equals("CSV") ? "id,root,n,x\n" : "";
        byte[] queries =
            QUERY.matcher(Files.readString(part)).replaceAll(template.getValue()).getBytes(UTF_8);
        try (OutputStream out = Files.newOutputStream(FOLDER.resolve(template.getKey()))) {
          out.write(header.getBytes(UTF_8));
          for (int copy = 0; copy < 50; copy++) {
            out.write(queries);
          }
        }
        times.put(template.getKey(), new Samples());
      }
      seconds(solve(FOLDER.resolve("JSON lines"), 2), EXPECTED);
      for (int round = 0; round < Bench.ROUNDS; round++) {
        for (var time : times.entrySet()) {
          time.getValue().add(solveChecked(FOLDER.resolve(time.getKey()), 2));
        }
      }
      for (var time : times.entrySet()) {
        Bench.row(
            nodes,
            time.getKey(),
            time.getValue(),
            time.getValue().median() / times.get("JSON lines").median());
        Files.delete(FOLDER.resolve(time.getKey()));
      }
    }
  }

  static void solveOneQuery() throws Exception {
    Queries queries = new Queries(11);
    Path query = write(queries, 1, "one.jsonl");
    String classes =
        Path.of(Hello.class.getProtectionDomain().getCodeSource().getLocation().toURI()).toString();
    List<String> solve = List.of(Bench.LAUNCHER, "solve", query.toString());
    List<String> withFlag = List.of(Bench.LAUNCHER, "solve", "--format=json", query.toString());
    Samples hello = new Samples();
    Samples ours = new Samples();
    Samples flagged = new Samples();
    for (int round = -3; round < 10 * Bench.ROUNDS; round++) {
      double bare = seconds(List.of(Bench.JAVA, "-cp", classes, Hello.class.getName()), RESULTS);
      double solvedWithFlag = seconds(withFlag, RESULTS);
      double solved = seconds(solve, RESULTS);
      queries.requireAnswer(0, Files.readString(RESULTS).strip().getBytes(UTF_8));
      if (round >= 0) {
        hello.add(1000 * bare);
        ours.add(1000 * solved);
        flagged.add(1000 * solvedWithFlag);
      }
    }
    Bench.header("hello world, ms", "solve, ms", "ratio", "with a flag, ms", "ratio");
    Bench.row(
        hello, ours, ours.median() / hello.median(), flagged, flagged.median() / hello.median());
  }

  private static double solveChecked(Path file, int threads) throws Exception {
    double seconds = seconds(solve(file, threads), RESULTS);
    if (Files.mismatch(EXPECTED, RESULTS) >= 0) {
      throw new IllegalStateException("solve gave other results than expected for " + file);
    }
    return seconds;
  }

  static List<String> solve(Path file, int threads) {
    return List.of(
        "env",
        "JAVA_OPTS=-Xmx64m",
        Bench.LAUNCHER,
        "solve",
        "--threads=" + threads,
        file.toString());
  }

  private static double seconds(List<String> command, Path output) throws Exception {
    Files.deleteIfExists(output);
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectOutput(output.toFile()).redirectError(Redirect.DISCARD);
    long start = System.nanoTime();
    if (builder.start().waitFor() != 0) {
      throw new IllegalStateException(command + " failed");
    }
    return (System.nanoTime() - start) / 1e9;
  }

  private static Path write(Queries queries, long bytes, String name) throws Exception {
    Path file = FOLDER.resolve(name);
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
      for (int id = 0; bytes > 0; id++) {
        byte[] query = queries.query(id);
        out.write(query);
        out.write('\n');
        bytes -= query.length + 1;
      }
    }
    new ProcessBuilder("sync").start().waitFor();
    return file;
  }
}
