package io.treegame.query;

import java.math.BigDecimal;
import java.util.List;

/** Which boards are legal, and so what a value means as a label. */
public enum Rules {
  /** An odd number n of nodes, with the values 1 to n. A number in a string is that number. */
  CLASSIC("a whole number"),
  /** Any number of nodes, with distinct integers or distinct strings. */
  OPEN("a 64-bit integer, or a string of up to 256 characters other than \"best\" and \"null\"");

  private static final List<String> MISSING_CHILD = List.of("null", "None", "nan", "nil", "N", "#");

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
  boolean meansBest(Values values, int index) {
    Kind kind = values.kind(index);
    return (this == OPEN && kind == Kind.STRING)
        ? values.text(index).is("best")
        : kind != Kind.INTEGER && values.text(index).text().strip().equalsIgnoreCase("best");
  }

  /** Returns whether the value is a label, which it then leaves as an integer or a string. */
  boolean makeLabel(Values values, int index) {
    Kind kind = values.kind(index);
    if (kind == Kind.INTEGER) {
      return true;
    }
    Slice text = values.text(index);
    if (this == OPEN && kind == Kind.STRING) {
      return text.length() == "null".length()
          ? !text.is("best") && !text.text().equalsIgnoreCase("null")
          : text.hasAtMost(Label.MAX_CHARACTERS);
    }
    String word = text.text().strip();
    long number = WholeNumber.parse(word);
    if (number == WholeNumber.INVALID) {
      return false;
    }
    try {
      boolean needsAllDigits = this == OPEN && Math.abs(number) == WholeNumber.HUGE;
      if (needsAllDigits && word.length() > MAX_NUMBER_CHARACTERS) {
        return false;
      }
      values.replace(index, needsAllDigits ? new BigDecimal(word).longValueExact() : number);
      return true;
    } catch (NumberFormatException | ArithmeticException notALong) {
      return false;
    }
  }
}
