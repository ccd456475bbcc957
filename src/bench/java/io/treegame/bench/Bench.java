package io.treegame.bench;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** Runs the benchmarks named in its argument, and prints their tables as Markdown. */
public final class Bench {
  static final Path HOME = Path.of(System.getProperty("treegame.home"));
  static final Path LOG = HOME.resolveSibling("contenders.log");
  static final String LAUNCHER = HOME.resolve("bin/treegame").toString();

  /** The folder of another build to run beside this one, or "". */
  static final String BASELINE = System.getProperty("bench.baseline", "");

  static final String JAVA = Path.of(System.getProperty("java.home"), "bin", "java").toString();
  static final int ROUNDS = Integer.getInteger("bench.rounds", 3);

  static final int WARM_UP_SECONDS = Integer.getInteger("bench.warmup", 10);
  static final int WINDOW_SECONDS = Integer.getInteger("bench.window", 4);

  private Bench() {}

  public static void main(String[] args) throws Exception {
    // An interrupted run must not leave a program behind, which would disturb the next run.
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> ProcessHandle.current().children().forEach(ProcessHandle::destroyForcibly)));
    System.out.printf(
        "JDK %s, Kafka %s, %d cores%n",
        Runtime.version(),
        System.getProperty("bench.kafka"),
        Runtime.getRuntime().availableProcessors());
    for (String name : args[0].split(",", 0)) {
      switch (name) {
        case "stream" -> Throughput.run();
        case "latency" -> Latency.run();
        case "audit" -> Auditing.run();
        case "core" -> CoreStep.run();
        case "variants" -> CoreStep.runVariants();
        case "file" -> Commands.solveFiles();
        case "files" -> DataFiles.run();
        case "formats" -> Commands.solveFormats();
        case "shapes" -> Shapes.run();
        case "serve" -> Serving.run();
        case "start" -> Commands.solveOneQuery();
        default -> throw new IllegalArgumentException("no benchmark " + name);
      }
    }
  }

  /**
   * Returns the tree sizes to measure: those in -Dbench.nodes if it is set, or else the given ones.
   */
  static int[] nodes(String sizes) {
    String chosen = System.getProperty("bench.nodes", "");
    return Arrays.stream((chosen.isEmpty() ? sizes : chosen).split(",", 0))
        .mapToInt(Integer::parseInt)
        .toArray();
  }

  /**
   * Returns the command that starts a program with the same garbage collector as treegame's
   * launcher.
   */
  static List<String> java(Class<?> main, String... arguments) {
    List<String> command = new ArrayList<>(List.of(JAVA, "-XX:+UseSerialGC"));
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    command.addAll(List.of(arguments));
    return command;
  }

  /** Returns the items of a system property, or none if it is not set. */
  static List<String> list(String property, String separator) {
    String value = System.getProperty(property, "").strip();
    return value.isEmpty() ? List.of() : List.of(value.split(separator, 0));
  }

  static void header(String... columns) {
    System.out.println();
    row((Object[]) columns);
    System.out.println("|---".repeat(columns.length) + "|");
  }

  static void row(Object... cells) {
    System.out.println(
        Arrays.stream(cells)
            .map(cell -> cell instanceof Double number ? Samples.rounded(number) : cell.toString())
            .collect(Collectors.joining(" | ", "| ", " |")));
  }
}
