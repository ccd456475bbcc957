package io.treegame.output;

import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Finds the name that a user meant. It finds none rather than a far-fetched one. */
public final class Spelling {
  private static final int TYPO_DISTANCE = 2;
  private static final int SHORTEST_PART = 3;

  private Spelling() {}

  /** Returns the name that the word misspells, or else the only one that it is a part of. */
  public static Optional<String> suggest(String word, Collection<String> names) {
    String lowerCase = word.toLowerCase(Locale.ROOT);
    return correct(lowerCase, names).or(() -> complete(undashed(lowerCase), names));
  }

  /** Returns the nearest name, if at most two characters and half of either word are wrong. */
  public static Optional<String> correct(String word, Collection<String> names) {
    String bare = undashed(word);
    return names.stream()
        .filter(name -> isTypo(bare, undashed(name)))
        .min(Comparator.comparingInt(name -> distance(bare, undashed(name))));
  }

  /**
   * Returns whether the word is the name, or differs from it by one typing slip. A slip adds, drops
   * or replaces one character, or swaps two neighbours.
   */
  public static boolean isWithinOneSlip(String word, String name) {
    int same = 0;
    while (same < Math.min(word.length(), name.length())
        && word.charAt(same) == name.charAt(same)) {
      same++;
    }
    // These are the lengths of what differs, between the common start and the common end.
    int inWord = word.length() - same;
    int inName = name.length() - same;
    while (Math.min(inWord, inName) > 0
        && word.charAt(same + inWord - 1) == name.charAt(same + inName - 1)) {
      inWord--;
      inName--;
    }
    return Math.max(inWord, inName) <= 1
        || (inWord == 2
            && inName == 2
            && word.charAt(same) == name.charAt(same + 1)
            && word.charAt(same + 1) == name.charAt(same));
  }

  private static boolean isTypo(String word, String name) {
    int shorter = Math.min(word.length(), name.length());
    return distance(word, name) <= Math.min(TYPO_DISTANCE, shorter / 2);
  }

  private static Optional<String> complete(String part, Collection<String> names) {
    List<String> matches =
        names.stream()
            .filter(name -> undashed(name).startsWith(part) || name.endsWith("." + part))
            .toList();
    boolean isClear = part.length() >= SHORTEST_PART && matches.size() == 1;
    return isClear ? Optional.of(matches.get(0)) : Optional.empty();
  }

  /** All flags start with dashes, which therefore say nothing about how alike two are. */
  private static String undashed(String word) {
    return word.replaceFirst("^-+", "");
  }

  /** Returns the Levenshtein distance: how many characters must be added, dropped or replaced. */
  private static int distance(String from, String to) {
    int[] row = new int[to.length() + 1];
    Arrays.setAll(row, column -> column);
    for (int i = 1; i <= from.length(); i++) {
      int diagonal = row[0];
      row[0] = i;
      for (int j = 1; j <= to.length(); j++) {
        int replace = diagonal + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replace, 1 + Math.min(row[j], row[j - 1]));
      }
    }
    return row[to.length()];
  }
}
