package io.treegame.cli;

import io.treegame.config.InvalidSettingException;

/** Range checks for flags and terminal detection, which the commands share. */
final class Flags {
  private Flags() {}

  static void requireRange(String flag, long value, long min, long max) {
    if (value < min || value > max) {
      String range = max == Long.MAX_VALUE ? "at least " + min : "from " + min + " to " + max;
      throw new InvalidSettingException(flag + " is " + value + ", but must be " + range);
    }
  }

  /**
   * Java 17 cannot test whether a given file descriptor is a terminal, so the launcher script
   * passes that in a system property.
   */
  static boolean isTerminal(int descriptor) {
    return System.getProperty("treegame.terminals", "").contains(String.valueOf(descriptor));
  }
}
