package io.treegame.faults;

import io.treegame.Board;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Query number i and its result, worked out without the product. One in fifty is bad. */
final class Workload {
  private record Case(String query, String answer) {}

  private static final List<Case> CASES =
      IntStream.range(0, 1009).mapToObj(Workload::newCase).toList();

  private Workload() {}

  static boolean isBad(int id) {
    return id % 50 == 7;
  }

  static String query(int id) {
    return "{\"id\":"
        + id
        + ","
        + (isBad(id) ? "\"root\":[1,2],\"x\":1}" : CASES.get(id % CASES.size()).query);
  }

  static String answer(int id) {
    return "{\"id\":" + id + "," + CASES.get(id % CASES.size()).answer;
  }

  static int idOf(String json) {
    return Integer.parseInt(json, "{\"id\":".length(), json.indexOf(','), 10);
  }

  private static Case newCase(int seed) {
    Random random = new Random(seed);
    Board board = Board.random(1 + 2 * random.nextInt(8), random);
    int x = 1 + random.nextInt(board.n);
    return new Case("\"root\":" + board.root() + ",\"x\":" + x + "}", board.answer(x));
  }
}
