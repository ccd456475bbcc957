package io.treegame.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Times the commands that read topics back, beside the job that wrote them. */
final class Auditing {
  private static final int RECORDS = 10_000_000;
  private static final String SMALL_HEAP = "-Xmx128m";

  private final Arena arena;
  private final String input;
  private final Map<String, Samples> seconds = new LinkedHashMap<>();

  private Auditing(Arena arena, String input) {
    this.arena = arena;
    this.input = input;
  }

  static void run() throws Exception {
    try (Arena arena = new Arena(1, List.of(0))) {
      Queries queries = new Queries(11);
      var shape = new Case.Input(11, Format.JSON, 1, 1, 0);
      Auditing bench =
          new Auditing(
              arena, new Backlog(arena, shape, new JsonRecords(queries, 1), RECORDS).topic);
      for (int round = 0; round < Bench.ROUNDS; round++) {
        bench.measure(queries, RECORDS + round);
      }
      Bench.header("run", "seconds");
      bench.seconds.forEach(Bench::row);
    }
  }

  /** Takes the number of records in the input, and adds one. */
  private void measure(Queries queries, int records) throws Exception {
    String output = arena.newTopic();
    String[] job = {"stream", "--until-end", "--create-topics", "--http-port=0"};
    time("The job answers them", "-Xmx256m", output, "", job);
    time("audit", SMALL_HEAP, output, "\"answered\":" + records + ",", "audit");

    String since = "--since=" + Instant.now();
    try (var producer = arena.producer(0, 0)) {
      producer
          .send(new ProducerRecord<>(input, Queries.key(records), queries.query(records)))
          .get();
    }
    arena.deleteGroup(output);
    time("The job finds its place without offsets", "-Xmx256m", output, "", job);
    String id = String.valueOf(records);
    time("find", SMALL_HEAP, output, "\"answered\"", "find", id);
    time("find --since", SMALL_HEAP, output, "\"answered\"", "find", id, since);
    time(
        "audit after that start",
        SMALL_HEAP,
        output,
        "\"answered\":" + (records + 1) + ",",
        "audit");
    arena.delete(output);
  }

  /** The output topic's name also serves as the group. */
  private void time(String name, String heap, String output, String expected, String... arguments)
      throws Exception {
    List<String> command = new ArrayList<>(List.of(Bench.LAUNCHER));
    command.addAll(List.of(arguments));
    command.addAll(List.of("--bootstrap-server", arena.address(0), "--group", output));
    command.addAll(List.of("--input-topic", input, "--output-topic", output));
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .redirectError(ProcessBuilder.Redirect.appendTo(Bench.LOG.toFile()));
    builder.environment().put("JAVA_OPTS", heap + " " + System.getProperty("bench.jvm", ""));
    long began = System.nanoTime();
    Process process = builder.start();
    String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.waitFor() != 0 || !printed.contains(expected)) {
      throw new IllegalStateException(name + " printed " + printed + "; see " + Bench.LOG);
    }
    seconds.computeIfAbsent(name, any -> new Samples()).add((System.nanoTime() - began) / 1e9);
  }
}
