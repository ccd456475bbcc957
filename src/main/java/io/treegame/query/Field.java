package io.treegame.query;

import io.treegame.output.Spelling;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The fields of a query. */
public enum Field {
  ROOT,
  N,
  X,
  Y,
  ID,
  LAYOUT,
  SCORES,
  RULES,
  MOVES;

  public static final List<Field> ALL = List.of(values());

  private final String label = name().toLowerCase(Locale.ROOT);

  /** Returns the field that a key, a name or a column heading stands for, in any letter case. */
  public static @Nullable Field named(String name) {
    String lowerCase = name.toLowerCase(Locale.ROOT);
    for (Field field : ALL) {
      if (field.label.equals(lowerCase)) {
        return field;
      }
    }
    return lowerCase.equals("tree") ? ROOT : null;
  }

  /**
   * Returns the field that a name is at most one typing slip away from, or null. Only {@code
   * layout}, {@code rules} and {@code moves} are tried: if a misspelling of one of these were
   * ignored like any unknown field, another question would be answered without an error.
   */
  public static @Nullable Field resembling(String name) {
    for (Field field : List.of(LAYOUT, RULES, MOVES)) {
      if (Spelling.isWithinOneSlip(name.toLowerCase(Locale.ROOT), field.label)) {
        return field;
      }
    }
    return null;
  }

  public String label() {
    return label;
  }

  /** Returns what a word stands for as the value of {@code layout} or {@code rules}, or null. */
  public @Nullable Enum<?> choiceNamed(String word) {
    for (Enum<?> choice : this == LAYOUT ? Layout.values() : Rules.values()) {
      if (choice.name().equalsIgnoreCase(word)) {
        return choice;
      }
    }
    return null;
  }
}
