package io.treegame.cli;

import io.treegame.config.Setting;
import io.treegame.config.ValueType;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Spec;

/** Gives a command flags that stand for settings, with help texts from their definitions. */
@Command
final class SettingFlags {
  private record Flag(String name, Setting<?> setting) {}

  // Both are by the key of the setting. There are no options unless picocli reads the arguments.
  private final Map<String, Flag> flags = new LinkedHashMap<>();
  private final Map<String, OptionSpec> options = new HashMap<>();

  SettingFlags add(String flag, Setting<?> setting) {
    flags.put(setting.key(), new Flag(flag, setting));
    return this;
  }

  private static OptionSpec optionFor(String flag, Setting<?> setting) {
    OptionSpec.Builder option = OptionSpec.builder(flag);
    if (setting.type().equals(ValueType.SWITCH)) {
      option.type(Boolean.class).description(setting.description());
    } else {
      String defaultValue = setting.defaultValue();
      option
          .type(String.class)
          .paramLabel(setting.type().label())
          .description(
              setting.description()
                  + (defaultValue.isEmpty() ? "" : " Default: " + defaultValue + "."));
    }
    return option.build();
  }

  /** picocli calls this with the command that has this object as a mixin. */
  @Spec(Spec.Target.MIXEE)
  void addTo(CommandSpec command) {
    flags.forEach(
        (key, flag) ->
            command.addOption(
                options.computeIfAbsent(key, any -> optionFor(flag.name, flag.setting))));
  }

  /** Returns the values of the flags that the user gave, by the keys of their settings. */
  Map<String, String> given() {
    Map<String, String> given = new HashMap<>();
    options.forEach(
        (key, option) -> {
          Object value = option.getValue();
          if (value != null) {
            given.put(key, value.toString());
          }
        });
    return given;
  }

  /**
   * Returns a flag's value or its default, for commands that take no settings from a file or the
   * environment.
   */
  <T> T get(Setting<T> setting) {
    String flag = Objects.requireNonNull(flags.get(setting.key())).name;
    return setting.parse(flag, given().getOrDefault(setting.key(), setting.defaultValue()));
  }
}
