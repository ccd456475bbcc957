package io.treegame.batch.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.treegame.output.Slice;
import java.util.regex.Pattern;

/** Tells a mistyped query from a sentence that only mentions a list. */
final class Prose {
  private static final int HEAD_BYTES = 200;
  private static final int TAIL_BYTES = 100;

  /**
   * How many letters of ordinary words a line may have and still count as a query. A few allow for
   * a typo, and more are allowed if the line also names a field.
   */
  private static final int MAX_LETTERS = 3;

  private static final int MAX_LETTERS_BESIDE_FIELD = 12;

  private static final Pattern LIST =
      Pattern.compile("[\\[{(]\\s*+[\"']?\\d[^\\]})]*+|\\d++(?:,\\s*+\\w++){2,}+");
  private static final Pattern FIELD =
      Pattern.compile("(?i)\\b(?:root|tree|n|x|y|id|layout|scores|rules|moves)\\W?\\s*+[=:]");
  private static final Pattern NOT_PROSE =
      Pattern.compile("(?i)[^\\s=:]*+\\s*+[=:]\\s*+\\S*+|\\b(?:root|tree|n|x|y)\\b|\\P{L}");

  private Prose() {}

  /**
   * Returns whether the line has a list, a number or an equals sign, and hardly any other words.
   */
  static boolean resemblesQuery(Slice line) {
    String sample =
        line.limit(HEAD_BYTES).text()
            + line.skip(Math.max(HEAD_BYTES, line.length() - TAIL_BYTES)).text();
    String besideList = LIST.matcher(sample).replaceAll(" ");
    int letters = NOT_PROSE.matcher(besideList).replaceAll("").getBytes(UTF_8).length;
    return !besideList.equals(sample)
        && besideList.matches("(?s).*[=\\d].*")
        && letters <= (namesField(besideList) ? MAX_LETTERS_BESIDE_FIELD : MAX_LETTERS);
  }

  static boolean namesField(String text) {
    return FIELD.matcher(text).find();
  }
}
