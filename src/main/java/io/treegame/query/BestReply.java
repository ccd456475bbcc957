package io.treegame.query;

import io.treegame.game.Tree;
import io.treegame.query.outcome.Answer;
import io.treegame.query.parsed.Field;
import io.treegame.query.parsed.Layout;
import io.treegame.query.parsed.ParsedQuery;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The fast path for the common question: blue's best reply to a given x, in a tree in level order.
 *
 * <p>That reply is a neighbour of x, and gains all the nodes on its side of x. So only the sizes of
 * x's two subtrees are needed, whereas {@link Tree} copies the nodes and sizes every subtree.
 *
 * <p>Nodes are numbered from 0 in level order, and the children of node i are at the positions 2i +
 * 1 and 2i + 2 of the list. The children of a range of nodes are therefore a range too, and a
 * subtree is one range on each level.
 *
 * <p>It never rejects a query. For anything else the caller falls back to {@link Validation} and
 * {@link Tree}.
 */
final class BestReply {
  private static final int FALL_BACK = -1;

  private final ParsedQuery query;

  /** For each value, whether a node has it. This finds duplicates. */
  private boolean[] seen = {};

  BestReply(ParsedQuery query) {
    this.query = query;
  }

  /** Returns null if the query is illegal, or asks another question. */
  @Nullable Answer answer(Layout layout) {
    int red = isCommonQuestion(layout) ? checkNodesAndFindX() : FALL_BACK;
    return red == FALL_BACK ? null : replyTo(red);
  }

  private boolean isCommonQuestion(Layout layout) {
    return layout == Layout.LEVEL
        && query.invalidField == null
        && !query.has(Field.MOVES)
        && query.has(Field.X)
        && query.x >= 1
        && query.x <= query.nodes
        && query.y == ParsedQuery.BEST
        && !query.scores
        && query.nodes > 1
        && query.nodes % 2 == 1
        && (!query.has(Field.N) || query.n == query.nodes);
  }

  /** Returns x's node, if the values are 1 to n and every node's parent comes before it. */
  private int checkNodesAndFindX() {
    int n = query.nodes;
    if (seen.length <= n) {
      seen = new boolean[n + n / 8 + 1];
    }
    Arrays.fill(seen, 0, n + 1, false);
    int[] values = query.values;
    int[] positions = query.positions;
    int x = (int) query.x;
    int red = 0;
    for (int node = 0; node < n; node++) {
      int value = values[node];
      if (value < 1 || value > n || seen[value] || positions[node] > 2 * node) {
        return FALL_BACK;
      }
      seen[value] = true;
      // A mask stands in for a branch, because the CPU cannot predict where x is.
      int allOnesIfX = ((value ^ x) - 1) >> 31;
      red |= node & allOnesIfX;
    }
    return red;
  }

  private Answer replyTo(int red) {
    int n = query.nodes;
    int leftChild = firstNodeFrom(2 * red + 1, red + 1, n);
    int rightChild = firstNodeFrom(2 * red + 2, leftChild, leftChild + 1);
    // On each level, the left subtree is the nodes from start to middle, and the right subtree is
    // those from middle to end.
    int start = leftChild;
    int middle = rightChild;
    int end = firstNodeFrom(2 * red + 3, rightChild, rightChild + 1);
    int previousEnd = red + 1;
    int left = 0;
    int right = 0;
    while (start < end) {
      left += middle - start;
      right += end - middle;
      // The children of the nodes before previousEnd all come before end, and each node since has
      // at most two. So the next level ends by this limit. Searching only up to it keeps the total
      // time linear, however deep the tree is.
      int limit = end + 2 * (end - previousEnd);
      previousEnd = end;
      start = firstNodeFrom(2 * start + 1, previousEnd, limit);
      middle = firstNodeFrom(2 * middle + 1, previousEnd, limit);
      end = firstNodeFrom(2 * end + 1, previousEnd, limit);
    }
    int above = n - 1 - left - right;
    int blue = Math.max(above, Math.max(left, right));
    // Of the replies that gain the most, the one with the smallest value is the answer.
    int y = above == blue ? query.values[(query.positions[red] - 1) / 2] : n;
    y = left == blue ? Math.min(y, query.values[leftChild]) : y;
    y = right == blue ? Math.min(y, query.values[rightChild]) : y;
    return Answer.classic(query.id(), n, (int) query.x, y, blue, null, query.kept);
  }

  /**
   * Returns the first node at or after a position of the list, or n if there is none. The caller
   * knows that it is from {@code low} to {@code high}.
   */
  private int firstNodeFrom(int position, int low, int high) {
    int[] positions = query.positions;
    // This is a binary search with a mask in place of the branch, which the CPU cannot predict.
    for (int count = Math.min(high, query.nodes) - low; count > 0; count >>= 1) {
      int half = (count + 1) >> 1;
      int allOnesIfBefore = (positions[low + half - 1] - position) >> 31;
      low += half & allOnesIfBefore;
    }
    return low;
  }
}
