package io.treegame.cli;

import io.treegame.query.Layout;
import io.treegame.query.QuerySettings;
import picocli.CommandLine.Option;

/** The flags of the commands that read queries from files. */
final class QueryOptions {
  @Option(
      names = "--layout",
      paramLabel = "level|heap",
      description = "For queries that name no layout. Default: level.")
  private Layout layout = QuerySettings.DEFAULT.layout();

  @Option(
      names = "--query-max-bytes",
      paramLabel = "N",
      description = "Larger queries are rejected. Default: 67108864.")
  private int maxBytes = QuerySettings.DEFAULT.maxBytes();

  QuerySettings settings() {
    Flags.requireRange("--query-max-bytes", maxBytes, 1, QuerySettings.MAX_BYTES_LIMIT);
    return new QuerySettings(maxBytes, layout);
  }
}
