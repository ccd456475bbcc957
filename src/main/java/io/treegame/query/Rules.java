package io.treegame.query;

import io.treegame.output.Slice;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which boards are legal, and so what a value means as a label. */
public enum Rules {
  /** An odd number n of nodes, with the values 1 to n. A number in a string is that number. */
  CLASSIC("a whole number"),
  /** Any number of nodes, with distinct integers or distinct strings. */
  OPEN("a 64-bit integer, or a string of up to 256 characters other than \"best\" and \"null\"");

  private static final List<String> MISSING_CHILD =
      List.of("null", "None", "nan", "nil", "undefined", "N", "#");

  /** Longer than any way to write a 64-bit integer that is in use, and quick to parse. */
  private static final int MAX_NUMBER_CHARACTERS = 64;

  /** What a label must be, for a message. */
  final String aLabel;

  Rules(String aLabel) {
    this.aLabel = aLabel;
  }

  public static boolean meansMissingChild(String word) {
    for (String missing : MISSING_CHILD) {
      if (missing.equalsIgnoreCase(word)) {
        return true;
      }
    }
    return false;
  }

  /** Returns whether the value asks the solver to choose the move. */
  boolean meansBest(Value value) {
    return (this == OPEN && value.kind() == Kind.STRING)
        ? value.text().is("best")
        : value.kind() != Kind.INTEGER && value.word().equalsIgnoreCase("best");
  }

  /** Returns the integer or the string that a value stands for, or null if it is no label. */
  @Nullable Value labelOf(@Nullable Value value) {
    if (value == null || value.kind() == Kind.INTEGER) {
      return value;
    }
    if (this == OPEN && value.kind() == Kind.STRING) {
      return isStringLabel(value.text()) ? value : null;
    }
    String word = value.text().text().strip();
    long number = WholeNumber.parse(word);
    if (this == CLASSIC || Math.abs(number) != WholeNumber.HUGE) {
      return number == WholeNumber.INVALID ? null : Value.of(number);
    }
    try {
      return word.length() > MAX_NUMBER_CHARACTERS
          ? null
          : Value.of(new BigDecimal(word).longValueExact());
    } catch (NumberFormatException | ArithmeticException notALong) {
      return null;
    }
  }

  /** Replaces a value of a list by its label, or returns false if it is none. */
  boolean makeLabel(Values list, int index) {
    Kind kind = list.kind(index);
    if (kind == Kind.INTEGER || (this == OPEN && kind == Kind.STRING)) {
      return kind == Kind.INTEGER || isStringLabel(list.text(index));
    }
    Value label = labelOf(list.get(index));
    if (label != null) {
      list.entries[index] = list.entryFor(label);
    }
    return label != null;
  }

  /**
   * Returns how many values at the list's start have become labels, all of the first one's kind.
   */
  int makeLabels(Values list) {
    int count = 0;
    while (count < list.size && makeLabel(list, count) && list.kind(count) == list.kind(0)) {
      count++;
    }
    return count;
  }

  private static boolean isStringLabel(Slice text) {
    return text.length() == "null".length()
        ? !text.is("best") && !text.text().equalsIgnoreCase("null")
        : text.hasAtMost(Label.MAX_CHARACTERS);
  }
}
