package io.treegame.batch.read;

import io.treegame.output.Slice;
import java.io.IOException;

/** Reads one query from each line, as JSON or as text. */
final class LineReader implements FormatReader {
  private final Lines lines;

  LineReader(Lines lines) {
    this.lines = lines;
  }

  @Override
  public void readNext(Chunk chunk) throws IOException {
    Slice line = lines.peek();
    Slice content = line.skipAll(" \t");
    if (content.length() > 0 && content.at(0) != '#' && !content.startsWith('/', '/')) {
      chunk.add(line, lines.number());
    }
    lines.nextLine();
  }

  /**
   * Returns whether the line is known to be one whole query without parsing it, which keeps files
   * of plain lines fast. That is so if the next line starts with the same bracket or field name. A
   * query has its opening bracket and each field only once, so that line must start another query.
   */
  boolean isAtWholeQuery() throws IOException {
    Slice head = lines.peek(Lines.PIECE_BYTES);
    int opening;
    if (head.at(0) == '{' || (head.at(0) == '[' && Character.isDigit(head.at(1)))) {
      opening = 1;
    } else {
      opening = Character.isLetter(head.at(0)) ? TextOutline.lengthOfFirstName(head) : 0;
    }
    return opening > 0 && lines.nextStartsWith(lines.peek().limit(opening));
  }
}
