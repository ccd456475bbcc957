package io.treegame.explain;

import io.treegame.game.Position;
import io.treegame.output.UserText;
import io.treegame.query.Answer;
import io.treegame.query.Label;
import io.treegame.query.SolvedGame;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** A game played to its end: who owns what, and where the territories meet. */
public final class Game {
  private static final int MAX_LABEL_CHARACTERS = 16;

  final Nodes tree;
  final Answer answer;

  /** The position before the first move, and that after red's opening. */
  final Position<Label> start;

  final Position<Label> afterX;

  /** The moves of a game in progress, and its best next one. */
  final List<Label> moves;

  final int next;
  final int x;
  final int y;
  final int[] scores;

  /** The nodes on the paths from the root to x and from the root to y. */
  final BitSet spine = new BitSet();

  /** The lowest common ancestor of x and y. */
  final int fork;

  /**
   * The child end of the edge between the territories, or {@link Nodes#NONE} in a tree of one node.
   */
  final int belowBorder;

  private final boolean rootIsBlue;

  public Game(SolvedGame solved) {
    tree = new Nodes(solved.levelOrder());
    answer = solved.answer();
    x = tree.find(answer.x());
    y = tree.find(answer.y());
    Answer.Progress progress = answer.progress();
    moves = progress == null ? List.of() : solved.moves();
    next = progress == null ? Nodes.NONE : tree.find(progress.next());
    start = Position.start(solved.levelOrder());
    afterX = start.play(answer.x());
    scores = afterX.replyScores();
    for (int node = x; node != Nodes.NONE; node = tree.parent(node)) {
      spine.set(node);
    }
    int top = y == Nodes.NONE ? x : y;
    for (; !spine.get(top); top = tree.parent(top)) {
      spine.set(top);
    }
    fork = top;
    // One player's territory is a whole subtree. Its root lies on the path from that player's first
    // node up to the lowest common ancestor.
    int blueTop = topOfSubtree(y, blue());
    rootIsBlue = y != Nodes.NONE && blueTop == Nodes.NONE;
    belowBorder = rootIsBlue ? topOfSubtree(x, red()) : blueTop;
  }

  int blue() {
    return answer.blue();
  }

  /** Returns a node's label, cut to a length that a picture has room for. */
  String name(int node) {
    Label label = tree.label(node);
    return label.isNumber()
        ? label.plain()
        : UserText.shortened(label.plain(), MAX_LABEL_CHARACTERS);
  }

  /** Returns "move 3" or "next" for such a node of a game in progress, and else nothing. */
  String note(int node) {
    int move = moves.indexOf(tree.label(node)) + 1;
    return node == next ? "next" : move > 0 ? "move " + Explanation.number(move) : "";
  }

  /** Returns whether the node stands out as an opening, or as a move that has been played. */
  boolean isPlayed(int node) {
    return answer.progress() == null ? node == x || node == y : moves.contains(tree.label(node));
  }

  int red() {
    return tree.size() - blue();
  }

  /** Returns what blue would end with by starting at this node. */
  int score(int node) {
    return scores[node - 1];
  }

  boolean winsForBlue(int node) {
    return score(node) > tree.size() / 2;
  }

  boolean rootIsBlue() {
    return rootIsBlue;
  }

  List<Integer> neighboursOfX() {
    List<Integer> neighbours =
        new ArrayList<>(List.of(tree.parent(x), tree.left(x), tree.right(x)));
    neighbours.removeIf(node -> node == Nodes.NONE);
    return neighbours;
  }

  private int topOfSubtree(int start, int size) {
    for (int node = start; node != Nodes.NONE && node != fork; node = tree.parent(node)) {
      if (tree.subtreeSize(node) == size) {
        return node;
      }
    }
    return Nodes.NONE;
  }
}
