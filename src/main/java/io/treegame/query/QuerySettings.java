package io.treegame.query;

import java.util.List;
import java.util.stream.Stream;

/**
 * The settings for parsing queries, which the stream job and the file commands share.
 *
 * @param maxBytes the size limit of a query, in bytes
 * @param layout the default layout, for a query without a {@code layout} field
 * @param rules the default rules, for a query without a {@code rules} field
 * @param path a JSON Pointer to the query within each record, or empty for the record itself
 * @param strict whether an unknown field is an error
 * @param keep the names of the fields to copy from the query to its result
 */
public record QuerySettings(
    int maxBytes, Layout layout, Rules rules, String path, boolean strict, List<String> keep) {
  /** The highest {@code maxBytes}: a query and its buffers have to fit in arrays. */
  public static final int MAX_BYTES_LIMIT = 1 << 30;

  public static final QuerySettings DEFAULT = withLimit(64 << 20);

  public QuerySettings {
    if (maxBytes < 1 || maxBytes > MAX_BYTES_LIMIT) {
      throw new IllegalArgumentException("query.max.bytes must be 1 to " + MAX_BYTES_LIMIT);
    }
  }

  /** Returns the default settings, but with this size limit. */
  public static QuerySettings withLimit(int maxBytes) {
    return new QuerySettings(maxBytes, Layout.LEVEL, Rules.CLASSIC, "", false, List.of());
  }

  public QuerySettings withPath(String otherPath) {
    return new QuerySettings(maxBytes, layout, rules, otherPath, strict, keep);
  }

  public QuerySettings withMaxBytes(int otherMaxBytes) {
    return new QuerySettings(otherMaxBytes, layout, rules, path, strict, keep);
  }

  /** Returns the error for a query over the size limit. */
  public InvalidQueryException oversize() {
    return new InvalidQueryException(
        ErrorCode.TOO_LARGE,
        "the query is over the limit of " + maxBytes + " bytes (query.max.bytes)");
  }

  public QuerySettings withDefaults(Layout otherLayout, Rules otherRules) {
    return new QuerySettings(maxBytes, otherLayout, otherRules, path, strict, keep);
  }

  /** Returns the names and indexes that the path consists of, without their escapes. */
  public List<String> pathSteps() {
    return Stream.of(path.split("/", -1))
        .skip(1)
        .map(step -> step.replace("~1", "/").replace("~0", "~"))
        .toList();
  }
}
