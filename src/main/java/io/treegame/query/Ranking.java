package io.treegame.query;

import io.treegame.game.Tree;
import io.treegame.output.Slice;

/**
 * Numbers the labels of an open board from 1, in their order, so that a {@link Tree} can take them.
 *
 * <p>It is a radix sort on 64-bit keys, because a sort by comparisons would take longer than all
 * the rest of a query. Its time is linear in the size of the labels, so no choice of them is slow.
 */
final class Ranking {
  /** Insertion sort is the fastest way to order so few keys. */
  private static final int FEW = 16;

  private static final int MAX_RADIX_BITS = 12;

  /**
   * A string is sorted seven bytes at a time. Its key holds those bytes, and in its lowest byte how
   * many there are, or this value if the string goes on after them.
   */
  private static final int MORE = 8;

  /** The nodes, from the smallest label to the largest. */
  private int[] order = {};

  // Both are indexed by node.
  private int[] ranks = {};
  private long[] keys = {};

  private int[] moved = {};

  /** Returns the rank of each label. Equal labels have the same one. */
  int[] rank(Values labels) {
    int count = labels.size;
    if (order.length < count) {
      order = new int[count];
      ranks = new int[count];
      keys = new long[count];
      moved = new int[count];
    }
    for (int node = 0; node < count; node++) {
      order[node] = node;
    }
    rank(labels, 0, count, 0);
    return ranks;
  }

  int nodeOf(int rank) {
    return order[rank - 1];
  }

  /** Returns the rank of the label that equals a value, or {@link Tree#NONE}. */
  int find(Values labels, Value value) {
    for (int low = 0, high = labels.size; low < high; ) {
      int middle = (low + high) >>> 1;
      int comparison = labels.get(order[middle]).compareWith(value);
      if (comparison == 0) {
        return middle + 1;
      }
      low = comparison < 0 ? middle + 1 : low;
      high = comparison < 0 ? high : middle;
    }
    return Tree.NONE;
  }

  /**
   * Sorts and ranks the nodes in a range of {@link #order}. If the labels are strings, those in the
   * range have the same first {@code offset} bytes.
   */
  private void rank(Values labels, int from, int to, int offset) {
    boolean areStrings = labels.kind(0) == Kind.STRING;
    for (int at = from; at < to; at++) {
      int node = order[at];
      keys[node] = areStrings ? keyOf(labels.text(node), offset) : labels.integer(node);
    }
    distribute(from, to);
    insertionSort(from, to);
    for (int start = from, end = from; start < to; start = end) {
      long key = keys[order[start]];
      do {
        ranks[order[end++]] = start + 1;
      } while (end < to && keys[order[end]] == key);
      if (end - start > 1 && areStrings && (byte) key == MORE) {
        rank(labels, start, end, offset + MORE - 1);
      }
    }
  }

  private static long keyOf(Slice text, int offset) {
    int count = Math.min(text.length() - offset, MORE);
    long key = (Long.reverseBytes(text.skip(offset).head()) & ~0xFF) | count;
    // Flipping the sign makes signed keys compare as unsigned bytes do.
    return key ^ Long.MIN_VALUE;
  }

  /** Spreads the nodes over buckets by their keys, until no bucket has more than a few keys. */
  private void distribute(int from, int to) {
    long differences = 0;
    for (int at = from; at < to; at++) {
      differences |= keys[order[at]] ^ keys[order[from]];
    }
    if (to - from <= FEW || differences == 0) {
      return;
    }
    int bits = Math.min(MAX_RADIX_BITS, 1 + Integer.SIZE - Integer.numberOfLeadingZeros(to - from));
    // The highest bits in which the keys differ choose the bucket.
    int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(differences) - bits);
    // Each bucket's count becomes its start, and then its end as the bucket is filled.
    int[] bounds = new int[1 << bits];
    for (int at = from; at < to; at++) {
      moved[at] = order[at];
      bounds[bucketOf(order[at], shift, bits)]++;
    }
    int fullest = 0;
    for (int bucket = 0, start = from; bucket < bounds.length; bucket++) {
      fullest = Math.max(fullest, bounds[bucket]);
      start += bounds[bucket];
      bounds[bucket] = start - bounds[bucket];
    }
    for (int at = from; at < to; at++) {
      order[bounds[bucketOf(moved[at], shift, bits)]++] = moved[at];
    }
    for (int bucket = 0, start = from; fullest > FEW && start < to; start = bounds[bucket++]) {
      if (bounds[bucket] - start > FEW) {
        distribute(start, bounds[bucket]);
      }
    }
  }

  private int bucketOf(int node, int shift, int bits) {
    // With its sign flipped, a negative key comes before the others.
    return (int) ((keys[node] ^ Long.MIN_VALUE) >>> shift) & ((1 << bits) - 1);
  }

  private void insertionSort(int from, int to) {
    for (int next = from + 1; next < to; next++) {
      int node = order[next];
      int at = next;
      for (; at > from && keys[order[at - 1]] > keys[node]; at--) {
        order[at] = order[at - 1];
      }
      order[at] = node;
    }
  }
}
