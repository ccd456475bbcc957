package io.treegame.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/**
 * Lets a command that only reads take {@code stream}'s {@code --from}. The dlq commands refuse it:
 * it looks like a filter, and a replay cannot be undone.
 */
final class IgnoredStart {
  @Option(names = "--from", hidden = true)
  private @Nullable String where;

  void warnIfGiven() {
    if (where != null) {
      Exit.tell("--from has no effect on this command; --since chooses queries by time");
    }
  }
}
