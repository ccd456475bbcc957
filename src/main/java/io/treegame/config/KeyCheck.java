package io.treegame.config;

import io.treegame.output.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Catches misspelled keys, which would otherwise leave a default in force unnoticed. */
public final class KeyCheck {
  /**
   * Keys of Confluent's clients. An error may quote such a key, because it cannot be a piece of a
   * secret that was wrapped onto a line of its own.
   */
  private static final String OF_CONFLUENT = "(schema\\.registry|bearer\\.auth)\\.[a-z.]+";

  private final Set<String> known = new TreeSet<>(Settings.definitions().keySet());

  /** Takes the {@code kafka.*} keys that the Kafka clients know. */
  public KeyCheck(Set<String> kafkaKeys) {
    known.addAll(kafkaKeys);
  }

  /** Fails on an unknown key. Returns warnings for those that a Kafka plug-in may know. */
  public List<String> require(Set<String> keys, String origin) {
    List<String> warnings = new ArrayList<>();
    for (String key : new TreeSet<>(keys)) {
      if (known.contains(key)) {
        continue;
      }
      boolean typo = withPrefix(key).isPresent() || Spelling.correct(key, known).isPresent();
      if (!typo && key.startsWith("kafka.")) {
        warnings.add(key + " in " + origin + " is unknown to Kafka's clients; passing it on");
      } else if (!typo
          && !key.matches(OF_CONFLUENT)
          && keys.stream().anyMatch(Settings::isSecret)) {
        throw new InvalidSettingException(
            "unknown setting in "
                + origin
                + " (not shown: it may be part of a secret). A value"
                + " that goes on in the next line needs a \\ at the end of each line");
      } else {
        throw new InvalidSettingException(
            "unknown setting " + key + " in " + origin + hintFor(key));
      }
    }
    return warnings;
  }

  /** An environment variable may be meant for another program, so an unknown one only warns. */
  public List<String> warnOf(Set<String> keysFromEnvironment) {
    return keysFromEnvironment.stream()
        .filter(key -> !known.contains(key))
        .map(key -> key + " in the environment is unknown" + hintFor(key))
        .toList();
  }

  /** Finds the setting that a client of Kafka or of the registry calls by this key. */
  private Optional<String> withPrefix(String key) {
    return Stream.of("kafka." + key, "schema.registry." + key).filter(known::contains).findFirst();
  }

  private String hintFor(String key) {
    return withPrefix(key)
        .or(() -> Spelling.suggest(key, known))
        .map(meant -> "; did you mean " + meant + "?")
        .orElse("; config/treegame.properties lists the settings");
  }
}
