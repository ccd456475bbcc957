package io.treegame.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.treegame.generate.QueryGenerator;
import io.treegame.generate.TreeShape;
import io.treegame.output.ByteBuilder;
import java.util.Arrays;

/** Seeded queries over many random trees, with the expected answers from {@link Textbook}. */
final class Queries {
  private static final byte[] HEAD = "{\"id\":\"".getBytes(UTF_8);

  private final byte[][] queryTails;
  private final byte[][] answerTails;
  private final Textbook.Answer[] answers;

  Queries(int nodes) {
    // Many different trees keep the branch predictor from learning the input. A few large trees are
    // enough for that, so their number is capped to save memory.
    int trees = Math.min(4096, 20_000_000 / nodes);
    QueryGenerator generator = new QueryGenerator(nodes, TreeShape.RANDOM, 1);
    queryTails = new byte[trees][];
    answerTails = new byte[trees][];
    answers = new Textbook.Answer[trees];
    for (int i = 0; i < trees; i++) {
      byte[] query = generator.next();
      int idEnd = HEAD.length + generator.id().length();
      byte[] answer = Textbook.answer(query);
      answers[i] = Textbook.solve(Textbook.parse(query));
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

  /** Returns a JSON array of queries. No two batches share an id. */
  byte[] batch(int number, int size) {
    return batchOf(number, size, queryTails);
  }

  void requireAnswer(int id, byte[] answer) {
    require(withId(id, answerTails), answer);
  }

  void requireAnswer(int id, Textbook.Answer answer) {
    Textbook.Answer like = answers[id % answers.length];
    var expected =
        new Textbook.Answer(
            "" + id, like.n(), like.x(), like.y(), like.red(), like.blue(), like.blueWins());
    if (!answer.equals(expected)) {
      throw new IllegalStateException("expected " + expected + ", but got " + answer);
    }
  }

  /** Requires the id and the score alone, for a game that was sent with other labels or moves. */
  void requireScore(int id, String answer) {
    String expected = new String(withId(id, answerTails), UTF_8);
    String score = expected.substring(expected.indexOf("\"red\":"), expected.length() - 1);
    if (!answer.startsWith(expected.substring(0, expected.indexOf(',')))
        || !answer.contains(score)) {
      throw new IllegalStateException("expected the score of " + expected + ", but got " + answer);
    }
  }

  void requireBatchAnswer(int number, int size, byte[] answer) {
    require(batchOf(number, size, answerTails), answer);
  }

  private static void require(byte[] expected, byte[] answer) {
    if (!Arrays.equals(answer, expected)) {
      throw new IllegalStateException(
          "expected " + new String(expected, UTF_8) + ", but got " + new String(answer, UTF_8));
    }
  }

  private static byte[] batchOf(int number, int size, byte[][] tails) {
    ByteBuilder out = new ByteBuilder();
    for (int i = 0; i < size; i++) {
      out.add(i == 0 ? '[' : ',').add(withId(number * size + i, tails));
    }
    return out.add(']').toArray();
  }

  private static byte[] withId(int id, byte[][] tails) {
    byte[] text = key(id);
    byte[] tail = tails[id % tails.length];
    byte[] whole = Arrays.copyOf(HEAD, HEAD.length + text.length + tail.length);
    System.arraycopy(text, 0, whole, HEAD.length, text.length);
    System.arraycopy(tail, 0, whole, HEAD.length + text.length, tail.length);
    return whole;
  }
}
