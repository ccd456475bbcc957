package io.treegame.picture;

import io.treegame.game.Tree;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A game's reasoning in plain sentences. */
final class Story {
  private Story() {}

  static String verdict(Game game) {
    int most = Math.max(game.red(), game.blue());
    String winner = game.blue() > game.red() ? "Blue" : "Red";
    return winner + " wins, " + number(most) + " to " + number(game.tree.size() - most) + ".";
  }

  static List<String> reasons(Game game) {
    Tree tree = game.tree;
    if (game.y == Tree.NONE) {
      return List.of("Red takes the only node, and blue has no move.");
    }
    List<String> sentences = new ArrayList<>();
    sentences.add("Red opens at " + game.x + ", which leaves " + parts(game) + ".");
    int best = tree.bestReply(game.x);
    String gain = nodes(game.score(best)) + " of " + number(tree.size());
    if (game.blue() == game.score(best)) {
      sentences.add(
          "Blue's best reply is " + game.y + ": it takes the largest part, " + gain + ".");
    } else {
      sentences.add(
          "Blue replies at "
              + game.y
              + " and gets what is closer to it than to red: "
              + nodes(game.blue())
              + ".");
      sentences.add("The best reply is " + best + ": it takes the largest part, " + gain + ".");
    }
    int opening = tree.bestOpening();
    int limit = tree.blueScore(opening, tree.bestReply(opening));
    sentences.add(
        opening == game.x
            ? "No part holds more than half, so "
                + opening
                + " is red's one opening that always wins."
            : (game.blue() > game.red() ? "Red would have won" : "Red is sure to win")
                + " against any reply by opening at "
                + opening
                + ", which holds blue to "
                + nodes(limit)
                + ".");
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
