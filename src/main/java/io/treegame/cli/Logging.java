package io.treegame.cli;

import io.treegame.config.Settings;

/** Passes the {@code log.*} settings to {@code treegame-logback.xml}, as system properties. */
final class Logging {
  private static final String FORMAT = "treegame.log.format";

  private Logging() {}

  /** Must run before the first logger is created, which is when Logback reads the properties. */
  static void configure(Settings settings) {
    System.setProperty(FORMAT, settings.get(Settings.LOG_FORMAT));
    System.getProperties().putIfAbsent("treegame.log.level", settings.get(Settings.LOG_LEVEL));
    System.setProperty("treegame.log.kafka.level", settings.get(Settings.LOG_KAFKA_LEVEL));
  }

  /**
   * Turns logging off for a short command that has no log. Otherwise the first logger that a
   * library creates would start Logback, which takes 0.2 s.
   */
  static void turnOff() {
    System.setProperty("slf4j.provider", "org.slf4j.helpers.NOP_FallbackServiceProvider");
    System.setProperty("slf4j.internal.verbosity", "WARN");
  }

  static boolean isJson() {
    return "json".equals(System.getProperty(FORMAT));
  }
}
