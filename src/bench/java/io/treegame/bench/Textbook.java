package io.treegame.bench;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Queue;
import java.util.function.IntUnaryOperator;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.json.JsonMapper;

/** What a team would write without this project: data binding, node objects and recursion. */
final class Textbook {
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  record Query(String id, Integer[] root, int n, int x) {}

  record Answer(String id, int n, int x, int y, int red, int blue, boolean blueWins) {}

  private static final JsonMapper JSON = new JsonMapper();
  private static final ObjectReader READER = JSON.readerFor(Query.class);
  private static final ObjectWriter WRITER = JSON.writerFor(Answer.class);

  private static final ObjectReader BATCH_READER = JSON.readerFor(Query[].class);
  private static final ObjectWriter BATCH_WRITER = JSON.writerFor(Answer[].class);

  private static final class Node {
    final int value;
    Node left;
    Node right;

    Node(int value) {
      this.value = value;
    }
  }

  private final int x;
  private int y;
  private int blue;

  private Textbook(int x) {
    this.x = x;
  }

  static byte[] answer(byte[] json) {
    return WRITER.writeValueAsBytes(solve(READER.readValue(json)));
  }

  static String answer(String json) {
    return WRITER.writeValueAsString(solve(READER.readValue(json)));
  }

  static byte[] answerBatch(byte[] json) {
    Query[] queries = BATCH_READER.readValue(json);
    return BATCH_WRITER.writeValueAsBytes(
        Arrays.stream(queries).map(Textbook::solve).toArray(Answer[]::new));
  }

  static Query parse(byte[] json) {
    return READER.readValue(json);
  }

  static Answer solve(Query query) {
    Integer[] root = query.root;
    return solve(query.id, root.length, i -> root[i] == null ? 0 : root[i], query.n, query.x);
  }

  /** Takes the tree as so many entries, with 0 for a missing child. */
  static Answer solve(String id, int entries, IntUnaryOperator entryAt, int n, int x) {
    Textbook game = new Textbook(x);
    game.count(build(entries, entryAt), null, n);
    int red = n - game.blue;
    return new Answer(id, n, x, game.y, red, game.blue, game.blue > red);
  }

  private static Node build(int entries, IntUnaryOperator entryAt) {
    Node root = new Node(entryAt.applyAsInt(0));
    Queue<Node> waiting = new ArrayDeque<>();
    waiting.add(root);
    for (int i = 1; i < entries; i += 2) {
      Node parent = waiting.remove();
      int left = entryAt.applyAsInt(i);
      if (left != 0) {
        parent.left = new Node(left);
        waiting.add(parent.left);
      }
      int right = i + 1 < entries ? entryAt.applyAsInt(i + 1) : 0;
      if (right != 0) {
        parent.right = new Node(right);
        waiting.add(parent.right);
      }
    }
    return root;
  }

  private int count(Node node, Node parent, int n) {
    if (node == null) {
      return 0;
    }
    int left = count(node.left, node, n);
    int right = count(node.right, node, n);
    if (node.value == x) {
      consider(node.left, left);
      consider(node.right, right);
      consider(parent, n - left - right - 1);
    }
    return left + right + 1;
  }

  private void consider(Node reply, int score) {
    if (reply != null && (score > blue || (score == blue && reply.value < y))) {
      y = reply.value;
      blue = score;
    }
  }
}
