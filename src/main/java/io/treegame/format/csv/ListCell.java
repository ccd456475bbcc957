package io.treegame.format.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.treegame.format.text.Tokenizer;
import io.treegame.output.ByteBuilder;
import io.treegame.output.Slice;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A list in a cell. The cell shows where it ends, so it may lack its brackets or its commas. */
final class ListCell {
  /** NumPy's repr of an array, which may name the type after the list. */
  private static final Pattern NUMPY_REPR =
      Pattern.compile("(?s)array\\((\\[.*])(?:,\\s*+dtype=[^)]*+)?\\)");

  private ListCell() {}

  /**
   * Turns 1,2,3 and [1 2 3] into [1,2,3]. Leaves anything else as it is, for the parser to judge.
   */
  static Slice withPunctuation(Slice cell) {
    if (cell.at(0) == 'a') {
      // With one character for each byte, the match's indexes are those of the cell.
      String text = new String(cell.bytes(), cell.from(), cell.length(), ISO_8859_1);
      Matcher repr = NUMPY_REPR.matcher(text);
      return repr.matches() ? cell.limit(repr.end(1)).skip(repr.start(1)) : cell;
    }
    boolean hasCommas = cell.indexOf(',', 0) < cell.length();
    Tokenizer tokens = new Tokenizer(cell);
    boolean hasBrackets = tokens.token() == Tokenizer.Token.OPEN;
    if (hasBrackets && hasCommas) {
      return cell;
    }
    ByteBuilder list = new ByteBuilder().add(hasBrackets ? "" : "[");
    int copied = cell.from();
    for (boolean afterEntry = false;
        !hasCommas && tokens.token() != Tokenizer.Token.END;
        tokens.advance()) {
      boolean isEntry =
          tokens.token() == Tokenizer.Token.WORD || tokens.token() == Tokenizer.Token.QUOTED;
      if (afterEntry && isEntry) {
        list.add(cell.bytes(), copied, tokens.start()).add(',');
        copied = tokens.start();
      }
      afterEntry = isEntry;
    }
    list.add(cell.bytes(), copied, cell.to()).add(hasBrackets ? "" : "]");
    return new Slice(list.array(), 0, list.length());
  }
}
