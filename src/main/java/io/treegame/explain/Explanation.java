package io.treegame.explain;

import io.treegame.game.Player;
import io.treegame.query.Answer;
import io.treegame.query.Label;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A game's reasoning in plain sentences. */
final class Explanation {
  private Explanation() {}

  static String verdict(Game game) {
    int most = Math.max(game.red(), game.blue());
    if (game.answer.isDraw()) {
      return "A draw, " + number(most) + " to " + number(most) + ".";
    }
    String winner = game.blue() > game.red() ? "Blue" : "Red";
    return winner + " wins, " + number(most) + " to " + number(game.tree.size() - most) + ".";
  }

  static List<String> reasons(Game game) {
    if (game.y == Nodes.NONE) {
      return List.of("Red takes the only node, and blue has no move.");
    }
    List<String> sentences = new ArrayList<>();
    sentences.add("Red opens at " + game.answer.x() + ", which leaves " + parts(game) + ".");
    int most = game.afterX.score(Player.BLUE);
    String gain =
        ": it takes the largest part, " + nodes(most) + " of " + number(game.tree.size()) + ".";
    if (game.score(game.y) == most) {
      sentences.add("Blue's best reply is " + game.answer.y() + gain);
    } else {
      sentences.add(
          "Blue replies at "
              + game.answer.y()
              + " and gets what is closer to it than to red: "
              + nodes(game.score(game.y))
              + ".");
      sentences.add("The best reply is " + game.afterX.bestMove().orElseThrow() + gain);
    }
    sentences.add(bestOpening(game));
    Answer.Progress progress = game.answer.progress();
    if (progress != null) {
      sentences.addAll(progress(game, progress));
    }
    return sentences;
  }

  private static String bestOpening(Game game) {
    Label opening = game.start.bestMove().orElseThrow();
    int limit = game.start.score(Player.BLUE);
    boolean isBest = game.afterX.score(Player.BLUE) == limit;
    if (game.start.winner().isEmpty()) {
      return isBest
          ? "No opening does better: each one leaves blue at least half of the nodes."
          : "Red is sure of a draw by opening at "
              + opening
              + ", which holds blue to "
              + nodes(limit)
              + ".";
    }
    return isBest
        ? "No part holds more than half, so " + opening + " is red's one opening that always wins."
        : (game.blue() > game.red() ? "Red would have won" : "Red is sure to win")
            + " against any reply by opening at "
            + opening
            + ", which holds blue to "
            + nodes(limit)
            + ".";
  }

  private static List<String> progress(Game game, Answer.Progress progress) {
    List<String> sentences = new ArrayList<>();
    int gained = game.blue() - game.score(game.y);
    if (gained != 0) {
      sentences.add(
          "The later moves have cost "
              + (gained > 0 ? "red " : "blue ")
              + nodes(Math.abs(gained))
              + ".");
    }
    String played =
        "After " + number(game.moves.size()) + (game.moves.size() == 1 ? " move " : " moves ");
    sentences.add(
        progress.turn() == null
            ? played + "every node is coloured."
            : played
                + "it is "
                + progress.turnName()
                + "'s turn, and "
                + progress.next()
                + " is a best move.");
    return sentences;
  }

  static String nodes(int count) {
    return number(count) + (count == 1 ? " node" : " nodes");
  }

  static String number(int count) {
    return String.format(Locale.ROOT, "%,d", count);
  }

  private static String parts(Game game) {
    List<String> parts = new ArrayList<>();
    for (int neighbour : game.neighboursOfX()) {
      String where =
          neighbour == game.tree.parent(game.x)
              ? "above it"
              : neighbour == game.tree.left(game.x) ? "to its left" : "to its right";
      parts.add(nodes(game.score(neighbour)) + " " + where);
    }
    String last = parts.remove(parts.size() - 1);
    return parts.isEmpty() ? last : String.join(", ", parts) + " and " + last;
  }
}
