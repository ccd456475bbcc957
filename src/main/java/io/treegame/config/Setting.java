package io.treegame.config;

/**
 * The definition of one setting. The help text of its flag is made from this, and a test checks
 * that {@code config/treegame.properties} has the same description and default.
 *
 * <p>Kafka's {@code ConfigDef} does the same job, but {@code solve} shares these definitions, and
 * it starts faster because it loads no Kafka class.
 */
public record Setting<T>(String key, ValueType<T> type, String defaultValue, String description) {
  /**
   * Returns the value that a text stands for. Spaces around it do not count.
   *
   * @param name what an error calls the setting: its key, or the flag that it came from
   */
  public T parse(String name, String text) {
    String stripped = text.strip();
    return type.parser()
        .apply(stripped)
        .orElseThrow(
            () ->
                new InvalidSettingException(
                    name + " is '" + stripped + "', but must be " + type.expected()));
  }
}
