package io.treegame.query;

import io.treegame.output.Slice;

/**
 * The heap that one value may take while it is decoded, solved and encoded. Whatever grows with the
 * input is counted here before it is allocated. The count depends only on the input, and not on
 * what earlier queries have left in reused arrays, so a query always gets the same verdict.
 */
public final class MemoryLimit {
  public static final long NONE = Long.MAX_VALUE;

  /** For each node: the draft's arrays, which grow by half at a time, and the tree's. */
  static final int NODE_BYTES = 36;

  /** More for a value that is no small number, apart from its text. */
  static final int WIDE_BYTES = 18;

  /** More under open rules, to sort the labels. */
  static final int RANK_BYTES = 20;

  /** More to find the {@code scores}. They are written once the tree's arrays have been let go. */
  static final int SCORE_BYTES = 21;

  private final long limit;
  private long taken;

  public MemoryLimit(long bytes) {
    limit = bytes;
  }

  public static InvalidQueryException exceeded(String what) {
    return new InvalidQueryException(
        ErrorCode.TOO_LARGE,
        what
            + " would take more memory than treegame can spare; raise its heap with"
            + " JAVA_OPTS=-Xmx");
  }

  /** No label or id is over 1 KB. Only a longer text is large while it is a string too. */
  static long bytesFor(Slice text) {
    return text.length() * (text.length() > 4 * Label.MAX_CHARACTERS ? 8L : 3L);
  }

  /** Counts these bytes, or rejects the query as {@code too_large}. */
  public void take(long bytes) {
    taken += bytes;
    if (taken > limit) {
      throw exceeded("the query");
    }
  }

  /**
   * Ends the count for a query. Returns whether it has grown the reused arrays so far that they
   * should be let go.
   */
  public boolean release() {
    boolean wasLarge = taken > limit / 16;
    taken = 0;
    return wasLarge;
  }
}
