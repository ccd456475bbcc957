package io.treegame.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.treegame.demo.Generator;
import io.treegame.demo.Shape;
import java.util.Arrays;

/** Seeded queries over thousands of random trees, and the textbook's answers to them. */
final class Queries {
  private final byte[][] queryTails;
  private final byte[][] answerTails;

  Queries(int nodes) {
    // Where a few trees outrun any branch predictor, more would only cost memory.
    int trees = Math.min(4096, 20_000_000 / nodes);
    Generator generator = new Generator(nodes, Shape.RANDOM, 1);
    queryTails = new byte[trees][];
    answerTails = new byte[trees][];
    for (int i = 0; i < trees; i++) {
      byte[] query = generator.next();
      int idEnd = ("{\"id\":\"" + generator.id()).length();
      byte[] answer = Textbook.answer(query);
      queryTails[i] = Arrays.copyOfRange(query, idEnd, query.length);
      answerTails[i] = Arrays.copyOfRange(answer, idEnd, answer.length);
    }
  }

  int distinct() {
    return queryTails.length;
  }

  static byte[] key(int id) {
    return Integer.toString(id).getBytes(UTF_8);
  }

  static int id(byte[] key) {
    return Integer.parseInt(new String(key, UTF_8));
  }

  byte[] query(int id) {
    return withId(id, queryTails);
  }

  void requireAnswer(int id, byte[] answer) {
    if (!Arrays.equals(answer, withId(id, answerTails))) {
      throw new IllegalStateException("wrong answer to " + id + ": " + new String(answer, UTF_8));
    }
  }

  private static byte[] withId(int id, byte[][] tails) {
    byte[] head = ("{\"id\":\"" + id).getBytes(UTF_8);
    byte[] tail = tails[id % tails.length];
    byte[] whole = Arrays.copyOf(head, head.length + tail.length);
    System.arraycopy(tail, 0, whole, head.length, tail.length);
    return whole;
  }
}
