package io.treegame.bench;

import io.treegame.demo.Pace;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicLongArray;
import org.apache.kafka.clients.producer.ProducerRecord;

/** The time from sending a query to reading its result with read_committed, under a light load. */
final class Latency {
  private static final int RATE = 1_000;
  private static final int WARM_UP = 25 * RATE;
  private static final int TOTAL = WARM_UP + 8 * RATE;

  private Latency() {}

  static void run() throws Exception {
    List<Contender> contenders = List.of(Contender.TREEGAME, Contender.STREAMS);
    List<Samples> medians = List.of(new Samples(), new Samples());
    List<Samples> tails = List.of(new Samples(), new Samples());
    try (Arena arena = new Arena()) {
      // The broker's own code for small transactions takes this long to be compiled.
      measure(arena, Contender.TREEGAME);
      measure(arena, Contender.TREEGAME);
      for (int round = 0; round < Bench.ROUNDS; round++) {
        for (int i = 0; i < contenders.size(); i++) {
          double[] millis = measure(arena, contenders.get(i));
          medians.get(i).add(millis[millis.length / 2]);
          tails.get(i).add(millis[millis.length * 99 / 100]);
        }
      }
    }
    Bench.header("latency, ms", "treegame", "Kafka Streams", "ratio");
    Bench.row(
        "median",
        medians.get(0),
        medians.get(1),
        medians.get(0).median() / medians.get(1).median());
    Bench.row("p99", tails.get(0), tails.get(1), tails.get(0).median() / tails.get(1).median());
  }

  private static double[] measure(Arena arena, Contender contender) throws Exception {
    Queries queries = new Queries(11);
    String input = arena.newTopic();
    String output = arena.newTopic();
    AtomicLongArray sentAt = new AtomicLongArray(TOTAL);
    double[] millis = new double[TOTAL];
    Process process = contender.start(arena.address(), input, output);
    try (var producer = arena.producer(0);
        var consumer = arena.consumer(output)) {
      FutureTask<Void> sending =
          new FutureTask<>(
              () -> {
                Pace pace = new Pace(RATE);
                for (int id = 0; id < TOTAL; id++) {
                  pace.awaitNext();
                  sentAt.set(id, System.nanoTime());
                  var unused =
                      producer.send(
                          new ProducerRecord<>(input, Queries.key(id), queries.query(id)));
                }
                return null;
              });
      new Thread(sending).start();
      for (int read = 0; read < TOTAL; ) {
        var results = consumer.poll(Duration.ofSeconds(60));
        if (results.nextOffsets().isEmpty()) {
          throw new IllegalStateException(contender.label + " stopped answering");
        }
        for (var result : results) {
          int id = Queries.id(result.key());
          millis[id] = (System.nanoTime() - sentAt.get(id)) / 1e6;
          queries.requireAnswer(id, result.value());
          read++;
        }
      }
      sending.get();
    } finally {
      process.destroyForcibly().waitFor();
    }
    return Arrays.stream(millis, WARM_UP, TOTAL).sorted().toArray();
  }
}
