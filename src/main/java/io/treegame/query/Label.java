package io.treegame.query;

import io.treegame.output.ByteBuilder;
import io.treegame.output.UserText;
import org.jspecify.annotations.Nullable;

/**
 * The name of a node: a 64-bit integer, or else a string.
 *
 * @param text the string, or null for a number
 */
public record Label(long number, @Nullable String text) implements Comparable<Label> {
  public static final int MAX_CHARACTERS = 256;

  /** Shared labels for small numbers, so that most answers allocate no label. */
  private static final Label[] SMALL = new Label[1024];

  static {
    for (int number = 0; number < SMALL.length; number++) {
      SMALL[number] = new Label(number, null);
    }
  }

  public static Label of(long number) {
    return number >= 0 && number < SMALL.length ? SMALL[(int) number] : new Label(number, null);
  }

  public static Label of(String text) {
    return new Label(0, text);
  }

  public boolean isNumber() {
    return text == null;
  }

  /** Returns the number or the string itself, with nothing escaped. */
  public String plain() {
    return text == null ? Long.toString(number) : text;
  }

  public void appendJsonTo(ByteBuilder out) {
    if (text == null) {
      out.addNumber(number);
    } else {
      out.add(UserText.jsonString(text));
    }
  }

  /** Numbers are ordered by value, and come before strings, which are ordered by code point. */
  @Override
  public int compareTo(Label other) {
    if (text == null || other.text == null) {
      return text != null ? 1 : other.text != null ? -1 : Long.compare(number, other.number);
    }
    // String.compareTo goes by UTF-16 units, which puts an emoji before U+FF21.
    for (int at = 0; at < Math.min(text.length(), other.text.length()); at++) {
      if (text.charAt(at) != other.text.charAt(at)) {
        return Integer.compare(orderOf(text.charAt(at)), orderOf(other.text.charAt(at)));
      }
    }
    return text.length() - other.text.length();
  }

  /** Returns the label as a message shows it. */
  @Override
  public String toString() {
    return text == null ? plain() : UserText.excerpt(text);
  }

  private static int orderOf(char unit) {
    return Character.isSurrogate(unit) ? unit + Character.MIN_SUPPLEMENTARY_CODE_POINT : unit;
  }
}
