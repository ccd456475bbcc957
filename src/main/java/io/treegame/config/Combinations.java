package io.treegame.config;

import java.util.List;

/** Checks which settings go together. An empty one counts as not set, and no error quotes one. */
record Combinations(Settings settings) {
  boolean has(Setting<String> setting) {
    return !settings.get(setting).isEmpty();
  }

  /** Refuses the first without the second. */
  void needs(Setting<String> setting, Setting<String> needed) {
    needsOneOf(setting, List.of(needed));
  }

  void needsOneOf(Setting<String> setting, List<Setting<String>> needed) {
    if (has(setting) && needed.stream().noneMatch(this::has)) {
      List<String> keys = needed.stream().map(Setting::key).toList();
      throw new InvalidSettingException(setting.key() + " needs " + String.join(" or ", keys));
    }
  }

  /** Refuses more than one of these. */
  void atMostOne(List<Setting<String>> alternatives) {
    List<String> given = alternatives.stream().filter(this::has).map(Setting::key).toList();
    if (given.size() > 1) {
      throw new InvalidSettingException(
          String.join(" and ", given) + " exclude each other; set only one");
    }
  }
}
