package io.treegame.cli;

import io.treegame.stream.InvalidSettingException;
import io.treegame.stream.KafkaSettings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Catches misspelt keys, which would otherwise leave a default in force unnoticed. */
final class KeyCheck {
  private static final int TYPO_DISTANCE = 2;

  private final Set<String> known = new TreeSet<>(KafkaSettings.knownKeys());

  KeyCheck() {
    known.addAll(Settings.DEFAULTS.keySet());
  }

  /** Fails on an unknown key. Returns warnings for those that a Kafka plug-in may know. */
  List<String> require(Set<String> keys, String origin) {
    List<String> warnings = new ArrayList<>();
    for (String key : new TreeSet<>(keys)) {
      if (known.contains(key)) {
        continue;
      }
      String nearest = known.contains("kafka." + key) ? "kafka." + key : nearestTo(key);
      boolean typo = nearest.endsWith("." + key) || distance(key, nearest) <= TYPO_DISTANCE;
      if (!typo && key.startsWith("kafka.")) {
        warnings.add(key + " in " + origin + " is unknown to Kafka's clients; passing it on");
      } else if (!typo && keys.stream().anyMatch(Settings::isSecret)) {
        throw new InvalidSettingException(
            "unknown setting in "
                + origin
                + " (not shown: it may be part of a secret). A value"
                + " that goes on in the next line needs a \\ at the end of each line");
      } else {
        throw new InvalidSettingException(
            "unknown setting " + key + " in " + origin + "; did you mean " + nearest + "?");
      }
    }
    return warnings;
  }

  /** A variable may be meant for someone else, so an unknown one never stops the job. */
  List<String> warnOf(Set<String> keysFromEnvironment) {
    return keysFromEnvironment.stream()
        .filter(key -> !known.contains(key))
        .map(key -> key + " in the environment is unknown; did you mean " + nearestTo(key) + "?")
        .toList();
  }

  private String nearestTo(String key) {
    return Collections.min(known, Comparator.comparingInt(other -> distance(key, other)));
  }

  /** Levenshtein's. */
  private static int distance(String from, String to) {
    int[] row = new int[to.length() + 1];
    Arrays.setAll(row, column -> column);
    for (int i = 1; i <= from.length(); i++) {
      int diagonal = row[0];
      row[0] = i;
      for (int j = 1; j <= to.length(); j++) {
        int replace = diagonal + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replace, 1 + Math.min(row[j], row[j - 1]));
      }
    }
    return row[to.length()];
  }
}
