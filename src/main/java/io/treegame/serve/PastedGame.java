package io.treegame.serve;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.treegame.batch.FirstQuery;
import io.treegame.batch.read.Input;
import io.treegame.query.InvalidQueryException;
import io.treegame.query.Layout;
import io.treegame.query.QuerySettings;
import io.treegame.query.Rules;
import io.treegame.query.SolvedGame;
import java.io.IOException;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads what a person has pasted into the page. It is more lenient than the API, which must never
 * guess: here the person sees the tree that was understood. A tree needs no {@code x}, may have any
 * labels, and may lack its quotes and brackets.
 */
record PastedGame(int maxBytes, Layout layout, Consumer<Throwable> bugLog) {
  private static final String VALUE_START = "([\\[,=]\\s{0,80}+)";
  private static final String BARE_VALUE = "([^\\[\\]{},=\"\\r\\n]{1,256}+)(?=[,\\]\\r\\n]|$)";

  /**
   * Finds each value, which follows "[", "," or "=". Group 2 is a value without quotes. A quoted
   * string is matched too, so that nothing inside it is taken for a value.
   */
  private static final Pattern VALUE =
      Pattern.compile("\"[^\"]*+\"|" + VALUE_START + "(?:'[^']*+'|" + BARE_VALUE + ")");

  /** Unlike {@link Rules#meansMissingChild}, this leaves "N" and "nan" to be labels among words. */
  private static final Pattern KEYWORD =
      Pattern.compile("(?i)null|none|nil|undefined|#|true|false");

  private static final Pattern NUMBER = Pattern.compile("[-+.\\d]+");
  private static final Pattern LIST_WITHOUT_BRACKETS =
      Pattern.compile("[^\\[\\]{}=,]*+,[^\\[\\]{}=]*+");

  /**
   * Returns the game under the first reading that fits.
   *
   * @throws InvalidQueryException with the fault that the most lenient reading found
   */
  SolvedGame read(byte[] pasted) throws IOException {
    try {
      // These come first, because only they read "2" as a number and "null" as a missing child.
      return read(pasted, Rules.CLASSIC);
    } catch (InvalidQueryException notClassic) {
      try {
        return read(pasted, Rules.OPEN);
      } catch (InvalidQueryException notOpen) {
        return read(tidied(new String(pasted, UTF_8)).getBytes(UTF_8), Rules.OPEN);
      }
    }
  }

  private SolvedGame read(byte[] text, Rules rules) throws IOException {
    QuerySettings reading = QuerySettings.withLimit(maxBytes).withDefaults(layout, rules);
    return FirstQuery.solveOrStart(Input.ofText(text, reading), reading, bugLog);
  }

  /** Gives the text straight quotes and brackets. If one label is a word, all become strings. */
  private static String tidied(String pasted) {
    String text = pasted.replaceAll("[“”„]", "\"").replaceAll("[‘’]", "'").strip();
    text = LIST_WITHOUT_BRACKETS.matcher(text).matches() ? "[" + text + "]" : text;
    boolean hasWords =
        VALUE
            .matcher(text)
            .results()
            .anyMatch(it -> isBareLabel(it) && !NUMBER.matcher(it.group(2).strip()).matches());
    return hasWords ? VALUE.matcher(text).replaceAll(PastedGame::quoted) : text;
  }

  private static String quoted(MatchResult value) {
    return Matcher.quoteReplacement(
        isBareLabel(value) ? value.group(1) + '"' + value.group(2).strip() + '"' : value.group());
  }

  private static boolean isBareLabel(MatchResult value) {
    return value.group(2) != null && !KEYWORD.matcher(value.group(2).strip()).matches();
  }
}
