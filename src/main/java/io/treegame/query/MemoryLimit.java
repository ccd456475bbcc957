package io.treegame.query;

import io.treegame.output.Slice;

/**
 * The heap that one value may take while it is decoded, solved and encoded. Whatever grows with the
 * input is counted here before it is allocated. The count depends only on the input, and not on
 * what earlier queries have left in reused arrays, so a query always gets the same verdict.
 */
public final class MemoryLimit {
  public static final long NONE = Long.MAX_VALUE;

  /**
   * Bytes for each node or move, in the draft's arrays, which grow by half at a time, and in the
   * tree's.
   */
  static final int NODE_BYTES = 36;

  /**
   * Extra bytes for a label that is a string, negative or over 31 bits, which {@link Values} keeps
   * in a second table. Its text is counted by {@link #bytesFor}.
   */
  static final int WIDE_BYTES = 18;

  /** Extra bytes for each node under open rules, for the arrays in which the labels are sorted. */
  static final int RANK_BYTES = 20;

  /**
   * Extra bytes for each node to compute the {@code scores}. Encoding them is not counted, because
   * a large tree's arrays have been released by then.
   */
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

  /**
   * Returns the bytes to count for a text: three times its size, or eight times if it is over 1 KB.
   * A text that long is neither a label nor an id, and the Java strings that are made of it while
   * it is checked are large enough to matter.
   */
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
