package io.treegame.batch.read;

import io.treegame.format.csv.Table;
import io.treegame.output.Slice;
import io.treegame.query.QuerySettings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Looks for a table's header, which may stand under a title. */
final class HeaderSearch {
  static final int MAX_LINES = 20;
  private static final int MAX_LINE_BYTES = 1 << 16;

  private HeaderSearch() {}

  /**
   * Returns the table, and moves to its first row. If a query comes before any header, returns null
   * and leaves the input at its start. What looks like a row above the header is rejected.
   */
  static @Nullable Table find(Lines lines, int maxLines, QuerySettings settings, Chunk chunk)
      throws IOException {
    List<Long> strayRows = new ArrayList<>();
    TextOutline outline = null;
    boolean afterInput = false;
    lines.mark();
    while (lines.number() <= maxLines && lines.hasMore() && !JsonReader.startsArray(lines)) {
      Slice raw = lines.peek(MAX_LINE_BYTES);
      PastedLine line = outline == null ? PastedLine.of(raw) : PastedLine.after(outline, raw);
      afterInput |= line.label() == PastedLine.Label.INPUT;
      if (raw.length() == MAX_LINE_BYTES || (line.startsJson() && !line.comment())) {
        break;
      }
      // A # before a separator is the heading of a column of row numbers. Any other comment is no
      // header, even if it lists the fields.
      boolean isComment = line.comment() && ",;\t".indexOf(raw.at(1)) < 0;
      Table table = isComment ? null : Table.fromHeader(raw, settings.strict(), settings.keep());
      if (table != null) {
        strayRows.forEach(
            row ->
                chunk.addFault(
                    "this looks like a query, but stands above the table's header", row));
        lines.unmark();
        lines.nextLine();
        return table;
      }
      if (!line.comment() && Prose.resemblesQuery(raw)) {
        strayRows.add(lines.number());
      }
      // A title such as "[2024] results" starts like a query, so only a complete query counts.
      if (!line.isBlank() && (!line.comment() || afterInput)) {
        if (outline == null || !outline.continuesWith(line.content())) {
          outline = line.startsQuery() ? new TextOutline() : null;
        }
        if (line.startsJson() || (outline != null && outline.add(line.content()).isComplete())) {
          break;
        }
      }
      lines.nextLine();
    }
    lines.reset();
    return null;
  }
}
