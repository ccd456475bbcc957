package io.treegame.config;

import java.util.Locale;

/** What the stream job promises about each query's result. */
public enum Guarantee {
  /** Results and offsets commit in one Kafka transaction. */
  EXACTLY_ONCE,
  /**
   * Offsets are committed after their results, without transactions. A crash may repeat results.
   */
  AT_LEAST_ONCE;

  /** Returns the name as the setting spells it. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
