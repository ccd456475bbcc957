package io.treegame.query.parsed;

import io.treegame.query.outcome.ErrorCode;

/** The heap that parsing, solving and encoding one query may use, apart from the query's bytes. */
public record MemoryLimit(long bytes) {
  public static final MemoryLimit NONE = new MemoryLimit(Long.MAX_VALUE);

  /** The parsed query's arrays, which grow by half at a time, and the tree's. */
  private static final int NODE_BYTES = 36;

  /** The search for the scores, and their JSON. */
  private static final int SCORE_BYTES = 45;

  /** A label's objects apart from its characters, its places in lists, and its node's arrays. */
  private static final int LABEL_BYTES = 170;

  /** A query may be one long string, which the general parser decodes to UTF-16 and copies. */
  private static final int TEXT_COPIES = 8;

  /** Returns what is left for the nodes while the general parser reads a text of this length. */
  public MemoryLimit afterText(int length) {
    long needed = (long) TEXT_COPIES * length;
    require(needed);
    return new MemoryLimit(bytes - needed);
  }

  public void requireNodes(int nodes) {
    require((long) nodes * NODE_BYTES);
  }

  boolean holdsLabels(int labels) {
    return (long) labels * LABEL_BYTES <= bytes;
  }

  public void requireLabels(int labels) {
    require((long) labels * LABEL_BYTES);
  }

  public void requireScores(int nodes) {
    require((long) nodes * (NODE_BYTES + SCORE_BYTES));
  }

  public static InvalidQueryException exceeded(String what) {
    return new InvalidQueryException(
        ErrorCode.TOO_LARGE,
        what + " would take more memory than treegame can spare; raise its heap (-Xmx)");
  }

  private void require(long needed) {
    if (needed > bytes) {
      throw exceeded("the query");
    }
  }
}
