package io.treegame.query;

import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.Board;
import io.treegame.game.IllegalTreeException;
import io.treegame.game.Tree;
import io.treegame.generate.QueryGenerator;
import io.treegame.generate.TreeShape;
import io.treegame.query.json.FastJsonParser;
import io.treegame.query.outcome.Answer;
import io.treegame.query.parsed.Field;
import io.treegame.query.parsed.Layout;
import io.treegame.query.parsed.ParsedQuery;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class BestReplyTest {
  // These are shared, so that state that leaks from one query into the next fails a test.
  private static final ParsedQuery QUERY = new ParsedQuery();
  private static final BestReply BEST_REPLY = new BestReply(QUERY);

  @Property(seed = "1", tries = 300)
  void agreesWithTreeForEveryXInEveryShape(@ForAll TreeShape shape, @ForAll long seed) {
    int n = 3 + 2 * new Random(seed).nextInt(150);
    byte[] json = new QueryGenerator(n, shape, seed).next();
    QUERY.clear();
    assertThat(new FastJsonParser(QUERY).read(json, 0, json.length)).isEqualTo(json.length);
    assertAgreesWithTree();
  }

  @Property(seed = "2", tries = 3000)
  void answersADamagedTreeOnlyIfTreeAcceptsIt(@ForAll long seed) {
    Random random = new Random(seed);
    Board board = Board.random(5 + 2 * random.nextInt(random.nextBoolean() ? 4 : 70), random);
    Integer[] entries = board.levelOrder.clone();
    int one = random.nextInt(entries.length);
    int other = random.nextInt(entries.length);
    switch (random.nextInt(3)) {
      case 0 -> entries[one] = random.nextInt(board.n + 3) - 1;
      case 1 -> entries[one] = null;
      default -> {
        entries[one] = board.levelOrder[other];
        entries[other] = board.levelOrder[one];
      }
    }
    QUERY.clear();
    QUERY.claim(Field.X);
    for (Integer entry : entries) {
      QUERY.addEntry(entry == null ? Tree.NONE : QUERY.entryFor(entry));
    }
    assertAgreesWithTree();
  }

  private static void assertAgreesWithTree() {
    Tree tree = Tree.of(1);
    try {
      tree.load(QUERY.values, QUERY.positions, QUERY.nodes);
    } catch (IllegalTreeException illegal) {
      QUERY.x = 1;
      assertThat(BEST_REPLY.answer(Layout.LEVEL)).isNull();
      return;
    }
    for (int x = 1; x <= tree.size(); x++) {
      QUERY.x = x;
      int y = tree.bestReply(x);
      assertThat(BEST_REPLY.answer(Layout.LEVEL))
          .isEqualTo(
              Answer.classic(QUERY.id(), tree.size(), x, y, tree.blueScore(x, y), null, List.of()));
    }
  }
}
