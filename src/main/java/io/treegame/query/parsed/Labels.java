package io.treegame.query.parsed;

import io.treegame.output.UserText;
import io.treegame.query.outcome.Label;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The labels that a query names: those of its tree under open rules, and those of its moves. */
public final class Labels {
  private static final String A_LABEL =
      "a 64-bit integer, or a string of up to "
          + Label.MAX_CHARACTERS
          + " characters other than \"best\"";

  /** Longer than any way to write a 64-bit integer that is in use, and quick to parse. */
  private static final int MAX_NUMBER_CHARACTERS = 64;

  private final ParsedQuery query;

  /** The entry of a node in the parsed tree is its index here, plus one. */
  private final List<Label> nodes = new ArrayList<>();

  public final List<Label> moves = new ArrayList<>();

  // Null stands for "best".
  public @Nullable Label x;
  public @Nullable Label y;

  /** What is wrong with the moves. It counts only without x, beside which they are ignored. */
  public @Nullable String movesProblem;

  Labels(ParsedQuery query) {
    this.query = query;
  }

  public Label ofEntry(int entry) {
    return nodes.get(entry - 1);
  }

  /** Returns the entry that stands for a node, or records why the value is no label. */
  public int entryFor(String place, String text, boolean quoted) {
    Label label = parse(text, quoted);
    if (label == null) {
      query.invalid(place + " is " + UserText.excerpt(text) + ", but a label must be " + A_LABEL);
    } else if (!nodes.isEmpty() && nodes.get(0).isNumber() != label.isNumber()) {
      query.invalid(
          place
              + " is "
              + label
              + " and another node is "
              + nodes.get(0)
              + ", but the labels of a tree are all integers or all strings");
    }
    query.memory.requireLabels(nodes.size() + moves.size());
    nodes.add(label == null ? Label.of(0) : label);
    return nodes.size();
  }

  /** Sets x or y, and returns whether the value is a label or "best". */
  boolean setOpening(Field field, String text, boolean quoted) {
    Label label = parse(text, quoted);
    x = field == Field.X ? label : x;
    y = field == Field.Y ? label : y;
    return label != null || (quoted ? text.equals("best") : text.equalsIgnoreCase("best"));
  }

  public void addMove(String text, boolean quoted) {
    // Classic rules take a number in a string for the number, here as everywhere.
    Label label = query.isOpen() ? parse(text, quoted) : parse(text.strip(), false);
    if (label == null) {
      refuseMove(UserText.excerpt(text));
    } else if (query.memory.holdsLabels(nodes.size() + moves.size())) {
      // The solver rejects a list that has stopped here, unless an x makes it ignore the moves.
      moves.add(label);
    }
  }

  public void refuseMove(String found) {
    refuseMoves(
        "moves["
            + moves.size()
            + "] is "
            + found
            + ", but must be "
            + (query.isOpen() ? A_LABEL : "a whole number"));
  }

  public void refuseMoves(String reason) {
    movesProblem = movesProblem == null ? reason : movesProblem;
  }

  private static @Nullable Label parse(String text, boolean quoted) {
    if (quoted) {
      boolean fits = text.codePointCount(0, text.length()) <= Label.MAX_CHARACTERS;
      return fits && !text.equals("best") ? Label.of(text) : null;
    }
    try {
      return text.length() > MAX_NUMBER_CHARACTERS
          ? null
          : Label.of(new BigDecimal(text).longValueExact());
    } catch (NumberFormatException | ArithmeticException notALong) {
      return null;
    }
  }
}
