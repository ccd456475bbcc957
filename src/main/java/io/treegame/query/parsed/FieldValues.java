package io.treegame.query.parsed;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.treegame.output.UserText;
import io.treegame.query.outcome.QueryId;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Interprets the value of each field. The JSON and text parsers share this class, so that they
 * accept the same values.
 */
public final class FieldValues {
  private static final String[] MISSING_CHILD = {"null", "None", "nan", "nil", "N", "#"};
  private static final Pattern INTEGER = Pattern.compile("(-?(?:0|[1-9][0-9]*+))(?:\\.0++)?");

  private FieldValues() {}

  public static boolean meansMissingChild(String word) {
    for (String missing : MISSING_CHILD) {
      if (missing.equalsIgnoreCase(word)) {
        return true;
      }
    }
    return false;
  }

  /** Marks the field as present. If it is a duplicate, records that error and returns false. */
  public static boolean claim(ParsedQuery query, Field field) {
    boolean first = query.claim(field);
    if (first || field == Field.RULES) {
      return true;
    }
    String reason = field.label() + " comes twice, but a query takes each field once";
    if (field == Field.MOVES) {
      query.labels().refuseMoves(reason);
    } else {
      query.invalid(reason);
    }
    return false;
  }

  public static void addEntry(ParsedQuery query, String text, boolean quoted) {
    if (query.isOpen() && (quoted || !meansMissingChild(text))) {
      query.addEntry(query.labels().entryFor("root[" + query.length + "]", text, quoted));
    } else {
      addClassicEntry(query, text.strip());
    }
  }

  private static void addClassicEntry(ParsedQuery query, String text) {
    long value = WholeNumber.parse(text);
    if (value != WholeNumber.INVALID) {
      query.addEntry(query.entryFor(value));
    } else if (meansMissingChild(text)) {
      query.addMissingChild();
    } else {
      query.invalid(
          "root["
              + query.length
              + "] is "
              + UserText.excerpt(text)
              + ", but must be a whole number or null; open rules (\"rules\":\"open\") also allow"
              + " strings");
      query.addMissingChild();
    }
  }

  public static void refuseEntry(ParsedQuery query, String found) {
    query.invalid(
        "root["
            + query.length
            + "] is "
            + found
            + ", but must be "
            + (query.isOpen() ? "a label" : "a whole number")
            + " or null");
    query.addMissingChild();
  }

  /** Sets a field from a single word, number or string. */
  public static void set(ParsedQuery query, Field field, String text, boolean quoted) {
    String word = text.strip();
    boolean accepted =
        switch (field) {
          case ROOT, MOVES -> false;
          case RULES -> setRules(query, word);
          case N -> (query.n = WholeNumber.parse(word)) != WholeNumber.INVALID;
          case X ->
              query.isOpen()
                  ? query.labels().setOpening(field, text, quoted)
                  : (query.x = move(word)) != WholeNumber.INVALID;
          case Y ->
              query.isOpen()
                  ? query.labels().setOpening(field, text, quoted)
                  : (query.y = move(word)) != WholeNumber.INVALID;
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

  public static void refuse(ParsedQuery query, Field field, String found) {
    String expected =
        switch (field) {
          case ROOT -> "a list such as [1,2,3], or nested nodes";
          case N -> "a whole number";
          case X, Y -> (query.isOpen() ? "a node's label" : "a whole number") + " or \"best\"";
          case RULES -> "\"classic\" or \"open\" (query.strict)";
          case MOVES -> "a list of nodes";
          case ID ->
              "a string or an integer of up to " + ParsedQuery.MAX_ID_CHARACTERS + " characters";
          case LAYOUT -> "\"level\" or \"heap\"";
          case SCORES -> "true or false";
        };
    String reason = field.label() + " is " + found + ", but must be " + expected;
    // Senders may use these two names for data of their own, which has always been ignored.
    if (field == Field.MOVES) {
      query.labels().refuseMoves(reason);
    } else if (field != Field.RULES || query.unknownFields.refuses("rules")) {
      query.invalid(reason);
    }
  }

  private static boolean setRules(ParsedQuery query, String word) {
    Rules rules = Rules.named(word);
    if (query.namedRules == null) {
      query.namedRules = rules;
    } else if (rules != null && rules != query.namedRules) {
      query.invalid("rules comes twice, as both classic and open");
    }
    return rules != null;
  }

  private static long move(String word) {
    return word.equalsIgnoreCase("best") ? ParsedQuery.BEST : WholeNumber.parse(word);
  }

  private static boolean setId(ParsedQuery query, String text, boolean quoted) {
    if (text.codePointCount(0, text.length()) > ParsedQuery.MAX_ID_CHARACTERS) {
      return false;
    }
    if (quoted) {
      query.setId(new QueryId(UserText.jsonString(text).getBytes(UTF_8), text));
      return true;
    }
    // Data frame libraries such as pandas may write the integer 7 as 7.0.
    Matcher integer = INTEGER.matcher(text);
    if (!integer.matches()) {
      return false;
    }
    query.setId(new QueryId(integer.group(1).getBytes(UTF_8), null));
    return true;
  }

  private static boolean setLayout(ParsedQuery query, String word) {
    for (Layout layout : Layout.values()) {
      if (layout.name().equalsIgnoreCase(word)) {
        query.layout = layout;
        return true;
      }
    }
    return false;
  }
}
