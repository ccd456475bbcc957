package io.treegame.cli;

import io.treegame.query.Layout;
import io.treegame.query.QuerySettings;
import io.treegame.stream.InvalidSettingException;
import io.treegame.stream.KafkaSettings;
import io.treegame.stream.StreamSettings;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/** The settings by key, with their defaults, and what they mean. */
final class Settings {
  static final Map<String, String> DEFAULTS =
      Map.ofEntries(
          Map.entry("kafka.bootstrap.servers", "localhost:9092"),
          Map.entry("input.topic", "treegame-queries"),
          Map.entry("output.topic", "treegame-results"),
          Map.entry("dlq.topic", "treegame-dlq"),
          Map.entry("group", "treegame"),
          Map.entry("workers", "1"),
          Map.entry("instance.id", ""),
          Map.entry("commit.interval.ms", "100"),
          Map.entry("query.max.bytes", String.valueOf(QuerySettings.DEFAULT.maxBytes())),
          Map.entry("query.layout", "level"),
          Map.entry("output.drop.headers", "__TypeId__,content-type,contentType,__value_schema_id"),
          Map.entry("create.partitions", "6"),
          Map.entry("http.host", "127.0.0.1"),
          Map.entry("http.port", "9464"),
          Map.entry("log.format", "text"),
          Map.entry("log.kafka.level", "off"));

  private final Map<String, String> values = new HashMap<>(DEFAULTS);

  Settings(Map<String, String> overrides) {
    values.putAll(overrides);
  }

  static boolean isSecret(String key) {
    return key.matches("(?is).*(password|secret|jaas|\\.key|token).*");
  }

  String text(String key) {
    return Objects.requireNonNull(values.get(key)).strip();
  }

  int number(String key, int min, int max) {
    String text = text(key);
    if (!text.matches("\\d{1,10}") || Long.parseLong(text) < min || Long.parseLong(text) > max) {
      throw wrong(key, "a whole number from " + min + " to " + max);
    }
    return Integer.parseInt(text);
  }

  String choice(String key, String... choices) {
    String chosen = text(key).toLowerCase(Locale.ROOT);
    if (!List.of(choices).contains(chosen)) {
      throw wrong(key, "one of " + String.join(", ", choices));
    }
    return chosen;
  }

  /** Has to come before the first logger is made, which is when Logback reads these. */
  void applyToLogging() {
    System.setProperty("treegame.log.format", choice("log.format", "text", "json"));
    System.setProperty(
        "treegame.log.kafka.level",
        choice("log.kafka.level", "off", "error", "warn", "info", "debug"));
  }

  KafkaSettings kafka() {
    Map<String, String> kafka = new HashMap<>(values);
    kafka.keySet().removeIf(key -> !key.startsWith("kafka."));
    return new KafkaSettings(kafka);
  }

  StreamSettings stream(boolean createTopics, boolean untilEnd) {
    String instance = text("instance.id");
    return new StreamSettings(
        kafka(),
        text("input.topic"),
        text("output.topic"),
        text("dlq.topic"),
        text("group"),
        instance.isEmpty() ? UUID.randomUUID().toString().substring(24) : instance,
        number("workers", 1, 1024),
        Duration.ofMillis(number("commit.interval.ms", 0, 3_600_000)),
        new QuerySettings(
            number("query.max.bytes", 1, QuerySettings.MAX_BYTES_LIMIT),
            Layout.valueOf(choice("query.layout", "level", "heap").toUpperCase(Locale.ROOT))),
        list("output.drop.headers"),
        number("create.partitions", 1, 100_000),
        createTopics,
        untilEnd);
  }

  private Set<String> list(String key) {
    return Arrays.stream(text(key).split(","))
        .map(String::strip)
        .filter(item -> !item.isEmpty())
        .collect(Collectors.toUnmodifiableSet());
  }

  private InvalidSettingException wrong(String key, String expected) {
    return new InvalidSettingException(key + " is '" + text(key) + "', but must be " + expected);
  }
}
