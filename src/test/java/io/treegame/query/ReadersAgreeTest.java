package io.treegame.query;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.Board;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class ReadersAgreeTest {
  private static final String[] SPLINTERS =
      ("0~1~9~00~-~.~e~,~,,~:~ ~\t~\n"
              + "~\0~\u007f~\u00ff~[~]~{~}~\"~\\~null~nul~true~\"best\"~12345678~"
              + "4294967297~\"x\":1,~\"X\":1,~\"tree\":[1],~\"y\":null,~\"layout\":\"heap\",")
          .split("~", -1);

  // Shared, so that whatever one query leaves behind would show in the next.
  private static final Answerer FAST = Answers.answerer(QuerySettings.DEFAULT);
  private static final Answerer FULL = Answers.answerer(QuerySettings.DEFAULT);

  /** Reads the query from the middle of an array, between bytes that would change its meaning. */
  static String assertReadersAgree(byte[] query) {
    byte[] padded =
        ("1," + new String(query, ISO_8859_1) + ",1],\"x\":1}".repeat(query.length % 9))
            .getBytes(ISO_8859_1);
    String fast = Answers.json(FAST.answer(padded, 2, 2 + query.length, true));
    assertThat(fast).isEqualTo(Answers.json(FULL.answer(query, 0, query.length, false)));
    return fast;
  }

  @Property(seed = "1", tries = 2000)
  void bothAnswerOrdinaryQueries(@ForAll long seed) {
    Random random = new Random(seed);
    Board board = Board.random(1 + 2 * random.nextInt(random.nextInt(20) == 0 ? 80 : 12), random);
    int x = 1 + random.nextInt(board.n);
    byte[] query = ordinary(board, x, random).getBytes(ISO_8859_1);
    Query scratch = new Query();
    scratch.clear();
    assertThat(new FastReader(scratch).read(query, 0, query.length)).isTrue();
    assertThat(assertReadersAgree(query)).endsWith(board.answer(x));
  }

  @Property(seed = "2", tries = 2000)
  void bothGiveTheSameResultForDamagedQueries(@ForAll long seed) {
    Random random = new Random(seed);
    String query = ordinary(Board.random(1 + 2 * random.nextInt(40), random), 1, random);
    for (int variant = 0; variant < 25; variant++) {
      StringBuilder damaged = new StringBuilder(query);
      for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
        int at = random.nextInt(damaged.length() + 1);
        String splinter = random.nextInt(4) == 0 ? "" : SPLINTERS[random.nextInt(SPLINTERS.length)];
        damaged.replace(at, at + (random.nextInt(20) == 0 ? 999 : random.nextInt(3)), splinter);
      }
      assertReadersAgree(damaged.toString().getBytes(ISO_8859_1));
    }
  }

  @Example
  void bothGiveTheSameResultWithAnyByteAtAnyPlaceOfAList() {
    String root = Board.random(17, new Random(3)).root().replaceFirst(",", ", ");
    byte[] query = ("{\"root\":" + root + ",\"x\":1,\"n\":17}").getBytes(ISO_8859_1);
    for (int at = 0; at < query.length; at++) {
      byte[] damaged = query.clone();
      for (int value = 0; value < 256; value++) {
        damaged[at] = (byte) value;
        assertReadersAgree(damaged);
      }
    }
  }

  @Example
  void bothReadANumberOfAnyLengthAtAnyPlaceOfABlock() {
    for (int spaces = 0; spaces < 80; spaces++) {
      for (int digits = 1; digits <= 12; digits++) {
        String number = "987654321098".substring(0, digits);
        String query = "{\"root\":[1," + " ".repeat(spaces) + number + ",2,null,null],\"x\":1}";
        assertThat(assertReadersAgree(query.getBytes(ISO_8859_1)))
            .contains("root[1] is " + number + ",");
      }
    }
  }

  private static String ordinary(Board board, int x, Random random) {
    List<String> fields = new ArrayList<>(List.of("\"root\":" + board.root(), "\"x\":" + x));
    for (String optional :
        List.of(
            "\"n\":" + board.n,
            random.nextBoolean() ? "\"id\":\"q\"" : "\"id\":123456789012345678901",
            random.nextBoolean() ? "\"y\":\"best\"" : "\"y\":null",
            "\"layout\":\"level\"",
            "\"scores\":false",
            "\"sender\":\"x\"",
            "\"sentAtMillis\":1700000000000")) {
      if (random.nextBoolean()) {
        fields.add(optional);
      }
    }
    Collections.shuffle(fields, random);
    String compact = "{" + String.join(",", fields) + "}";
    return switch (random.nextInt(3)) {
      case 0 -> compact;
      case 1 -> compact.replaceAll("[,:]", "$0 ");
      default -> compact.replaceAll("[,:\\[\\]{}]", " $0\r\n\t");
    };
  }
}
