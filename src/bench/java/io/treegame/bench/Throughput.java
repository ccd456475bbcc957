package io.treegame.bench;

import java.nio.file.Files;
import java.time.Duration;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.kafka.clients.producer.ProducerRecord;

/** How fast each contender works off the same backlog. */
final class Throughput {
  private static final long BACKLOG_BYTES = 5_000_000_000L;
  private static final int MAX_BACKLOG = 30_000_000;
  private static final double WARM_UP_SECONDS = 35;
  private static final double WINDOW_SECONDS = 8;

  private record Reading(double seconds, long queries, double cpuSeconds) {}

  private final Arena arena;
  private final Queries queries;
  private final String input;
  private final int backlog;
  private final Map<Contender, Samples> rates = new EnumMap<>(Contender.class);
  private final Map<Contender, Samples> cpuMicros = new EnumMap<>(Contender.class);

  private Throughput(Arena arena, int nodes) throws Exception {
    this.arena = arena;
    queries = new Queries(nodes);
    backlog = (int) Math.min(MAX_BACKLOG, BACKLOG_BYTES / queries.query(0).length);
    input = arena.newTopic();
    try (var producer = arena.producer(50)) {
      for (int id = 0; id < backlog; id++) {
        var unused = producer.send(new ProducerRecord<>(input, Queries.key(id), queries.query(id)));
      }
    }
    // Or writing the backlog to disk would slow whoever runs first.
    new ProcessBuilder("sync").start().waitFor();
  }

  static void run() throws Exception {
    Map<Integer, Map<Contender, Samples>> chart = new LinkedHashMap<>();
    Bench.header(
        "nodes", "program", "queries/s", "times Kafka Streams", "% of ceiling", "CPU µs a query");
    try (Arena arena = new Arena()) {
      for (int nodes : Bench.nodes("11,99,9999")) {
        Throughput race = new Throughput(arena, nodes);
        for (int round = 0; round < Bench.ROUNDS; round++) {
          for (Contender contender : Contender.values()) {
            race.measure(contender);
          }
        }
        race.print(nodes);
        chart.put(nodes, race.rates);
        arena.delete(race.input);
      }
    }
    Files.writeString(Bench.HOME.getParent().resolveSibling("throughput.svg"), Chart.draw(chart));
  }

  private void measure(Contender contender) throws Exception {
    String output = arena.newTopic();
    Process process = contender.start(arena.address(), input, output);
    Reading last;
    try {
      Reading first = readUntil(process, output, now -> now.queries > 0);
      Reading warm =
          readUntil(
              process,
              output,
              now -> now.seconds - first.seconds > WARM_UP_SECONDS || now.queries > backlog * 0.7);
      last =
          readUntil(
              process,
              output,
              now -> now.seconds - warm.seconds > WINDOW_SECONDS || now.queries > backlog * 0.95);
      double count = (double) (last.queries - warm.queries);
      rates
          .computeIfAbsent(contender, any -> new Samples())
          .add(count / (last.seconds - warm.seconds));
      cpuMicros
          .computeIfAbsent(contender, any -> new Samples())
          .add(1e6 * (last.cpuSeconds - warm.cpuSeconds) / count);
    } finally {
      process.destroyForcibly().waitFor();
    }
    check(contender, output, last.queries);
    arena.delete(output);
  }

  /** Returns a reading from just after a commit, since the count moves in steps. */
  private Reading readUntil(Process process, String group, Predicate<Reading> reached)
      throws Exception {
    while (!reached.test(read(process, group))) {
      Thread.sleep(100);
    }
    Reading before = read(process, group);
    Reading now = before;
    while (now.queries == before.queries && now.queries < backlog) {
      Thread.sleep(5);
      now = read(process, group);
    }
    return now;
  }

  private Reading read(Process process, String group) throws Exception {
    long committed = arena.committed(group);
    Duration cpu =
        process
            .info()
            .totalCpuDuration()
            .orElseThrow(() -> new IllegalStateException("a contender ended; see contenders.log"));
    return new Reading(System.nanoTime() / 1e9, committed, cpu.toNanos() / 1e9);
  }

  /** Every query that counted must have exactly one result, and a right one. */
  private void check(Contender contender, String output, long counted) {
    BitSet seen = new BitSet();
    try (var consumer = arena.consumer(output)) {
      for (long read = 0; read < counted; ) {
        var results = consumer.poll(Duration.ofSeconds(30));
        if (results.nextOffsets().isEmpty()) {
          throw new IllegalStateException(
              contender.label + " lost " + (counted - read) + " results");
        }
        for (var result : results) {
          int id = Queries.id(result.key());
          if (seen.get(id)) {
            throw new IllegalStateException(contender.label + " answered " + id + " twice");
          }
          seen.set(id);
          if (contender != Contender.CEILING) {
            queries.requireAnswer(id, result.value());
          }
          read++;
        }
      }
    }
  }

  private void print(int nodes) {
    rates.forEach(
        (contender, rate) ->
            Bench.row(
                nodes,
                contender.label,
                rate,
                rate.median() / rates.get(Contender.STREAMS).median(),
                Math.round(100 * rate.median() / rates.get(Contender.CEILING).median()),
                cpuMicros.get(contender).median()));
  }
}
