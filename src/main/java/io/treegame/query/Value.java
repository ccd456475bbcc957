package io.treegame.query;

import io.treegame.output.Slice;

/** A value as its format shows it. Only a word, a string and a fault have a text, in UTF-8. */
public record Value(Kind kind, long integer, Slice text) {
  public static final Value LIST = new Value(Kind.LIST, 0, Slice.EMPTY);

  public static Value of(long integer) {
    return new Value(Kind.INTEGER, integer, Slice.EMPTY);
  }

  public static Value of(Kind kind, Slice text) {
    return new Value(kind, 0, text);
  }

  /**
   * Returns the value of a float or a double. A whole number is written with all its digits, where
   * Java would round it and use an exponent. NaN is null, because data frames write it for a
   * missing value, and an infinity is a string, because JSON has no such number.
   */
  public static Value ofReal(Number real) {
    long whole = real.longValue();
    boolean isWhole = whole == real.doubleValue() && whole != 0 && whole != Long.MAX_VALUE;
    String number = isWhole ? whole + ".0" : real.toString();
    Kind kind = number.endsWith("Infinity") ? Kind.STRING : Kind.WORD;
    return of(number.equals("NaN") ? Kind.NULL : kind, Slice.of(number));
  }

  public static Value fault(String reason) {
    return of(Kind.FAULT, Slice.of(reason));
  }

  /** Returns the text without white space around it, if it is short enough to be a keyword. */
  String word() {
    return text.strip().length() > 32 ? "" : text.text().strip();
  }

  Label label() {
    return kind == Kind.INTEGER ? Label.of(integer) : Label.of(text.text());
  }

  /** Orders labels: integers by value, and strings by their bytes, and so by their code points. */
  int compareWith(Value other) {
    if (kind != other.kind) {
      return kind.compareTo(other.kind);
    }
    return kind == Kind.INTEGER
        ? Long.compare(integer, other.integer)
        : text.compareBytes(other.text);
  }

  /** Returns the value as a message shows it. */
  @Override
  public String toString() {
    return switch (kind) {
      case LIST -> "a list";
      case OBJECT -> "an object";
      case INTEGER -> WholeNumber.describe(integer);
      default -> (kind == Kind.STRING ? "the string " : "") + text.excerpt();
    };
  }
}
