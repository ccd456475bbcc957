package io.treegame.query;

import io.treegame.game.Player;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The end of a game under perfect play.
 *
 * @param n the number of nodes
 * @param x red's first node
 * @param y blue's first node, or null in a tree of one node
 * @param blue how many nodes blue ends with
 * @param namesWinner whether the result has the field {@code winner}, which classic answers lack
 * @param progress how the game goes on, if the query listed moves
 * @param scores blue's score for every y, if the query asked for them, with 0 at red's node
 */
@SuppressWarnings("ArrayRecordComponent") // Millions of boxed scores would be too large.
public record Answer(
    @Nullable QueryId id,
    int n,
    Label x,
    @Nullable Label y,
    int blue,
    boolean namesWinner,
    @Nullable Progress progress,
    int @Nullable [] scores,
    List<KeptField> kept)
    implements Outcome {
  /** Who moves now, and a best move. Both are null once every node is coloured. */
  public record Progress(@Nullable Player turn, @Nullable Label next) {
    /** Returns the turn as results write it. */
    public @Nullable String turnName() {
      return turn == null ? null : turn.name().toLowerCase(Locale.ROOT);
    }
  }

  public Answer namingWinner() {
    return new Answer(id, n, x, y, blue, true, progress, scores, kept);
  }

  /** Returns how many nodes red ends with. */
  public int red() {
    return n - blue;
  }

  public boolean blueWins() {
    return blue > red();
  }

  public boolean isDraw() {
    return blue == red();
  }

  /** Returns "red", "blue" or "draw". */
  public String winner() {
    return isDraw() ? "draw" : blueWins() ? "blue" : "red";
  }
}
