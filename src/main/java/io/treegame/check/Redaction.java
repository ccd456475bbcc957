package io.treegame.check;

import io.treegame.config.Settings;
import io.treegame.kafka.KafkaSettings;
import io.treegame.output.UserText;
import java.util.List;
import java.util.Set;

/** Keeps secrets out of the report, which people paste into tickets. */
final class Redaction {
  private static final String HIDDEN = "(hidden)";

  /** These only sound like secrets, and tell a reader which login is in use. */
  private static final String HARMLESS = "schema\\.registry\\..*(source|type|store\\.location)";

  private Redaction() {}

  /** Returns a line KEY=VALUE for each setting. */
  static List<String> lines(Settings settings) {
    Set<String> kafkaKeys = KafkaSettings.knownKeys();
    return settings.effective().entrySet().stream()
        .map(
            entry -> {
              String key = entry.getKey();
              String value = entry.getValue().strip();
              // A plug-in may call its secret anything.
              boolean ofPlugin = key.startsWith("kafka.") && !kafkaKeys.contains(key);
              boolean secret = ofPlugin || (Settings.isSecret(key) && !key.matches(HARMLESS));
              return printable(key + "=" + (secret && !value.isEmpty() ? HIDDEN : value));
            })
        .toList();
  }

  /** Returns the text on one line, without the user, password and query of any URL in it. */
  static String printable(String text) {
    return UserText.printable(text)
        .replaceAll("://.*@", "://" + HIDDEN + "@")
        .replaceAll("(://[^\\s?]*\\?)\\S+", "$1" + HIDDEN);
  }
}
