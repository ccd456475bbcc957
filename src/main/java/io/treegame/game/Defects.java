package io.treegame.game;

import io.treegame.game.IllegalTreeException.Defect;
import java.util.BitSet;

/**
 * Diagnoses an illegal tree. This is a separate, slower pass, so that loading a legal tree does not
 * pay for it.
 */
final class Defects {
  private Defects() {}

  static IllegalArgumentException first(
      int[] values, int[] positions, int count, boolean mayBeEven) {
    if (count == 0) {
      return new IllegalTreeException(Defect.EMPTY, -1, "the tree has no nodes");
    }
    for (int i = 0; i < count; i++) {
      if (positions[i] <= (i == 0 ? -1 : positions[i - 1])) {
        return new IllegalArgumentException("the positions do not ascend from 0, at index " + i);
      }
      if (positions[i] > 2 * i) {
        return at(positions[i], Defect.ORPHAN, "has no parent");
      }
    }
    if (count % 2 == 0 && !mayBeEven) {
      return new IllegalTreeException(Defect.EVEN_SIZE, -1, count + " nodes is an even number");
    }
    for (int i = 0; i < count; i++) {
      if (values[i] < 1 || values[i] > count) {
        return at(positions[i], Defect.OUT_OF_RANGE, "is outside 1 to " + count);
      }
    }
    int repeat = 0;
    for (BitSet seen = new BitSet(); !seen.get(values[repeat]); repeat++) {
      seen.set(values[repeat]);
    }
    return at(
        positions[repeat],
        Defect.DUPLICATE,
        mayBeEven ? "repeats an earlier label" : "repeats the value " + values[repeat]);
  }

  private static IllegalTreeException at(int position, Defect defect, String what) {
    return new IllegalTreeException(
        defect, position, "the entry at index " + position + " " + what);
  }
}
