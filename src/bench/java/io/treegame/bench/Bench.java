package io.treegame.bench;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** Runs the benchmarks named in its argument, and prints their tables as Markdown. */
public final class Bench {
  static final Path HOME = Path.of(System.getProperty("treegame.home"));
  static final String LAUNCHER = HOME.resolve("bin/treegame").toString();
  static final String JAVA = Path.of(System.getProperty("java.home"), "bin", "java").toString();
  static final int ROUNDS = Integer.getInteger("bench.rounds", 3);

  private Bench() {}

  public static void main(String[] args) throws Exception {
    for (String name : args[0].split(",", 0)) {
      switch (name) {
        case "stream" -> Throughput.run();
        case "latency" -> Latency.run();
        case "core" -> CoreStep.run();
        case "file" -> Commands.solveFiles();
        case "start" -> Commands.solveOneQuery();
        default -> throw new IllegalArgumentException("no benchmark " + name);
      }
    }
  }

  /** Returns the tree sizes to measure: these, unless -Dbench.nodes names others. */
  static int[] nodes(String sizes) {
    String chosen = System.getProperty("bench.nodes", "");
    return Arrays.stream((chosen.isEmpty() ? sizes : chosen).split(",", 0))
        .mapToInt(Integer::parseInt)
        .toArray();
  }

  /** Returns the command for a contender, with the collector that treegame's launcher picks. */
  static List<String> java(Class<?> main, String... arguments) {
    List<String> command = new ArrayList<>(List.of(JAVA, "-XX:+UseSerialGC"));
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    command.addAll(List.of(arguments));
    return command;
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
