package io.treegame.game;

import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A game on a {@link Tree}: who has coloured which nodes, and perfect play from there. It changes
 * with each move and can be reused, so it suits a program that solves very many games. {@link
 * Position} is the immutable form, for labels of any type.
 *
 * <p>Each territory is connected, so exactly one path joins the two. The players can compete only
 * for the free nodes on that path. Every other node goes to the owner of the node that it hangs
 * from.
 */
public final class Territories {
  private static final byte FREE = 0;
  private static final byte RED = 1;
  private static final byte BLUE = 2;

  private final Tree tree;

  /** Who owns each node (FREE, RED or BLUE), indexed by the node's value. */
  private byte[] owners = {};

  // These three are indexed by RED and BLUE. A territory's top is its node nearest to the root.
  private int[] openings = new int[3];
  private int[] tops = new int[3];
  private int[] sizes = new int[3];

  private byte mover;

  /** Starts a game on the tree. */
  public Territories(Tree tree) {
    this.tree = tree;
    restart();
  }

  Territories(Territories other) {
    tree = other.tree;
    owners = other.owners.clone();
    openings = other.openings.clone();
    tops = other.tops.clone();
    sizes = other.sizes.clone();
    mover = other.mover;
  }

  /** Takes back every move. Call it whenever the tree has been loaded anew. */
  public void restart() {
    if (owners.length <= tree.size()) {
      owners = new byte[tree.size() + 1];
    }
    Arrays.fill(owners, 0, tree.size() + 1, FREE);
    sizes[RED] = 0;
    sizes[BLUE] = 0;
    mover = RED;
  }

  /** Returns who moves now, or null once every node is coloured. */
  public @Nullable Player turn() {
    return moves() == tree.size() ? null : playerOf(mover);
  }

  /** Returns the number of moves so far. */
  public int moves() {
    return sizes[RED] + sizes[BLUE];
  }

  /**
   * Colours a node for the player whose turn it is. An opponent who then has no move passes.
   *
   * @throws IllegalArgumentException if the rules forbid the move; the message gives the reason
   */
  public void play(int node) {
    if (node < 1 || node > tree.size() || !isLegal(node)) {
      throw new IllegalArgumentException(objectionTo(node));
    }
    owners[node] = mover;
    if (sizes[mover]++ == 0) {
      openings[mover] = node;
      tops[mover] = node;
    } else if (node == tree.parent(tops[mover])) {
      tops[mover] = node;
    }
    byte opponent = mover == RED ? BLUE : RED;
    mover = moves() >= 2 && isEnclosed(opponent, mover) ? mover : opponent;
  }

  /**
   * Returns the player's first node, or the best one if it has not been played yet. In a tree of
   * one node, blue's is {@link Tree#NONE}.
   */
  public int opening(Player player) {
    int x = sizes[RED] > 0 ? openings[RED] : tree.bestOpening();
    return player == Player.RED ? x : sizes[BLUE] > 0 ? openings[BLUE] : tree.bestReply(x);
  }

  /** Returns a best move for the player whose turn it is, or {@link Tree#NONE} at the end. */
  public int bestMove() {
    if (moves() == tree.size()) {
      return Tree.NONE;
    }
    if (moves() < 2) {
      return opening(playerOf(mover));
    }
    int[] path = pathFromRedToBlue();
    int red = count(path, RED);
    int free = count(path, FREE);
    if (free > 0) {
      return path[mover == RED ? red : red + free - 1];
    }
    // Once the territories touch, no move can change the result.
    int smallest = 1;
    while (!isLegal(smallest)) {
      smallest++;
    }
    return smallest;
  }

  /** Returns how many nodes blue ends with under perfect play. Red has the rest. */
  public int blueScore() {
    if (moves() <= 2) {
      return tree.size() == 1 ? 0 : tree.blueScore(opening(Player.RED), opening(Player.BLUE));
    }
    int[] path = pathFromRedToBlue();
    // The players take the free nodes on the path from both ends. If their number is odd, the
    // player to move gets the middle one.
    int red = count(path, RED) + (count(path, FREE) + (mover == RED ? 1 : 0)) / 2;
    int lastRed = path[red - 1];
    int firstBlue = path[red];
    return tree.parent(firstBlue) == lastRed
        ? tree.subtreeSize(firstBlue)
        : tree.size() - tree.subtreeSize(lastRed);
  }

  /**
   * Returns whether the player to move may colour the node. A node touches a territory if its
   * parent is in the territory, or if it is the parent of the territory's top node.
   */
  boolean isLegal(int node) {
    return owners[node] == FREE
        && (sizes[mover] == 0
            || owners[tree.parent(node)] == mover
            || node == tree.parent(tops[mover]));
  }

  /**
   * Returns whether a player has no move left. Until the territories touch, both can move. After
   * that, each player gets the nodes on their side of the edge where they touch.
   */
  private boolean isEnclosed(byte player, byte opponent) {
    if (owners[tree.parent(tops[player])] == opponent) {
      return sizes[player] == tree.subtreeSize(tops[player]);
    }
    return owners[tree.parent(tops[opponent])] == player
        && sizes[player] == tree.size() - tree.subtreeSize(tops[opponent]);
  }

  private String objectionTo(int node) {
    if (node < 1 || node > tree.size()) {
      return "the tree has no such node";
    }
    return owners[node] != FREE
        ? "that node is " + nameOf(playerOf(owners[node])) + " already"
        : "it is %1$s's turn, and that node is next to no %1$s node"
            .formatted(nameOf(Objects.requireNonNull(turn())));
  }

  /** Returns the nodes from red's opening to blue's, both included. */
  private int[] pathFromRedToBlue() {
    int[] path = new int[tree.size()];
    int fromRed = 0;
    int fromBlue = path.length;
    int red = openings[RED];
    int blue = openings[BLUE];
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

  private int count(int[] nodes, byte owner) {
    int count = 0;
    for (int node : nodes) {
      count += owners[node] == owner ? 1 : 0;
    }
    return count;
  }

  private static Player playerOf(byte owner) {
    return owner == RED ? Player.RED : Player.BLUE;
  }

  private static String nameOf(Player player) {
    return player.name().toLowerCase(Locale.ROOT);
  }
}
