package io.treegame.query;

import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Decides what 0 and the empty string mean in a format that also writes them for a field that is
 * not set, as proto3 does.
 *
 * <p>Under classic rules they are never a label, so they are a missing child in {@code root}, and
 * "not set" in {@code x} and {@code y}. Under open rules they are labels in {@code root}. An {@code
 * x} or {@code y} of 0 is then "not set" too, unless the query has no moves and its tree has that
 * label. In that case {@code x} is that label. But {@code y} could mean either that node or the
 * best reply, so the query is rejected, unless x has taken the node.
 */
final class Zeros {
  private Zeros() {}

  /** Removes from the draft the zeros and empty strings that stand for "not set". */
  static void resolve(Draft draft, Rules rules) {
    if (rules == Rules.CLASSIC && draft.zeroMayBeUnset.contains(Field.ROOT)) {
      draft.tree.removeZeros();
    } else {
      draft.tree.restoreZeros();
    }
    draft.moves.restoreZeros();
    draft.extras.forEach(extra -> extra.items().restoreZeros());
    // A query without moves must have an x. So if the tree has a node with this label, x means that
    // node.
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
