package io.treegame.bench;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Measures how fast each program consumes the same backlog. */
final class Throughput {
  private static final double STALL_SECONDS = 60;

  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record Reading(double seconds, long[] offsets, double cpuSeconds) {
    long records() {
      return Arrays.stream(offsets).sum();
    }
  }

  private final Results rates = new Results();
  private final Results cpuMicros = new Results();

  private Throughput() {}

  static void run() throws Exception {
    List<Case> cases = Case.chosen(Case.THROUGHPUT);
    Throughput race = new Throughput();
    for (List<Case> onCluster : groups(cases, one -> one.input().brokers())) {
      try (Arena arena =
          new Arena(onCluster.get(0).input().brokers(), Case.roundTrips(onCluster))) {
        for (List<Case> onBacklog : groups(onCluster, Case::input)) {
          race.loadAndMeasure(arena, onBacklog);
        }
      }
    }
    race.print(cases);
    Chart.write(cases, race.rates, Bench.HOME.getParent().resolveSibling("throughput.svg"));
  }

  private static Collection<List<Case>> groups(List<Case> cases, Function<Case, Object> key) {
    return cases.stream()
        .collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()))
        .values();
  }

  private void loadAndMeasure(Arena arena, List<Case> cases) throws Exception {
    Case.Input input = cases.get(0).input();
    try (Records values = input.format().recordsOf(new Queries(input.nodes()), input.perRecord())) {
      Backlog backlog = new Backlog(arena, input, values);
      for (int round = 0; round < Bench.ROUNDS; round++) {
        for (Case one : cases) {
          List<String> arguments = new ArrayList<>(one.arguments());
          arguments.addAll(values.arguments());
          for (Contender contender : one.programs()) {
            measure(arena, backlog, one, contender, arguments);
          }
        }
      }
      arena.delete(backlog.topic);
    }
  }

  private void measure(
      Arena arena, Backlog backlog, Case one, Contender contender, List<String> arguments)
      throws Exception {
    String output = arena.newTopic();
    Process process =
        contender.start(
            arena.address(one.roundTripMs()),
            backlog.topic,
            output,
            one.input().format(),
            arguments);
    Run run = new Run(arena, process, output, backlog.records());
    Reading first;
    Reading warm;
    Reading last;
    try {
      first = run.awaitCommit(run.read(), 100);
      warm = run.commitAfter(first, Bench.WARM_UP_SECONDS, 0.7);
      last = run.commitAfter(warm, Bench.WINDOW_SECONDS, 0.95);
    } finally {
      process.destroyForcibly().waitFor();
    }
    double count = (double) (last.records() - warm.records()) * one.input().perRecord();
    if (count == 0) {
      throw new IllegalStateException(contender.label + " used up the backlog in its warm-up");
    }
    double rate = count / (last.seconds - warm.seconds);
    double cpu = 1e6 * (last.cpuSeconds - warm.cpuSeconds) / count;
    System.out.printf(
        Locale.ROOT,
        "%s, %s: %s queries/s, %s CPU µs a query (warm-up %.1f s, window %.1f s, %d%% of the"
            + " backlog)%n",
        one.name(),
        contender.id(),
        Samples.rounded(rate),
        Samples.rounded(cpu),
        warm.seconds - first.seconds,
        last.seconds - warm.seconds,
        100 * last.records() / backlog.records());
    backlog.check(contender, output, last.offsets);
    arena.delete(output);
    rates.add(one.name(), contender, rate);
    cpuMicros.add(one.name(), contender, cpu);
  }

  /** A program at work. Its progress shows only in its committed offsets. */
  private record Run(Arena arena, Process process, String group, int backlog) {
    /**
     * Lets the time pass, or less if the program gets through this share of the backlog. Returns a
     * reading taken just after the next commit, so that a window holds only whole transactions.
     */
    Reading commitAfter(Reading start, int seconds, double share) throws Exception {
      Reading now = read();
      while (now.seconds - start.seconds < seconds && now.records() < backlog * share) {
        Thread.sleep(100);
        now = read();
      }
      return awaitCommit(now, 5);
    }

    Reading awaitCommit(Reading before, int pollMs) throws Exception {
      Reading now = before;
      while (now.records() == before.records() && now.records() < backlog) {
        if (now.seconds - before.seconds > STALL_SECONDS) {
          throw new IllegalStateException("a program does not commit; see " + Bench.LOG);
        }
        Thread.sleep(pollMs);
        now = read();
      }
      return now;
    }

    Reading read() throws Exception {
      long[] offsets = arena.committed(group);
      double seconds = System.nanoTime() / 1e9;
      Duration cpu =
          process
              .info()
              .totalCpuDuration()
              .orElseThrow(() -> new IllegalStateException("a program ended; see " + Bench.LOG));
      return new Reading(seconds, offsets, cpu.toNanos() / 1e9);
    }
  }

  private void print(List<Case> cases) {
    Bench.header(
        "case",
        "program",
        "queries/s",
        "times textbook peer",
        "times marker.check=off",
        "times treegame on single JSON queries",
        "CPU µs a query");
    for (Case one : cases) {
      // The plain case of each tree size is named after that size.
      String plain = String.valueOf(one.input().nodes());
      for (Contender contender : one.programs()) {
        Samples rate = rates.get(one.name(), contender);
        Bench.row(
            one.name(),
            contender.label,
            rate,
            rates.ratio(rate.median(), one.name(), Contender.TEXTBOOK),
            rates.ratio(rate.median(), one.name(), Contender.UNCHECKED),
            rates.ratio(rate.median(), plain, Contender.TREEGAME),
            cpuMicros.get(one.name(), contender).median());
      }
    }
  }
}
