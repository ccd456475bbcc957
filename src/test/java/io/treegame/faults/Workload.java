package io.treegame.faults;

import static java.util.stream.Collectors.joining;

import io.treegame.Board;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Record number i and its result, worked out without the product. One in fifty is a bad query. One
 * in twenty is a batch of one to five queries, and about a third of the batches hold bad ones.
 */
final class Workload {
  /** A query and its answer, which is null if the query is bad. The id is JSON. */
  record Item(String id, String query, String answer) {
    boolean isBad() {
      return answer == null;
    }
  }

  private record Case(String query, String answer) {}

  private static final Pattern FIRST_ID = Pattern.compile("\\[?\\{\"id\":\"?(\\d+)");
  private static final List<Case> CASES =
      IntStream.range(0, 1009).mapToObj(Workload::newCase).toList();

  private Workload() {}

  static boolean isBatch(int id) {
    return id % 20 == 11;
  }

  /** Returns whether the record is a bad query, or a batch that holds one. */
  static boolean isBad(int id) {
    return isBatch(id) ? items(id).stream().anyMatch(Item::isBad) : id % 50 == 7;
  }

  /** Returns the record's value. */
  static String query(int id) {
    return isBatch(id) ? array(items(id)) : single(id).query;
  }

  /** Returns the result of a record that is one good query. */
  static String answer(int id) {
    return single(id).answer;
  }

  static String deadLetter(int id) {
    return isBatch(id) ? array(items(id).stream().filter(Item::isBad).toList()) : query(id);
  }

  /** Returns the queries of a batch. Their ids are "RECORD.INDEX". */
  static List<Item> items(int id) {
    int batch = id / 20;
    return IntStream.range(0, 1 + batch % 5)
        .mapToObj(
            i -> item("\"" + id + "." + i + "\"", id + i, batch % 3 == 1 && (batch + i) % 2 == 0))
        .toList();
  }

  /** Returns the number of the record that a result or a dead letter belongs to. */
  static int idOf(String json) {
    Matcher id = FIRST_ID.matcher(json);
    if (!id.lookingAt()) {
      throw new AssertionError("belongs to no record: " + json);
    }
    return Integer.parseInt(id.group(1));
  }

  private static Item single(int id) {
    return item(String.valueOf(id), id, isBad(id));
  }

  private static Item item(String id, int caseNumber, boolean bad) {
    String start = "{\"id\":" + id + ",";
    Case good = CASES.get(caseNumber % CASES.size());
    return bad
        ? new Item(id, start + "\"root\":[1,2],\"x\":1}", null)
        : new Item(id, start + good.query, start + good.answer);
  }

  private static String array(List<Item> items) {
    return items.stream().map(Item::query).collect(joining(",", "[", "]"));
  }

  private static Case newCase(int seed) {
    Random random = new Random(seed);
    Board board = Board.random(1 + 2 * random.nextInt(8), random);
    int x = 1 + random.nextInt(board.n);
    return new Case("\"root\":" + board.root() + ",\"x\":" + x + "}", board.answer(x));
  }
}
