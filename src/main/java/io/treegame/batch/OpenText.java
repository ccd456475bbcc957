package io.treegame.batch;

import io.treegame.batch.PastedLine.Label;
import io.treegame.query.TextOutline;

/** A text query that has begun on a line. It knows which further lines belong to it. */
final class OpenText {
  private static final int END_BYTES = 2048;

  final Draft draft;
  final TextOutline outline = new TextOutline();
  private int parts;
  private boolean doubleSpaced;
  private boolean endedByBlankLine;

  OpenText(PastedLine first, Draft draft) {
    this.draft = draft;
    add(first.asText());
  }

  /** Takes the line if it belongs to the query, or stands in the middle of it and says nothing. */
  boolean take(PastedLine line, Lines lines, boolean isComment) {
    // Inside a tree a leading # is a missing child, and not the mark of a comment.
    PastedLine part =
        line.comment()
                && outline.isInTree()
                && outline.goesOnWith(lines.bytes(), lines.start(), lines.end())
            ? new PastedLine(lines.bytes(), lines.start(), lines.end(), Label.NONE, false)
            : line;
    if (part.isBlank()) {
      if (line.label() != Label.FENCE && !outline.isInTree()) {
        // A blank line after the very first field shows that the whole query is spaced like that.
        doubleSpaced |= outline.fieldCount() <= 1;
        endedByBlankLine = !doubleSpaced && !outline.awaitsValue();
      }
      return outline.isInTree() || endedByBlankLine;
    }
    if (isComment && part.comment()) {
      return true;
    }
    part = part.startsJson() ? part : part.asText();
    if (part.startsJson() || !outline.goesOnWith(part.bytes(), part.from(), part.to())) {
      return false;
    }
    add(part);
    return true;
  }

  boolean isClosed() {
    return endedByBlankLine || outline.isClosed(parts == 1);
  }

  /** A file that holds only [] is an array of no queries. */
  boolean isEmptyArray(long lastLine) {
    return draft.line == 1
        && lastLine <= 3
        && draft.bytes().length() < 8
        && draft.bytes().toString().matches("\\[\\s*]\\s*");
  }

  private void add(PastedLine part) {
    draft.addLine(part.bytes(), part.from(), part.to());
    if (part.to() - part.from() > 2 * END_BYTES) {
      // The middle of a long line is all tree.
      outline.add(part.bytes(), part.from(), part.from() + END_BYTES);
      outline.add(part.bytes(), part.to() - END_BYTES, part.to());
    } else {
      outline.add(part.bytes(), part.from(), part.to());
    }
    parts++;
  }
}
