package io.treegame.query;

/**
 * What both jobs may set about reading a query.
 *
 * @param maxBytes the size of the largest query
 * @param layout the layout of a query that names none
 */
public record QuerySettings(int maxBytes, Layout layout) {
  /** The highest {@code maxBytes}: a query and its buffers have to fit in arrays. */
  public static final int MAX_BYTES_LIMIT = 1 << 30;

  public static final QuerySettings DEFAULT = new QuerySettings(64 << 20, Layout.LEVEL);

  public QuerySettings {
    if (maxBytes < 1 || maxBytes > MAX_BYTES_LIMIT) {
      throw new IllegalArgumentException("query.max.bytes must be 1 to " + MAX_BYTES_LIMIT);
    }
  }
}
