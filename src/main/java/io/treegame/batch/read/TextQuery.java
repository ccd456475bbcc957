package io.treegame.batch.read;

import io.treegame.output.ByteBuilder;
import io.treegame.output.Slice;
import java.io.IOException;

/** Collects the lines of one text query, which may have blank lines and comments between them. */
final class TextQuery {
  private final Lines lines;
  private final Chunk chunk;
  private final boolean commented;
  private final TextOutline outline = new TextOutline();
  private boolean doubleSpaced;

  /** If {@code commented}, the query stands in comments, which are then not skipped. */
  TextQuery(Lines lines, Chunk chunk, boolean commented) {
    this.lines = lines;
    this.chunk = chunk;
    this.commented = commented;
  }

  /**
   * Reads the query into the chunk. Returns true if it was closed by its last field or a blank
   * line, and false if it stopped only because something else began or the input ended.
   */
  boolean read(PastedLine first, boolean isFirstOfInput) throws IOException {
    chunk.begin(lines.number());
    take(first);
    boolean closed = outline.isClosed(true);
    while (!closed && lines.hasMore() && !JsonReader.startsArray(lines) && !isAtHeading()) {
      PastedLine line = PastedLine.after(outline, lines.peek());
      boolean counts = commented || !line.comment();
      if (line.startsSection()) {
        break;
      } else if (line.isBlank()) {
        closed = line.label() != PastedLine.Label.FENCE && endsAtBlankLine();
        lines.nextLine();
      } else if (counts && !line.startsJson() && outline.continuesWith(line.content())) {
        chunk.appendLineEnd();
        take(line);
        closed = outline.isClosed(false);
      } else if (line.comment() && !(counts && line.startsQuery())) {
        lines.nextLine();
      } else {
        break;
      }
    }
    // An input that holds only [] is a JSON array of no queries.
    if (!(isFirstOfInput && outline.isOnlyBrackets() && !closed && !lines.hasMore())) {
      chunk.end();
    }
    return closed;
  }

  /** A line such as "Rules:" is a heading or a field, and only the next line tells which. */
  private boolean isAtHeading() throws IOException {
    Slice line = lines.peek(Lines.PIECE_BYTES);
    if (outline.isInTree() || !TextOutline.mayBeHeading(line)) {
      return false;
    }
    ByteBuilder both = new ByteBuilder().add(line).add(' ');
    Slice next = lines.peekNextText();
    return next.length() == 0
        || new TextOutline().add(next).isComplete()
        || !TextOutline.mayStartQuery(Slice.of(both.add(next).toArray()));
  }

  private void take(PastedLine line) throws IOException {
    chunk.append(line.contentOrOversizeLine(lines.maxQueryBytes));
    outline.add(line.content());
    if (line.raw().length() > Math.max(lines.maxQueryBytes, Lines.PIECE_BYTES)) {
      // The line was cut, so assume that the unseen part closes the tree.
      outline.add(Slice.of("]"));
    }
    lines.nextLine();
  }

  /**
   * Returns whether a blank line ends the query. It does not if one came right after the first
   * field, because the text is then double-spaced.
   */
  private boolean endsAtBlankLine() {
    if (outline.isInTree()) {
      return false;
    }
    doubleSpaced |= outline.fieldCount() <= 1;
    return !doubleSpaced && !outline.awaitsValue();
  }
}
