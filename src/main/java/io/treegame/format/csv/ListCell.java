package io.treegame.format.csv;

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
      Matcher repr = NUMPY_REPR.matcher(cell.text());
      return repr.matches() ? Slice.of(repr.group(1)) : cell;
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
