package io.treegame.bench;

import io.treegame.query.Answerer;
import io.treegame.query.Output;
import io.treegame.query.QuerySettings;
import io.treegame.query.Source;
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

/** A query's bytes to a result's bytes, with no broker and no file. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 2, time = 1)
@Fork(jvmArgsAppend = "-XX:+UseSerialGC")
public class CoreStep {
  @Param("11")
  public int nodes;

  private final Answerer answerer = new Answerer(QuerySettings.DEFAULT, Throwable::printStackTrace);
  private final Source source = Source.partition("queries", 0);
  private final Output json = new Output();
  private byte[][] inputs;
  private int next;

  @Setup
  public void generateAndCheck() {
    Queries queries = new Queries(nodes);
    inputs = IntStream.range(0, queries.distinct()).mapToObj(queries::query).toArray(byte[][]::new);
    for (int id = 0; id < inputs.length; id++) {
      queries.requireAnswer(id, treegame());
    }
  }

  @Benchmark
  public byte[] treegame() {
    byte[] query = nextQuery();
    answerer.answer(query, 0, query.length).writeJson(source, 0, json.cutTo(0));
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
      // JMH would run all forks of one before the other, and a shared machine's speed drifts.
      for (int round = 0; round < Bench.ROUNDS; round++) {
        fork("treegame", size, ours, ourBytes);
        fork("textbook", size, theirs, theirBytes);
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

  private static void fork(String method, int size, Samples nanosANode, Samples allocated)
      throws RunnerException {
    var options =
        new OptionsBuilder()
            .include(CoreStep.class.getName() + "." + method)
            .param("nodes", String.valueOf(size))
            .forks(1)
            .addProfiler(GCProfiler.class)
            .shouldFailOnError(true)
            .verbosity(VerboseMode.SILENT);
    RunResult run = new Runner(options.build()).runSingle();
    nanosANode.add(run.getPrimaryResult().getScore() / size);
    allocated.add(run.getSecondaryResults().get("gc.alloc.rate.norm").getScore());
  }

  private byte[] nextQuery() {
    byte[] query = inputs[next];
    next = next + 1 == inputs.length ? 0 : next + 1;
    return query;
  }
}
