package io.treegame.cli;

import io.treegame.config.Settings;

/** The flags that say which job on which cluster a command is about. */
final class ClusterFlags {
  private ClusterFlags() {}

  static SettingFlags create() {
    return new SettingFlags()
        .add("--bootstrap-server", Settings.BOOTSTRAP_SERVERS)
        .add("--input-topic", Settings.INPUT_TOPIC)
        .add("--output-topic", Settings.OUTPUT_TOPIC)
        .add("--dlq-topic", Settings.DLQ_TOPIC)
        .add("--group", Settings.GROUP);
  }

  /** Also has the flags that say how the job reads queries. */
  static SettingFlags ofJob() {
    return QueryOptions.addTo(create());
  }

  /** Returns all the flags of {@code stream} that stand for settings. */
  static SettingFlags ofStream() {
    return ofJob()
        .add("--from", Settings.START_FROM)
        .add("--workers", Settings.WORKERS)
        .add("--http-port", Settings.HTTP_PORT);
  }
}
