package io.treegame.query;

import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Decides what 0 and the empty string mean where a format also writes them for "nothing". They mean
 * nothing, unless they could be the label of a node.
 */
final class Zeros {
  private Zeros() {}

  /** Takes those that mean nothing out of a draft, and leaves all others in it. */
  static void resolve(Draft draft, Rules rules) {
    if (rules == Rules.CLASSIC && draft.zeroMayBeUnset.contains(Field.ROOT)) {
      draft.tree.removeZeros();
    } else {
      draft.tree.restoreZeros();
    }
    draft.moves.restoreZeros();
    draft.extras.forEach(extra -> extra.items().restoreZeros());
    // A query needs an x, so one that is a label can only be that label.
    if (draft.zeroMayBeUnset.contains(Field.X) && !couldBeLabel(draft, Field.X, rules)) {
      draft.remove(Field.X);
    }
    if (draft.zeroMayBeUnset.contains(Field.Y)) {
      boolean isTaken =
          isSame(rules.labelOf(draft.get(Field.X)), rules.labelOf(draft.get(Field.Y)));
      if (couldBeLabel(draft, Field.Y, rules) && !isTaken) {
        throw InvalidQueryException.invalid(
            "y is at its default, which may mean the node with that label or the best reply;"
                + " declare y as optional in the schema");
      }
      draft.remove(Field.Y);
    }
  }

  private static boolean couldBeLabel(Draft draft, Field opening, Rules rules) {
    Values tree = draft.tree;
    Value zero = rules.labelOf(draft.get(opening));
    return rules == Rules.OPEN
        && draft.moves.length == 0
        && IntStream.range(0, tree.size)
            .anyMatch(node -> isSame(zero, rules.labelOf(tree.get(node))));
  }

  private static boolean isSame(@Nullable Value label, @Nullable Value other) {
    return label != null && other != null && label.compareWith(other) == 0;
  }
}
