package io.treegame.game;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A game on any binary tree, at any moment, and perfect play from there. It is immutable.
 *
 * <p>Unlike a {@link Tree}, the board may have an even number of nodes, and any distinct labels.
 * Where several openings are equally good, the one with the smallest label is chosen.
 *
 * <pre>{@code
 * Position<String> game = Position.start(List.of("hall", "den", "yard", "attic")).play("den");
 * game.turn();             // BLUE
 * game.bestMove();         // "hall"
 * game.score(Player.BLUE); // 2 of the 4 nodes
 * game.winner();           // empty, for a draw
 * }</pre>
 *
 * <p>No method takes more than O(n log n) time or recurses. Labels are sorted and never hashed, so
 * no choice of them is slow.
 *
 * @param <L> the type of the labels, which must not change
 */
public final class Position<L extends Comparable<? super L>> {
  private record Indexed<L>(L label, int index) {}

  // The tree's values are the ranks of the labels, from 1. So the smallest value is the smallest
  // label.
  private final List<L> sortedLabels;
  private final int[] ranksInLevelOrder;
  private final Tree tree;
  private final Territories territories;

  private Position(
      List<L> sortedLabels, int[] ranksInLevelOrder, Tree tree, Territories territories) {
    this.sortedLabels = sortedLabels;
    this.ranksInLevelOrder = ranksInLevelOrder;
    this.tree = tree;
    this.territories = territories;
  }

  /**
   * Returns the position before the first move.
   *
   * @param levelOrder the labels, with null for a missing child, as for {@link Tree#of}
   * @throws IllegalTreeException if there is no node, a node has no parent, or a label comes twice
   */
  public static <L extends Comparable<? super L>> Position<L> start(
      List<? extends @Nullable L> levelOrder) {
    List<L> labels = new ArrayList<>();
    int[] positions = new int[levelOrder.size()];
    int position = 0;
    for (L label : levelOrder) {
      if (label != null) {
        positions[labels.size()] = position;
        labels.add(label);
      }
      position++;
    }
    List<Indexed<L>> entries = sortedWithIndexes(labels);
    List<L> sorted = entries.stream().map(Indexed::label).toList();
    // Equal labels get the same rank, which the tree then reports as a duplicate.
    int[] ranks = ranksOf(entries, sorted);
    Tree tree = Tree.ofAnySize();
    tree.load(ranks, positions, ranks.length);
    return new Position<>(sorted, ranks, tree, new Territories(tree));
  }

  /**
   * Returns the position after the player whose turn it is has coloured this node.
   *
   * @throws IllegalArgumentException if the rules forbid that move
   */
  public Position<L> play(L node) {
    return playAll(List.of(node));
  }

  /**
   * Returns the position after these moves, for which it copies the board only once. A player who
   * has no move passes, and a pass is not listed.
   *
   * @throws IllegalArgumentException if the rules forbid a move; the message gives its index in the
   *     game, from 0, and the reason
   */
  public Position<L> playAll(List<L> moves) {
    Territories next = new Territories(territories);
    int[] nodes = ranksOf(sortedWithIndexes(moves), sortedLabels);
    for (int i = 0; i < nodes.length; i++) {
      try {
        next.play(nodes[i]);
      } catch (IllegalArgumentException illegal) {
        throw new IllegalArgumentException(
            "moves[" + next.moves() + "] is " + moves.get(i) + ", but " + illegal.getMessage());
      }
    }
    return new Position<>(sortedLabels, ranksInLevelOrder, tree, next);
  }

  /** Returns the number of nodes. */
  public int size() {
    return tree.size();
  }

  /** Returns who moves now, or nothing once every node is coloured. */
  public Optional<Player> turn() {
    return Optional.ofNullable(territories.turn());
  }

  /** Returns the nodes that may be coloured now, from the smallest label. */
  public List<L> legalMoves() {
    return IntStream.rangeClosed(1, size())
        .filter(territories::isLegal)
        .mapToObj(rank -> sortedLabels.get(rank - 1))
        .toList();
  }

  /**
   * Returns a best move for the player whose turn it is, or nothing once the game is over.
   *
   * <p>After the openings, it is the mover's first free node on the path to the opponent. Once the
   * two players touch, no move changes the result, and it is the legal move with the smallest
   * label.
   */
  public Optional<L> bestMove() {
    return labelOf(territories.bestMove());
  }

  /**
   * Returns the player's first node, or the best one if it has not been played yet. Blue has none
   * in a tree of one node.
   */
  public Optional<L> opening(Player player) {
    return labelOf(territories.opening(player));
  }

  /** Returns how many nodes the player ends with, if both play perfectly from here. */
  public int score(Player player) {
    int blue = territories.blueScore();
    return player == Player.BLUE ? blue : size() - blue;
  }

  /** Returns who wins if both play perfectly from here, or nothing for a draw. */
  public Optional<Player> winner() {
    int lead = 2 * score(Player.BLUE) - size();
    return lead == 0 ? Optional.empty() : Optional.of(lead > 0 ? Player.BLUE : Player.RED);
  }

  /**
   * Returns what blue would score with each reply to red's {@link #opening}. The nodes are in level
   * order, without the nulls, and red's own node has 0.
   */
  public int[] replyScores() {
    int[] byRank = tree.scores(territories.opening(Player.RED));
    return Arrays.stream(ranksInLevelOrder).map(rank -> byRank[rank - 1]).toArray();
  }

  private Optional<L> labelOf(int rank) {
    return rank == Tree.NONE ? Optional.empty() : Optional.of(sortedLabels.get(rank - 1));
  }

  private static <L extends Comparable<? super L>> List<Indexed<L>> sortedWithIndexes(
      List<L> labels) {
    List<Indexed<L>> entries = new ArrayList<>();
    for (L label : labels) {
      entries.add(new Indexed<>(label, entries.size()));
    }
    entries.sort((one, other) -> one.label.compareTo(other.label));
    return entries;
  }

  /**
   * Returns, at each entry's original index, the rank of its label in {@code sorted}, or {@link
   * Tree#NONE} if it is not there. Both lists are sorted, so one pass finds all ranks. A binary
   * search for each of a million labels would be slower, because most of its steps would miss the
   * CPU's cache.
   */
  private static <L extends Comparable<? super L>> int[] ranksOf(
      List<Indexed<L>> entries, List<L> sorted) {
    int[] ranks = new int[entries.size()];
    int at = 0;
    for (Indexed<L> entry : entries) {
      while (at < sorted.size() - 1 && sorted.get(at).compareTo(entry.label) < 0) {
        at++;
      }
      ranks[entry.index] = sorted.get(at).compareTo(entry.label) == 0 ? at + 1 : Tree.NONE;
    }
    return ranks;
  }
}
