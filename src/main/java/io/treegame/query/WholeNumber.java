package io.treegame.query;

/**
 * Parses whole numbers written as 3, 3.0 or 3e0. The time is linear in the length of the text,
 * however large the exponent is.
 */
public final class WholeNumber {
  /** Returned for text that is not a number, or that has a fractional part. */
  public static final long INVALID = Long.MIN_VALUE;

  /** Larger magnitudes are clamped to this value, so that parsing cannot overflow. */
  public static final long HUGE = 100_000_000_000_000_000L;

  private WholeNumber() {}

  public static long parse(String text) {
    int exponentAt = Math.max(text.indexOf('e'), text.indexOf('E'));
    int end = exponentAt < 0 ? text.length() : exponentAt;
    int start = afterSign(text, 0);
    int dot = text.indexOf('.');
    long exponent = exponentAt < 0 ? 0 : exponent(text, exponentAt + 1);
    if (exponent == INVALID || dot > end || end - start < (dot < 0 ? 1 : 2)) {
      return INVALID;
    }
    long wholeDigits = (dot < 0 ? end : dot) - start + exponent;
    long value = 0;
    for (int at = start; at < end; at++) {
      // Full-width digits count too.
      int digit = Character.digit(text.charAt(at), 10);
      if (at == dot) {
        continue;
      }
      if (digit < 0 || (wholeDigits <= 0 && digit != 0)) {
        return INVALID;
      }
      if (wholeDigits-- > 0) {
        value = Math.min(HUGE, value * 10 + digit);
      }
    }
    for (; wholeDigits > 0 && value != 0 && value < HUGE; wholeDigits--) {
      value = Math.min(HUGE, value * 10);
    }
    return text.startsWith("-") ? -value : value;
  }

  /** Returns the number as a message shows it. */
  public static String describe(long number) {
    return Math.abs(number) == HUGE ? "a number of 18 digits or more" : Long.toString(number);
  }

  private static long exponent(String text, int from) {
    int start = afterSign(text, from);
    long value = 0;
    for (int at = start; at < text.length(); at++) {
      int digit = text.charAt(at) - '0';
      if (digit < 0 || digit > 9) {
        return INVALID;
      }
      value = Math.min(HUGE, value * 10 + digit);
    }
    return start == text.length() ? INVALID : text.charAt(from) == '-' ? -value : value;
  }

  private static int afterSign(String text, int at) {
    return text.startsWith("-", at) || text.startsWith("+", at) ? at + 1 : at;
  }
}
