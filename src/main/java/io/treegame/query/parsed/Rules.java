package io.treegame.query.parsed;

import org.jspecify.annotations.Nullable;

/** Which boards are legal. */
public enum Rules {
  /** An odd number n of nodes, with the values 1 to n. */
  CLASSIC,
  /** Any number of nodes, with distinct integers or distinct strings. */
  OPEN;

  /** Returns the rules that a word names, in any letter case, or null. */
  public static @Nullable Rules named(String word) {
    return word.equalsIgnoreCase("open") ? OPEN : word.equalsIgnoreCase("classic") ? CLASSIC : null;
  }
}
