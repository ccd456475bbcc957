package io.treegame.cli;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/**
 * Flags of {@code stream} that mean nothing to another command. It accepts them so that the same
 * arguments can be reused.
 */
@SuppressWarnings("UnusedVariable")
final class IgnoredStreamFlags {
  @Option(
      names = {"--workers", "--http-port"},
      hidden = true)
  private List<String> values = new ArrayList<>();

  @Option(
      names = {"--create-topics", "--until-end"},
      hidden = true)
  private boolean[] switches = {};
}
