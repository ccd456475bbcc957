package io.treegame.bench;

import java.util.List;
import java.util.stream.Stream;

/**
 * One set of conditions, and the programs that are measured under it.
 *
 * @param name what -Dbench.cases and the tables call it
 * @param roundTripMs the round trip to the brokers, or 0 for plain loopback
 * @param arguments treegame's arguments, beyond its defaults
 */
record Case(
    String name, Input input, int roundTripMs, List<Contender> programs, List<String> arguments) {
  /**
   * What the input topic holds. Cases with the same input share one backlog.
   *
   * @param expectedRate a generous guess at the highest number of queries a second
   */
  record Input(int nodes, Format format, int perRecord, int brokers, int expectedRate) {}

  private static final Input SMALL = new Input(11, Format.JSON, 1, 1, 1_100_000);
  private static final Input MEDIUM = new Input(99, Format.JSON, 1, 1, 500_000);
  private static final Input LARGE = new Input(9_999, Format.JSON, 1, 1, 7_000);
  private static final Input BATCHES = new Input(11, Format.JSON, 100, 1, 3_000_000);
  private static final Input PROTOBUF_BATCHES = new Input(11, Format.PROTOBUF, 100, 1, 4_000_000);
  private static final Input SMALL_PROTOBUF = new Input(11, Format.PROTOBUF, 1, 1, 1_100_000);
  private static final Input PROTOBUF = new Input(99, Format.PROTOBUF, 1, 1, 700_000);
  private static final Input AVRO = new Input(99, Format.AVRO, 1, 1, 600_000);
  private static final Input REPLICATED = new Input(99, Format.JSON, 1, 3, 300_000);

  private static final List<Contender> ONE_PEER = List.of(Contender.TREEGAME, Contender.TEXTBOOK);
  private static final List<Contender> ALONE = List.of(Contender.TREEGAME);
  private static final List<Contender> WITH_UNCHECKED =
      List.of(Contender.TREEGAME, Contender.UNCHECKED, Contender.TEXTBOOK);

  private static final List<Contender> WITH_CEILING =
      List.of(Contender.TREEGAME, Contender.UNCHECKED, Contender.TEXTBOOK, Contender.CEILING);

  private static final String REPLIES = "--set=reply.topics=*";

  static final List<Case> THROUGHPUT =
      List.of(
          of("batches", BATCHES, 0, ALONE),
          of("11", SMALL, 0, WITH_CEILING),
          of("protobuf-batches", PROTOBUF_BATCHES, 0, ALONE),
          of("99", MEDIUM, 0, ONE_PEER),
          of("9999", LARGE, 0, ONE_PEER),
          of("protobuf-99", PROTOBUF, 0, ONE_PEER),
          of("avro-99", AVRO, 0, ONE_PEER),
          of("protobuf-11", SMALL_PROTOBUF, 0, ONE_PEER),
          of("99-2ms", MEDIUM, 2, WITH_UNCHECKED),
          of("99-20ms", MEDIUM, 20, WITH_UNCHECKED),
          of("99-50ms", MEDIUM, 50, WITH_UNCHECKED),
          of("at-least-once", MEDIUM, 0, ALONE, "--set=guarantee=at-least-once"),
          of("two-workers", MEDIUM, 0, ALONE, "--workers=2"),
          of("three-brokers", REPLICATED, 0, ALONE));

  static final List<Case> LATENCY =
      List.of(
          of("latency", SMALL, 0, ONE_PEER),
          of("latency-20ms", SMALL, 20, ONE_PEER),
          of("latency-50ms", SMALL, 50, ONE_PEER),
          of("reply", SMALL, 0, ALONE, REPLIES),
          of("reply-20ms", SMALL, 20, ALONE, REPLIES),
          of("reply-50ms", SMALL, 50, ALONE, REPLIES));

  /** These fit into half an hour. */
  private static final List<String> BY_DEFAULT =
      List.of(
          "11",
          "99",
          "9999",
          "batches",
          "protobuf-batches",
          "protobuf-99",
          "avro-99",
          "latency",
          "latency-20ms");

  private static Case of(
      String name, Input input, int roundTripMs, List<Contender> programs, String... arguments) {
    return new Case(name, input, roundTripMs, programs, List.of(arguments));
  }

  /** Returns those that -Dbench.cases names, with the programs of -Dbench.programs if it is set. */
  static List<Case> chosen(List<Case> cases) {
    List<String> names =
        choice(
            "bench.cases",
            Stream.concat(THROUGHPUT.stream(), LATENCY.stream()).map(Case::name).toList());
    List<String> ids =
        choice("bench.programs", Stream.of(Contender.values()).map(Contender::id).toList());
    return cases.stream()
        .filter(one -> (names.isEmpty() ? BY_DEFAULT : names).contains(one.name))
        .map(one -> one.with(ids))
        .toList();
  }

  static List<Integer> roundTrips(List<Case> cases) {
    return cases.stream().map(Case::roundTripMs).toList();
  }

  /** Returns whether every query asks for a reply, which is then read in place of its result. */
  boolean usesReplies() {
    return arguments.contains(REPLIES);
  }

  private Case with(List<String> ids) {
    var named = Stream.of(Contender.values()).filter(program -> ids.contains(program.id()));
    var kept =
        Stream.concat(
                ids.isEmpty() ? programs.stream() : named,
                Bench.BASELINE.isEmpty() ? Stream.empty() : Stream.of(Contender.BASELINE))
            .distinct()
            .toList();
    return new Case(name, input, roundTripMs, kept, arguments);
  }

  private static List<String> choice(String property, List<String> known) {
    List<String> chosen = Bench.list(property, ",");
    if (!known.containsAll(chosen)) {
      throw new IllegalArgumentException(property + " is " + chosen + ", but takes " + known);
    }
    return chosen;
  }
}
