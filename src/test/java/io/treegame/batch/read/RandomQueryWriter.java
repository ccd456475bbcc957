package io.treegame.batch.read;

import io.treegame.Board;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;

/** Writes one random query in randomly chosen input formats. */
final class RandomQueryWriter {
  private final Random random;
  private final Board board;
  private final int x;
  private final Integer y;

  RandomQueryWriter(Random random) {
    this.random = random;
    board = Board.random(1 + 2 * random.nextInt(6), random);
    x = 1 + random.nextInt(board.n);
    y = board.n > 1 && random.nextInt(3) == 0 ? 1 + x % board.n : null;
  }

  String clean() {
    return "{\"root\":" + board.root() + ",\"x\":" + x + ",\"y\":" + y + "}";
  }

  String json() {
    List<String> fields = new ArrayList<>(List.of(pick("\"x\":", "\"X\": ") + number(x)));
    String key = pick("\"root\":", "\"Root\" : ", "\"tree\":");
    switch (random.nextInt(4)) {
      case 0 -> fields.add(key + "\"" + tree() + "\"");
      case 1 -> fields.add(key + nested(board.levelOrder[0]));
      case 2 -> fields.add(key + heap() + ",\"layout\":\"heap\"");
      default ->
          fields.add(
              key
                  + list(board.levelOrder, pick("null", "NaN", "\"null\""))
                      .replaceAll("\\d+", pick("$0", "$0.0", "\"$0\"")));
    }
    fields.add("\"y\":" + (y == null ? pick("null", "\"best\"") : number(y)));
    fields.add(pick("\"n\":" + number(board.n), "\"note\":\"Output: }{\""));
    Collections.shuffle(fields, random);
    String json =
        random.nextBoolean()
            ? "{" + String.join(",", fields) + "}"
            : "{\n  " + String.join(",\n  ", fields) + "\n}";
    return random.nextInt(6) == 0 ? "{\"schema\":{},\"payload\":" + json + "}" : json;
  }

  String text() {
    if (y == null && random.nextBoolean()) {
      return String.join(
          pick(" ", ", ", "\n", "\\n", "\u00a0", "，", "\t"), tree(), "" + board.n, "" + x);
    }
    boolean ownLines = random.nextBoolean();
    String sign = ownLines ? pick(" =\n", " = ") : pick(" = ", "=", "：");
    List<String> fields = new ArrayList<>(List.of("root" + sign + tree(), "x" + sign + x));
    if (y != null || random.nextBoolean()) {
      fields.add(y == null ? "n" + sign + board.n : "y" + sign + y);
    }
    Collections.shuffle(fields, random);
    // End with a blank line, or an optional field between two multi-line queries could belong to
    // either.
    return ownLines ? String.join("\n", fields) + "\n" : String.join(pick(", ", " ", "，"), fields);
  }

  String pasted() {
    String query = random.nextInt(4) == 0 ? json() : text();
    String label = pick("Input: ", "Input\n", "输入：", "**Input:** ", "INPUT ", "Input:\n\n");
    String page =
        pick("", "Example 1:\n\n", "示例 2：\n")
            + label
            + query
            + "\n"
            + pick("", "Output: true", "Output\nfalse\nExpected\ntrue", "输出：true\n解释：略");
    return page.replaceAll("(?m)^", pick("", "", " * ", "// ", "# ", "> ", "    ")) + "\n";
  }

  /** The columns are y, a note, root and x. */
  String row(String separator) {
    String root = separator.equals(",") || random.nextBoolean() ? "\"" + tree() + "\"" : tree();
    return String.join(
        separator,
        y == null ? "" : "" + y,
        pick("", "\"a\n\"\"b\"\";,\""),
        root,
        x + pick("", ".0", " "));
  }

  private String tree() {
    String tree = list(board.levelOrder, pick("null", "None", "nil", "N", "#", "NULL"));
    return random.nextInt(4) == 0 ? tree.replace('[', '{').replace(']', '}') : tree;
  }

  private String list(Integer[] entries, String missing) {
    return Arrays.stream(entries)
        .map(entry -> entry == null ? missing : entry.toString())
        .collect(Collectors.joining(pick(",", ", "), "[", "]"));
  }

  private String nested(int node) {
    return node == 0
        ? "null"
        : "{\"left\":%s,\"%s\":%d,\"right\":%s}"
            .formatted(
                nested(board.child(node, 0)),
                pick("val", "value"),
                node,
                nested(board.child(node, 1)));
  }

  private String heap() {
    Integer[] heap = new Integer[1 << board.n];
    heap[0] = board.levelOrder[0];
    int length = 1;
    for (int i = 1; i < heap.length; i++) {
      int child = heap[(i - 1) / 2] == null ? 0 : board.child(heap[(i - 1) / 2], 1 - i % 2);
      heap[i] = child == 0 ? null : child;
      length = child == 0 ? length : i + 1;
    }
    return list(Arrays.copyOf(heap, length), "null");
  }

  private String number(int number) {
    return pick("" + number, number + ".0", "\"" + number + "\"");
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
