package io.treegame.config;

/** When to check that the brokers have written each transaction's markers (KAFKA-20734). */
public enum MarkerCheck {
  /** Unless the brokers are known to run a release from before the fault. */
  AUTO,
  ON,
  /** For brokers that have the fix. A client cannot detect the fix, so the user has to say so. */
  OFF
}
