package io.treegame.format.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.treegame.format.text.TextCursor;
import io.treegame.format.text.Tokenizer;
import io.treegame.format.text.Tokenizer.Token;
import io.treegame.output.ByteBuilder;
import io.treegame.output.Slice;
import io.treegame.query.Rules;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A list in a cell. The cell shows where it ends, so it may lack its brackets or its commas. */
final class ListCell {
  private static final Pattern START =
      Pattern.compile("\"?([\\[{']|array\\(|-?\\d[\\d.]*+[ ,]++[-\\dnN#])");

  /** NumPy's repr of an array, which may name the type after the list. */
  private static final Pattern NUMPY_REPR =
      Pattern.compile("(?s)array\\((\\[.*])(?:,\\s*+dtype=[^)]*+)?\\)");

  /** An element of a text array that Postgres wrote without quotes. Only NULL is no string. */
  private static final Pattern BARE_ELEMENT = Pattern.compile("\"[^\"]*+\"|NULL\\b|([^\\s,{}]++)");

  /**
   * The largest Postgres array whose bare words are put in quotes. Doing so makes several copies of
   * the cell, which no memory limit counts.
   */
  private static final int MAX_BARE_BYTES = 1 << 20;

  private ListCell() {}

  static boolean seemsList(Slice cell) {
    return cell.at(0) == '[' || START.matcher(cell.limit(32).text()).lookingAt();
  }

  /**
   * Turns 1,2,3 and [1 2 3] into [1,2,3]. Leaves anything else as it is, for the parser to judge.
   */
  static Slice withPunctuation(Slice cell) {
    if (cell.at(0) == 'a') {
      Matcher repr = NUMPY_REPR.matcher(charsOf(cell));
      return repr.matches() ? cell.limit(repr.end(1)).skip(repr.start(1)) : cell;
    } else if (cell.at(0) == '{'
        && cell.length() <= MAX_BARE_BYTES
        && hasBareWord(new Tokenizer(cell))) {
      Matcher elements = BARE_ELEMENT.matcher(charsOf(cell));
      String quoted = elements.replaceAll(element -> element.start(1) < 0 ? "$0" : "\"$0\"");
      return Slice.of(quoted.getBytes(ISO_8859_1));
    }
    boolean hasBrackets = new Tokenizer(cell).token() == Token.OPEN;
    Slice list = cell.indexOf(',', 0) < cell.length() ? cell : withCommas(cell, hasBrackets);
    return hasBrackets ? list : Slice.of(("[" + charsOf(list) + "]").getBytes(ISO_8859_1));
  }

  /**
   * Decodes the cell as Latin-1. With one character for each byte, the indexes of a match in the
   * string are also indexes into the cell.
   */
  static String charsOf(Slice cell) {
    return new String(cell.bytes(), cell.from(), cell.length(), ISO_8859_1);
  }

  /**
   * Puts commas between entries that are separated by white space. A gap of several spaces could
   * hide a missing child, so such a cell is returned unchanged, and is then rejected. The exception
   * is a list in which all entries are padded to the longest, as NumPy prints it.
   */
  private static Slice withCommas(Slice cell, boolean mayBePadded) {
    ByteBuilder list = new ByteBuilder();
    Set<Integer> widths = new HashSet<>();
    boolean hasWideGap = false;
    int longest = 0;
    int entryEnd = -1;
    for (Tokenizer tokens = new Tokenizer(cell); tokens.token() != Token.END; tokens.advance()) {
      boolean isEntry = tokens.token() == Token.WORD || tokens.token() == Token.QUOTED;
      if (isEntry && entryEnd >= 0) {
        list.add(',');
        String gap = new Slice(cell.bytes(), entryEnd, tokens.start()).text();
        if (!gap.contains("\n")) {
          hasWideGap |= gap.length() > 1;
          widths.add(tokens.end() - entryEnd);
        }
      }
      list.add(cell.bytes(), tokens.start(), tokens.end());
      longest = Math.max(longest, tokens.end() - tokens.start());
      entryEnd = isEntry ? tokens.end() : -1;
    }
    boolean isPadded = mayBePadded && widths.equals(Set.of(longest + 1));
    return hasWideGap && !isPadded ? cell : new Slice(list.array(), 0, list.length());
  }

  private static boolean hasBareWord(Tokenizer tokens) {
    for (; tokens.token() != Token.END; tokens.advance()) {
      if (tokens.token() == Token.WORD
          && tokens.smallNumber() < 0
          && !Rules.meansMissingChild(tokens.text())
          && !TextCursor.isBareNumber(tokens.text())) {
        return true;
      }
    }
    return false;
  }
}
