package io.treegame.game;

import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Who has coloured which nodes of a tree, and what follows from that.
 *
 * <p>Each territory is connected, so exactly one path joins the two. The players can compete only
 * for the free nodes on that path. Every other node goes to the owner of the node that it hangs
 * from.
 */
final class Territories {
  private final Tree tree;

  /** By the value of the node. */
  private final @Nullable Player[] owners;

  // Both have red's first, and then blue's.
  private final int[] openings;
  private final int[] freeNeighbours;

  private @Nullable Player turn;
  private int moves;

  Territories(Tree tree) {
    this.tree = tree;
    owners = new Player[tree.size() + 1];
    openings = new int[2];
    freeNeighbours = new int[2];
    turn = Player.RED;
  }

  Territories(Territories other) {
    tree = other.tree;
    owners = other.owners.clone();
    openings = other.openings.clone();
    freeNeighbours = other.freeNeighbours.clone();
    turn = other.turn;
    moves = other.moves;
  }

  @Nullable Player turn() {
    return turn;
  }

  int moves() {
    return moves;
  }

  /** Returns why the node may not be coloured now, or null if it may. */
  @Nullable String objectionTo(int node) {
    Player owner = owners[node];
    if (owner != null) {
      return "that node is " + nameOf(owner) + " already";
    }
    return isLegal(node)
        ? null
        : "it is %1$s's turn, and that node is next to no %1$s node"
            .formatted(nameOf(Objects.requireNonNull(turn)));
  }

  IntStream legalMoves() {
    return IntStream.rangeClosed(1, tree.size()).filter(this::isLegal);
  }

  /** Plays a legal move. */
  void colour(int node) {
    Player mover = Objects.requireNonNull(turn);
    owners[node] = mover;
    if (moves < 2) {
      openings[moves] = node;
    }
    moves++;
    // A tree has no cycle, so a free node touches a territory at most once, and is counted once.
    for (int neighbour : neighboursOf(node)) {
      Player owner = owners[neighbour];
      if (owner != null) {
        freeNeighbours[indexOf(owner)]--;
      } else if (neighbour != Tree.NONE) {
        freeNeighbours[indexOf(mover)]++;
      }
    }
    boolean opponentCanMove = moves == 1 || freeNeighbours[indexOf(mover.opponent())] > 0;
    turn = moves == tree.size() ? null : opponentCanMove ? mover.opponent() : mover;
  }

  int opening(Player player) {
    int x = moves > 0 ? openings[0] : tree.bestOpening();
    return player == Player.RED ? x : moves > 1 ? openings[1] : tree.bestReply(x);
  }

  int bestMove() {
    if (turn == null || moves < 2) {
      return turn == null ? Tree.NONE : opening(turn);
    }
    int[] free = Arrays.stream(pathFromRedToBlue()).filter(node -> owners[node] == null).toArray();
    // Once the territories touch, no move can change the result.
    return free.length == 0
        ? legalMoves().findFirst().orElseThrow()
        : free[turn == Player.RED ? 0 : free.length - 1];
  }

  /** Returns how many nodes blue ends with under perfect play. */
  int finalBlue() {
    if (moves < 2) {
      return tree.size() == 1 ? 0 : tree.blueScore(opening(Player.RED), opening(Player.BLUE));
    }
    int[] path = pathFromRedToBlue();
    int red = (int) Arrays.stream(path).filter(node -> owners[node] == Player.RED).count();
    int free = (int) Arrays.stream(path).filter(node -> owners[node] == null).count();
    // The free nodes are shared out from both ends, and the mover gets an odd one.
    red += (free + (turn == Player.RED ? 1 : 0)) / 2;
    int lastRed = path[red - 1];
    int firstBlue = path[red];
    return tree.parent(firstBlue) == lastRed
        ? tree.subtreeSize(firstBlue)
        : tree.size() - tree.subtreeSize(lastRed);
  }

  private boolean isLegal(int node) {
    return owners[node] == null
        && (moves < 2
            || Arrays.stream(neighboursOf(node)).anyMatch(other -> owners[other] == turn));
  }

  private int[] neighboursOf(int node) {
    return new int[] {tree.parent(node), tree.left(node), tree.right(node)};
  }

  /** Returns the nodes from red's opening to blue's, both included. */
  private int[] pathFromRedToBlue() {
    int[] path = new int[tree.size()];
    int fromRed = 0;
    int fromBlue = path.length;
    int red = openings[0];
    int blue = openings[1];
    // The node with the smaller subtree cannot be above the other one, so it is the one to climb.
    while (red != blue) {
      if (tree.subtreeSize(red) <= tree.subtreeSize(blue)) {
        path[fromRed++] = red;
        red = tree.parent(red);
      } else {
        path[--fromBlue] = blue;
        blue = tree.parent(blue);
      }
    }
    path[fromRed++] = red;
    System.arraycopy(path, fromBlue, path, fromRed, path.length - fromBlue);
    return Arrays.copyOf(path, fromRed + path.length - fromBlue);
  }

  private static int indexOf(Player player) {
    return player == Player.RED ? 0 : 1;
  }

  private static String nameOf(Player player) {
    return player.name().toLowerCase(Locale.ROOT);
  }
}
