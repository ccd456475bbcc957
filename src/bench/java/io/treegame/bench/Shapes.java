package io.treegame.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.treegame.bench.Textbook.Query;
import io.treegame.game.Territories;
import io.treegame.game.Tree;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import tools.jackson.databind.json.JsonMapper;

/** Measures the CPU time of {@code solve} for the same games in the shapes that producers send. */
final class Shapes {
  private static final int QUERIES = 2_000_000;
  private static final int MOVES = 10;
  private static final Path FOLDER = Bench.HOME.getParent();
  private static final Path RESULTS = FOLDER.resolve("results.jsonl");

  /** What the shell's {@code times} prints for one kind of CPU time, such as 0m1.25s. */
  private static final Pattern TIME = Pattern.compile("(\\d+)m([\\d.]+)s");

  private static final String CONNECT_SCHEMA =
      """
      {"type":"struct","fields":[{"type":"string","optional":true,"field":"id"},\
      {"type":"array","items":{"type":"int32","optional":true},"optional":false,"field":"root"},\
      {"type":"int32","optional":true,"field":"n"},{"type":"int32","optional":false,"field":"x"}],\
      "optional":false,"name":"query"}\
      """;

  /**
   * One way to send a game.
   *
   * @param before what stands before the query's id
   * @param after gives what stands after the id
   */
  private record Shape(
      String name, String before, Function<Query, String> after, List<String> flags) {
    Shape(String name, String before, Function<Query, String> after) {
      this(name, before, after, List.of());
    }

    Path file() {
      return FOLDER.resolve(name + ".jsonl");
    }
  }

  private static final List<Shape> ALL =
      List.of(
          new Shape("plain", "{", Shapes::plain),
          new Shape(
              "under query.path",
              "{\"op\":\"c\",\"ts_ms\":1700000000123,\"before\":null,\"after\":{",
              query -> plain(query) + "}",
              List.of("--query-path=/after")),
          new Shape(
              "in Connect's envelope",
              "{\"schema\":" + CONNECT_SCHEMA + ",\"payload\":{",
              query -> plain(query) + "}"),
          new Shape(
              "one kept field",
              "{\"customer\":\"acme\",",
              Shapes::plain,
              List.of("--keep=customer")),
          new Shape(
              "tree in a string",
              "{",
              query -> plain(query).replace("[", "\"[").replace("]", "]\"")),
          new Shape(MOVES + " moves", "{", Shapes::inProgress),
          new Shape(
              "open rules, integer labels",
              "{\"rules\":\"open\",",
              query -> labelled(query, node -> Integer.toString(1000 + 7 * node))),
          new Shape(
              "open rules, string labels",
              "{\"rules\":\"open\",",
              query -> labelled(query, node -> "\"node" + node + '"')));

  private Shapes() {}

  static void run() throws Exception {
    Bench.header("nodes", "query", "CPU of solve, s", "times plain");
    for (int nodes : Bench.nodes("99")) {
      Queries queries = new Queries(nodes);
      List<Query> games =
          IntStream.range(0, queries.distinct())
              .mapToObj(id -> JsonMapper.shared().readValue(queries.query(id), Query.class))
              .toList();
      Map<Shape, Samples> times = new LinkedHashMap<>();
      for (Shape shape : ALL) {
        write(shape, games);
        cpuSeconds(shape, RESULTS);
        requireScores(queries);
        times.put(shape, new Samples());
      }
      for (int round = 0; round < Bench.ROUNDS; round++) {
        for (Shape shape : ALL) {
          // The cost of using a disk would be much the same for each, and hide the differences. So
          // the input is first read into the page cache, which may not hold all the files at once.
          Files.copy(shape.file(), OutputStream.nullOutputStream());
          times.get(shape).add(cpuSeconds(shape, Path.of("/dev/null")));
        }
      }
      for (Shape shape : ALL) {
        Samples time = times.get(shape);
        Bench.row(nodes, shape.name, time, time.median() / times.get(ALL.get(0)).median());
        Files.delete(shape.file());
      }
      Files.delete(RESULTS);
    }
  }

  private static String plain(Query query) {
    return labelled(query, Integer::toString);
  }

  private static String labelled(Query query, IntFunction<String> label) {
    String root =
        Arrays.stream(query.root())
            .map(node -> node == null ? "null" : label.apply(node))
            .collect(Collectors.joining(","));
    return "\"root\":[%s],\"n\":%d,\"x\":%s}".formatted(root, query.n(), label.apply(query.x()));
  }

  /** Both sides play their best after red's opening, so the score stays that of the plain query. */
  private static String inProgress(Query query) {
    Territories game = new Territories(Tree.of(query.root()));
    List<Integer> moves = new ArrayList<>();
    for (int node = query.x(); node != Tree.NONE && moves.size() < MOVES; node = game.bestMove()) {
      game.play(node);
      moves.add(node);
    }
    return plain(query).replaceFirst("\"x\":\\d+", "\"moves\":" + moves).replace(" ", "");
  }

  private static void write(Shape shape, List<Query> games) throws Exception {
    List<String> tails = games.stream().map(shape.after).toList();
    try (BufferedWriter out = Files.newBufferedWriter(shape.file())) {
      for (int id = 0; id < QUERIES; id++) {
        out.write(shape.before + "\"id\":\"" + id + "\"," + tails.get(id % tails.size()) + '\n');
      }
    }
    new ProcessBuilder("sync").start().waitFor();
  }

  /** Returns the user and system time of all threads, with the JVM's start and its compilers. */
  private static double cpuSeconds(Shape shape, Path output) throws Exception {
    List<String> command = new ArrayList<>(List.of("sh", "-c", "\"$@\" >\"$0\" && times"));
    command.add(output.toString());
    command.addAll(Commands.solve(shape.file(), 1));
    command.addAll(shape.flags);
    Process shell = new ProcessBuilder(command).redirectError(Bench.LOG.toFile()).start();
    String times = new String(shell.getInputStream().readAllBytes(), UTF_8);
    if (shell.waitFor() != 0) {
      throw new IllegalStateException(command + " failed; see " + Bench.LOG);
    }
    return TIME.matcher(times)
        .results()
        .mapToDouble(
            time -> 60 * Double.parseDouble(time.group(1)) + Double.parseDouble(time.group(2)))
        .sum();
  }

  private static void requireScores(Queries queries) throws IOException {
    try (BufferedReader results = Files.newBufferedReader(RESULTS)) {
      for (int id = 0; id < QUERIES; id++) {
        queries.requireScore(id, String.valueOf(results.readLine()));
      }
    }
  }
}
