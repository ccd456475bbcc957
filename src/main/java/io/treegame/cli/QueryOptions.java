package io.treegame.cli;

import io.treegame.config.Settings;
import io.treegame.query.QuerySettings;

/** The flags of the commands that read queries. */
final class QueryOptions {
  private QueryOptions() {}

  static SettingFlags flags() {
    return addTo(new SettingFlags());
  }

  static SettingFlags addTo(SettingFlags flags) {
    return flags
        .add("--layout", Settings.QUERY_LAYOUT)
        .add("--rules", Settings.QUERY_RULES)
        .add("--query-max-bytes", Settings.QUERY_MAX_BYTES)
        .add("--query-path", Settings.QUERY_PATH)
        .add("--strict", Settings.QUERY_STRICT)
        .add("--keep", Settings.QUERY_KEEP);
  }

  static QuerySettings settings(SettingFlags flags) {
    return Settings.forQueries(flags::get);
  }
}
