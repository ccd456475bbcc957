package io.treegame.query;

import io.treegame.game.Tree;
import io.treegame.output.ByteBuilder;

/**
 * Blue's final score for each possible reply. It wraps an int array read-only, because a list of
 * millions of boxed numbers would be too large.
 */
public final class Scores {
  private final int[] scores;

  /** Takes ownership of the array, which the caller must not change afterwards. */
  public Scores(int[] scores) {
    this.scores = scores;
  }

  public int size() {
    return scores.length;
  }

  /** Returns the score at an index, or {@link Tree#NONE} at the node that red has taken. */
  public int get(int index) {
    return scores[index];
  }

  public ByteBuilder appendJsonTo(ByteBuilder out) {
    for (int i = 0; i < scores.length; i++) {
      out.add(i == 0 ? '[' : ',');
      if (scores[i] == Tree.NONE) {
        out.add("null");
      } else {
        out.addNumber(scores[i]);
      }
    }
    return out.add(']');
  }
}
