package io.treegame.serve;

import io.treegame.game.Player;
import io.treegame.game.Position;
import io.treegame.http.Reply;
import io.treegame.output.ByteBuilder;
import io.treegame.output.Slice;
import io.treegame.query.InvalidQueryException;
import io.treegame.query.Label;
import io.treegame.query.QuerySettings;
import io.treegame.query.SolvedGame;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/**
 * Tells the page all about a position, so that its scripts need no parser and know no rules. This
 * route is private to the page, and may change with it.
 */
final class PageEndpoint implements Endpoint {
  private static final int MAX_NODES = 127;
  private static final int MAX_BYTES = 256 << 10;
  private static final String TOO_LARGE =
      "too large to draw: this page shows up to " + MAX_NODES + " nodes";

  /**
   * The reply. A node is an index into {@code root}.
   *
   * @param root the labels in level order, each as JSON text, because JavaScript would round a
   *     64-bit number
   * @param steps the position before the first move, and after each one
   */
  record View(
      List<@Nullable String> root,
      List<Integer> moves,
      List<Step> steps,
      List<Integer> legal,
      @Nullable Integer best) {}

  /** Whose turn it is, and the final score under perfect play. */
  record Step(@Nullable String turn, int red, int blue) {
    static Step of(Position<Label> position) {
      String turn =
          position.turn().map(player -> player.name().toLowerCase(Locale.ROOT)).orElse(null);
      return new Step(turn, position.score(Player.RED), position.score(Player.BLUE));
    }
  }

  private final PastedGame reader;

  /** Of the server's settings, only the default layout applies to a pasted tree. */
  PageEndpoint(QuerySettings server, Consumer<Throwable> bugLog) {
    reader = new PastedGame(MAX_BYTES, server.layout(), bugLog);
  }

  @Override
  public Reply answer(Slice body) {
    if (body.length() > MAX_BYTES) {
      return tooLarge(MAX_BYTES);
    }
    SolvedGame game;
    try {
      game = reader.read(body.toArray());
    } catch (InvalidQueryException rejected) {
      return Reply.text(422, inPlayersWords(rejected));
    } catch (IOException unreadable) {
      return Reply.text(422, String.valueOf(unreadable.getMessage()));
    }
    if (game.answer().n() > MAX_NODES) {
      return Reply.text(413, "a tree of " + game.answer().n() + " nodes is " + TOO_LARGE);
    }
    return Reply.json(200, JsonMapper.shared().writeValueAsBytes(viewOf(game)));
  }

  @Override
  public Reply tooLarge(int maxBytes) {
    return Reply.text(413, "the query is " + TOO_LARGE);
  }

  /**
   * Where the API's advice is about JSON, rules or settings, a player gets the cause with other
   * advice.
   */
  private static String inPlayersWords(InvalidQueryException rejected) {
    return switch (rejected.code) {
      case MALFORMED, MISSING_FIELD ->
          "it does not read as one tree ("
              + rejected.reason.replaceFirst("(?s)(; |, but expected ).*", "")
              + "). Write its nodes level by level, with null for a missing child, as in"
              + " [3,9,20,null,null,15,7]. To set red's first node too, add x = 9";
      case EMPTY_TREE -> "the tree has no nodes";
      default -> rejected.reason;
    };
  }

  private static View viewOf(SolvedGame game) {
    List<@Nullable Label> root = game.levelOrder();
    Position<Label> position = Position.start(root);
    List<Step> steps = new ArrayList<>(List.of(Step.of(position)));
    for (Label move : game.moves()) {
      position = position.play(move);
      steps.add(Step.of(position));
    }
    List<@Nullable String> labels = new ArrayList<>();
    for (Label label : root) {
      ByteBuilder json = new ByteBuilder();
      if (label != null) {
        label.appendJsonTo(json);
      }
      labels.add(label == null ? null : json.toString());
    }
    return new View(
        labels,
        game.moves().stream().map(root::indexOf).toList(),
        steps,
        position.legalMoves().stream().map(root::indexOf).toList(),
        position.bestMove().map(root::indexOf).orElse(null));
  }
}
