package io.treegame.cli;

import io.treegame.stream.InvalidSettingException;

/** What the commands share about their flags and their terminal. */
final class Flags {
  private Flags() {}

  static void requireRange(String flag, long value, long min, long max) {
    if (value < min || value > max) {
      String range = max == Long.MAX_VALUE ? "at least " + min : "from " + min + " to " + max;
      throw new InvalidSettingException(flag + " is " + value + ", but must be " + range);
    }
  }

  /** Java 17 cannot tell for a single descriptor, so the launcher lists those that are. */
  static boolean isTerminal(int descriptor) {
    return System.getProperty("treegame.terminals", "").contains(String.valueOf(descriptor));
  }
}
