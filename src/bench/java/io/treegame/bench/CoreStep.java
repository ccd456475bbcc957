package io.treegame.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.treegame.format.Engine;
import io.treegame.format.PlainDecoder;
import io.treegame.format.json.JsonEncoder;
import io.treegame.output.ByteBuilder;
import io.treegame.output.Slice;
import io.treegame.query.MemoryLimit;
import io.treegame.query.Outcome;
import io.treegame.query.QuerySettings;
import io.treegame.query.Source;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** A JMH benchmark of parsing, solving and encoding one query, with no broker and no file. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 2, time = 1)
@Fork(jvmArgsAppend = "-XX:+UseSerialGC")
public class CoreStep {
  /** Ways in which real producers' JSON differs from the plain query. */
  public enum Variant {
    PLAIN("plain", "{\"id\":\""),
    NESTED("nested unknown field", "{\"meta\":{\"user\":\"ann\",\"tags\":[1,2]},\"id\":\""),
    DECIMAL("decimal timestamp", "{\"sentAt\":1700000000.123,\"id\":\""),
    UTF8_ID("non-ASCII id", "{\"id\":\"zo\u00eb-"),
    ESCAPED_ID("non-ASCII id, escaped", "{\"id\":\"zo\\u00eb-");

    private final String label;
    private final String start;

    Variant(String label, String start) {
      this.label = label;
      this.start = start;
    }

    private byte[] of(byte[] plain) {
      return (start + new String(plain, UTF_8).substring(PLAIN.start.length())).getBytes(UTF_8);
    }
  }

  @Param("11")
  public int nodes;

  @Param("PLAIN")
  public Variant variant;

  private final Engine engine =
      new Engine(QuerySettings.DEFAULT, MemoryLimit.NONE, Throwable::printStackTrace);
  private final Source source = Source.partition("queries", 0);
  private final ByteBuilder json = new ByteBuilder();
  private byte[][] inputs;
  private int next;

  @Setup
  public void generateAndCheck() {
    Queries queries = new Queries(nodes);
    inputs = IntStream.range(0, queries.distinct()).mapToObj(queries::query).toArray(byte[][]::new);
    for (int id = 0; id < inputs.length; id++) {
      inputs[id] = variant.of(inputs[id]);
      String answer = new String(treegame(), UTF_8).replace("zo\u00eb-", "");
      queries.requireAnswer(id, answer.getBytes(UTF_8));
    }
  }

  @Benchmark
  public byte[] treegame() {
    Outcome outcome = engine.answer(Slice.of(nextQuery()), PlainDecoder.INSTANCE);
    JsonEncoder.PLAIN.write(outcome, source, 0, json.cutTo(0));
    return json.toArray();
  }

  @Benchmark
  public byte[] textbook() {
    return Textbook.answer(nextQuery());
  }

  static void run() throws RunnerException {
    Bench.header(
        "nodes",
        "treegame, ns a node",
        "textbook, ns a node",
        "times faster",
        "treegame, bytes allocated",
        "textbook, bytes allocated");
    for (int size : Bench.nodes("11,99,9999,999999")) {
      Samples ours = new Samples();
      Samples theirs = new Samples();
      Samples ourBytes = new Samples();
      Samples theirBytes = new Samples();
      // Alternate between the two. JMH would run all forks of one benchmark before the other, and
      // the speed of a shared machine drifts in that time.
      for (int round = 0; round < Bench.ROUNDS; round++) {
        fork("treegame", size, Variant.PLAIN, ours, ourBytes);
        fork("textbook", size, Variant.PLAIN, theirs, theirBytes);
      }
      Bench.row(
          size,
          ours,
          theirs,
          theirs.median() / ours.median(),
          ourBytes.median(),
          theirBytes.median());
    }
  }

  /** Prints the time of each variant, as a multiple of the time of plain JSON. */
  static void runVariants() throws RunnerException {
    Bench.header("nodes", "JSON", "ns a node", "times plain");
    for (int size : Bench.nodes("11,99")) {
      Map<Variant, Samples> times = new EnumMap<>(Variant.class);
      for (int round = 0; round < Bench.ROUNDS; round++) {
        for (Variant variant : Variant.values()) {
          Samples time = times.computeIfAbsent(variant, unused -> new Samples());
          fork("treegame", size, variant, time, new Samples());
        }
      }
      double plain = times.get(Variant.PLAIN).median();
      times.forEach((variant, time) -> Bench.row(size, variant.label, time, time.median() / plain));
    }
  }

  private static void fork(
      String method, int size, Variant variant, Samples nanosPerNode, Samples allocated)
      throws RunnerException {
    var options =
        new OptionsBuilder()
            .include(CoreStep.class.getName() + "." + method)
            .param("nodes", String.valueOf(size))
            .param("variant", variant.name())
            .forks(1)
            .addProfiler(GCProfiler.class)
            .shouldFailOnError(true)
            .verbosity(VerboseMode.SILENT);
    RunResult run = new Runner(options.build()).runSingle();
    nanosPerNode.add(run.getPrimaryResult().getScore() / size);
    allocated.add(run.getSecondaryResults().get("gc.alloc.rate.norm").getScore());
  }

  private byte[] nextQuery() {
    byte[] query = inputs[next];
    next = next + 1 == inputs.length ? 0 : next + 1;
    return query;
  }
}
