package io.treegame.query;

import static org.assertj.core.api.Assertions.assertThat;

import io.treegame.format.Answers;
import io.treegame.format.Engine;
import io.treegame.format.PlainDecoder;
import io.treegame.game.Player;
import io.treegame.game.Position;
import io.treegame.output.Slice;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import tools.jackson.databind.json.JsonMapper;

/**
 * {@link Position} sorts labels by comparing them, which makes it the oracle for the radix sort.
 */
class RankingTest {
  private static final String[] PIECES = {
    "a", "b", "\0", "\u00e9", "\uff21", "😀", "1234567", "node-"
  };

  /** It is shared, so that state that leaks from one query into the next fails the test. */
  private static final Engine ENGINE = Answers.engine(QuerySettings.DEFAULT);

  @Property(seed = "1", tries = 600)
  void anOpenBoardGetsTheAnswerOfItsPosition(@ForAll long seed) {
    Random random = new Random(seed);
    int size = 1 + random.nextInt(random.nextInt(4) == 0 ? 600 : 40);
    boolean strings = random.nextBoolean();
    Set<Label> distinct = new LinkedHashSet<>();
    while (distinct.size() < size) {
      distinct.add(
          strings ? Label.of(string(random)) : Label.of(random.nextLong() >> random.nextInt(64)));
    }
    List<Label> labels = List.copyOf(distinct);
    List<Label> root =
        Stream.of(io.treegame.Board.random(size, random).levelOrder)
            .map(value -> value == null ? null : labels.get(value - 1))
            .toList();
    Position<Label> position = Position.start(root);
    List<Label> moves = new ArrayList<>();
    for (int count = random.nextInt(Math.min(size, 40) + 1); count > 0; count--) {
      List<Label> legal = position.legalMoves();
      moves.add(legal.get(random.nextInt(legal.size())));
      position = position.play(moves.get(moves.size() - 1));
    }

    String query =
        "{\"rules\":\"open\",\"scores\":true,\"root\":%s,\"moves\":%s}"
            .formatted(json(root), json(moves));
    Answer answer = (Answer) ENGINE.answer(Slice.of(query), PlainDecoder.INSTANCE);

    assertThat(Optional.of(answer.x())).isEqualTo(position.opening(Player.RED));
    assertThat(Optional.ofNullable(answer.y())).isEqualTo(position.opening(Player.BLUE));
    assertThat(Optional.ofNullable(answer.progress().next())).isEqualTo(position.bestMove());
    assertThat(answer.blue()).isEqualTo(position.score(Player.BLUE));
    assertThat(answer.scores()).isEqualTo(position.replyScores());

    List<Label> repeating = new ArrayList<>(labels);
    repeating.add(labels.get(random.nextInt(size)));
    assertThat(Answers.json("{\"rules\":\"open\",\"moves\":[],\"root\":" + json(repeating) + "}"))
        .contains("duplicate_value", " and root[" + size + "] are both");
  }

  private static String string(Random random) {
    return random
        .ints(random.nextInt(8), 0, PIECES.length)
        .mapToObj(i -> PIECES[i])
        .collect(Collectors.joining());
  }

  private static String json(List<Label> labels) {
    return JsonMapper.shared()
        .writeValueAsString(
            labels.stream()
                .map(
                    label ->
                        label == null
                            ? null
                            : label.isNumber() ? (Object) label.number() : label.text())
                .toList());
  }
}
