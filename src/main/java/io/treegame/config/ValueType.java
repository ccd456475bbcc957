package io.treegame.config;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * What kind of value a setting takes.
 *
 * @param label stands for the value in {@code --help}
 * @param expected completes the sentence "It must be ..."
 * @param parser returns nothing for a text that is not such a value
 */
public record ValueType<T>(String label, String expected, Function<String, Optional<T>> parser) {
  /** On or off. Its flag takes no value. */
  public static final ValueType<Boolean> SWITCH = oneOf(List.of(true, false));

  /** Kafka's rule for a topic's name. */
  static final Pattern TOPIC_NAME = Pattern.compile("(?!\\.\\.?$)[\\w.-]{1,249}");

  static ValueType<String> jsonPointer() {
    return new ValueType<>(
        "POINTER",
        "a JSON Pointer, such as /after or /data/query",
        text -> Optional.of(text).filter(pointer -> pointer.matches("(/([^~]|~[01])*+)?")));
  }

  static ValueType<String> text(String label) {
    return new ValueType<>(label, "text", Optional::of);
  }

  static ValueType<String> topic() {
    return new ValueType<>(
        "TOPIC",
        "a topic name: 1 to 249 of a-z A-Z 0-9 . _ -",
        text -> Optional.of(text).filter(TOPIC_NAME.asMatchPredicate()));
  }

  static ValueType<Integer> number(String label, int min, int max) {
    return new ValueType<>(
        label,
        "a whole number from " + min + " to " + max,
        text ->
            Optional.of(text)
                .filter(digits -> digits.matches("\\+?0*\\d{1,10}"))
                .map(Long::valueOf)
                .filter(number -> number >= min && number <= max)
                .map(Long::intValue));
  }

  /** One of these values, in any letter case. */
  static <T> ValueType<T> oneOf(List<T> values) {
    List<String> names = values.stream().map(v -> v.toString().toLowerCase(Locale.ROOT)).toList();
    return new ValueType<>(
        String.join("|", names),
        "one of " + String.join(", ", names),
        text -> values.stream().filter(v -> v.toString().equalsIgnoreCase(text)).findFirst());
  }

  /** One of these upper-case names, in any letter case, or the empty text. */
  static ValueType<String> emptyOr(String... names) {
    return new ValueType<>(
        String.join("|", names),
        String.join(" or ", names),
        text ->
            Optional.of(text.toUpperCase(Locale.ROOT))
                .filter(name -> name.isEmpty() || List.of(names).contains(name)));
  }

  static ValueType<List<String>> commaSeparated(String label) {
    return new ValueType<>(
        label,
        "a list with commas",
        text ->
            Optional.of(
                Arrays.stream(text.split(","))
                    .map(String::strip)
                    .filter(item -> !item.isEmpty())
                    .distinct()
                    .toList()));
  }
}
