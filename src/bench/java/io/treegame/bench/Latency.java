package io.treegame.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.treegame.generate.Pace;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.ProducerRecord;

/**
 * The time from sending a query to reading its result or its reply with read_committed, under a
 * light load. The sender, the program and the reader are all behind the case's link.
 */
final class Latency {
  private static final int RATE = 1_000;

  private static final int WARM_UP = 1 + Bench.WARM_UP_SECONDS * RATE;

  private static final int TOTAL = WARM_UP + Bench.WINDOW_SECONDS * RATE;

  private final Results medians = new Results();
  private final Results tails = new Results();

  private Latency() {}

  static void run() throws Exception {
    List<Case> cases = Case.chosen(Case.LATENCY);
    if (cases.isEmpty()) {
      return;
    }
    Latency race = new Latency();
    try (Arena arena = new Arena(1, Case.roundTrips(cases))) {
      // An unrecorded run on loopback has the broker's JIT compiler compile the code for small
      // transactions.
      measure(arena, Case.LATENCY.get(0), Contender.TREEGAME);
      for (int round = 0; round < Bench.ROUNDS; round++) {
        for (Case one : cases) {
          for (Contender contender : one.programs()) {
            race.add(one, contender, measure(arena, one, contender));
          }
        }
      }
    }
    race.print(cases);
  }

  /** Returns the latencies after the warm-up, in milliseconds and sorted. */
  private static double[] measure(Arena arena, Case one, Contender contender) throws Exception {
    Queries queries = new Queries(one.input().nodes());
    String input = arena.newTopic();
    String output = arena.newTopic();
    String answers = one.usesReplies() ? arena.newTopic() : output;
    AtomicLongArray sentAt = new AtomicLongArray(TOTAL);
    double[] millis = new double[TOTAL];
    BitSet seen = new BitSet();
    Process process =
        contender.start(
            arena.address(one.roundTripMs()), input, output, Format.JSON, one.arguments());
    try (var producer = arena.producer(one.roundTripMs(), 0);
        var consumer =
            arena.consumer(one.roundTripMs(), answers, IntStream.range(0, Arena.PARTITIONS))) {
      IntConsumer send =
          id -> {
            sentAt.set(id, System.nanoTime());
            var query = new ProducerRecord<>(input, Queries.key(id), queries.query(id));
            if (one.usesReplies()) {
              query.headers().add("kafka_replyTopic", answers.getBytes(UTF_8));
              query.headers().add("kafka_correlationId", Queries.key(id));
            }
            var unused = producer.send(query);
          };
      FutureTask<Void> sending =
          new FutureTask<>(
              () -> {
                Pace pace = new Pace(RATE);
                for (int id = 1; id < TOTAL; id++) {
                  pace.awaitNext();
                  send.accept(id);
                }
                return null;
              });
      send.accept(0);
      for (int read = 0; read < TOTAL; ) {
        var results = consumer.poll(Duration.ofSeconds(60));
        if (results.nextOffsets().isEmpty()) {
          throw new IllegalStateException(contender.label + " stopped answering");
        }
        for (var result : results) {
          int id = Queries.id(result.key());
          millis[id] = (System.nanoTime() - sentAt.get(id)) / 1e6;
          queries.requireAnswer(id, result.value());
          if (seen.get(id)) {
            throw new IllegalStateException(contender.label + " answered " + id + " twice");
          }
          seen.set(id);
          // The flow begins with the first answer, so that the program's start takes no warm-up
          // time.
          if (read++ == 0) {
            new Thread(sending).start();
          }
        }
      }
      sending.get();
    } finally {
      process.destroyForcibly().waitFor();
    }
    return Arrays.stream(millis, WARM_UP, TOTAL).sorted().toArray();
  }

  private void add(Case one, Contender contender, double[] millis) {
    double median = millis[millis.length / 2];
    double tail = millis[millis.length * 99 / 100];
    medians.add(one.name(), contender, median);
    tails.add(one.name(), contender, tail);
    String roundTrips =
        one.roundTripMs() == 0
            ? ""
            : " ("
                + inRoundTrips(median, one)
                + " and "
                + inRoundTrips(tail, one)
                + " round trips)";
    System.out.printf(
        "%s, %s: median %s ms, p99 %s ms%s%n",
        one.name(), contender.id(), Samples.rounded(median), Samples.rounded(tail), roundTrips);
  }

  private void print(List<Case> cases) {
    Bench.header(
        "case",
        "program",
        "median, ms",
        "round trips",
        "times textbook peer",
        "p99, ms",
        "round trips",
        "times textbook peer");
    for (Case one : cases) {
      for (Contender contender : one.programs()) {
        List<Object> cells = new ArrayList<>(List.of(one.name(), contender.label));
        for (Results results : List.of(medians, tails)) {
          Samples millis = results.get(one.name(), contender);
          cells.add(millis);
          cells.add(inRoundTrips(millis.median(), one));
          cells.add(results.ratio(millis.median(), one.name(), Contender.TEXTBOOK));
        }
        Bench.row(cells.toArray());
      }
    }
  }

  private static String inRoundTrips(double millis, Case one) {
    return one.roundTripMs() == 0 ? "" : Samples.rounded(millis / one.roundTripMs());
  }
}
