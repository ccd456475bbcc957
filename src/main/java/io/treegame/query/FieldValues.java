package io.treegame.query;

import java.util.Locale;
import java.util.Set;

/** What the value of each field means. JSON and text share it, so they cannot disagree. */
final class FieldValues {
  private static final Set<String> MISSING_CHILD = Set.of("null", "none", "nil", "n", "#", "nan");

  private FieldValues() {}

  static boolean meansMissingChild(String word) {
    return word.length() <= 4 && MISSING_CHILD.contains(word.toLowerCase(Locale.ROOT));
  }

  /** Notes the field as present, and returns whether its value is still wanted. */
  static boolean claim(Query query, Field field) {
    boolean first = query.claim(field);
    if (!first) {
      query.invalid(field.label() + " comes twice, but a query takes each field once");
    }
    return first;
  }

  static void addEntry(Query query, String text) {
    long value = WholeNumber.parse(text);
    if (value != WholeNumber.INVALID) {
      query.addEntry(query.entryFor(value));
    } else if (meansMissingChild(text)) {
      query.addMissingChild();
    } else {
      refuseEntry(query, UserText.excerpt(text));
    }
  }

  static void refuseEntry(Query query, String found) {
    query.invalid(
        "root[" + query.length + "] is " + found + ", but must be a whole number or null");
    query.addMissingChild();
  }

  /** Sets a field from a single word, number or string. */
  static void set(Query query, Field field, String text, boolean quoted) {
    String word = text.strip();
    boolean accepted =
        switch (field) {
          case ROOT -> false;
          case N -> (query.n = WholeNumber.parse(word)) != WholeNumber.INVALID;
          case X -> (query.x = move(word)) != WholeNumber.INVALID;
          case Y -> (query.y = move(word)) != WholeNumber.INVALID;
          case ID -> setId(query, text, quoted);
          case LAYOUT -> setLayout(query, word);
          case SCORES ->
              !quoted
                  && ((query.scores = word.equalsIgnoreCase("true"))
                      || word.equalsIgnoreCase("false"));
        };
    if (!accepted) {
      refuse(query, field, (quoted ? "the string " : "") + UserText.excerpt(text));
    }
  }

  static void refuse(Query query, Field field, String found) {
    String expected =
        switch (field) {
          case ROOT -> "a list such as [1,2,3], or nested nodes";
          case N -> "a whole number";
          case X, Y -> "a whole number or \"best\"";
          case ID -> "a string or an integer of up to " + Query.MAX_ID_CHARACTERS + " characters";
          case LAYOUT -> "\"level\" or \"heap\"";
          case SCORES -> "true or false";
        };
    query.invalid(field.label() + " is " + found + ", but must be " + expected);
  }

  private static long move(String word) {
    return word.equalsIgnoreCase("best") ? Query.BEST : WholeNumber.parse(word);
  }

  private static boolean setId(Query query, String text, boolean quoted) {
    if (text.codePointCount(0, text.length()) > Query.MAX_ID_CHARACTERS) {
      return false;
    }
    if (quoted) {
      query.id.add('"').add(UserText.jsonEscaped(text)).add('"');
      query.idText = text;
      return true;
    }
    // Data frames write the integer 7 as 7.0.
    String integer = text.replaceFirst("\\.0+$", "");
    if (!integer.matches("-?(0|[1-9][0-9]*)")) {
      return false;
    }
    query.id.add(integer);
    return true;
  }

  private static boolean setLayout(Query query, String word) {
    for (Layout layout : Layout.values()) {
      if (layout.name().equalsIgnoreCase(word)) {
        query.layout = layout;
        return true;
      }
    }
    return false;
  }
}
