package io.treegame.config;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Optional;

/** Where a new job starts. */
public sealed interface StartFrom {
  record Earliest() implements StartFrom {}

  record Latest() implements StartFrom {}

  /** The first record whose timestamp is not before this time. */
  record At(Instant time) implements StartFrom {}

  /**
   * Reads {@code earliest}, {@code latest}, or an ISO 8601 time or date, which is UTC by default.
   */
  static Optional<StartFrom> parse(String text) {
    if (text.equalsIgnoreCase("earliest") || text.equalsIgnoreCase("latest")) {
      return Optional.of(text.equalsIgnoreCase("latest") ? new Latest() : new Earliest());
    }
    try {
      String time = text.length() == "2026-01-31".length() ? text + "T00:00" : text;
      // date +%z prints the offset without the colon that Java wants.
      time = time.replaceFirst("(T.*[+-]\\d\\d)(\\d\\d)$", "$1:$2");
      var parsed = DateTimeFormatter.ISO_DATE_TIME.withZone(ZoneOffset.UTC).parse(time);
      Instant instant = Instant.ofEpochMilli(Instant.from(parsed).toEpochMilli());
      // Kafka gives negative timestamps special meanings.
      return Optional.of(instant.isBefore(Instant.EPOCH) ? new Earliest() : new At(instant));
    } catch (DateTimeException | ArithmeticException notATime) {
      return Optional.empty();
    }
  }
}
