package io.treegame.serve;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.treegame.batch.FirstQuery;
import io.treegame.batch.read.Input;
import io.treegame.query.InvalidQueryException;
import io.treegame.query.QuerySettings;
import io.treegame.query.Rules;
import io.treegame.query.SolvedGame;
import java.io.IOException;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads what a person has pasted into the page. It is more lenient than the API, which must never
 * guess: here the person sees the tree that was understood. A tree needs no {@code x}, may have any
 * labels, and its words need no quotes.
 */
record PastedGame(QuerySettings settings, Consumer<Throwable> bugLog) {
  /** A string in quotes, or else words that stand for a whole value: after "[", "," or "=". */
  private static final Pattern QUOTED_OR_WORDS =
      Pattern.compile(
          "\"[^\"]*+\"|'[^']*+'|([\\[,=]\\s{0,80}+)(\\p{L}[\\p{L}\\p{M}\\p{N}"
              + " _.-]{0,255}+)(?=[,\\]\\r"
              + "\\n"
              + "]|$)");

  private static final Pattern KEYWORD =
      Pattern.compile("(?i)null|none|nil|nan|undefined|true|false");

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
        return read(withQuotedWords(new String(pasted, UTF_8)).getBytes(UTF_8), Rules.OPEN);
      }
    }
  }

  private SolvedGame read(byte[] text, Rules rules) throws IOException {
    QuerySettings reading = settings.withDefaults(settings.layout(), rules);
    return FirstQuery.solveOrStart(Input.ofText(text, reading), reading, bugLog);
  }

  private static String withQuotedWords(String text) {
    return QUOTED_OR_WORDS
        .matcher(text)
        .replaceAll(
            found -> {
              String words = found.group(2);
              boolean stays = words == null || KEYWORD.matcher(words.strip()).matches();
              return Matcher.quoteReplacement(
                  stays ? found.group() : found.group(1) + '"' + words.strip() + '"');
            });
  }
}
