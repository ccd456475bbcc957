package io.treegame.batch.read;

import io.treegame.format.csv.Table;
import io.treegame.output.Slice;
import io.treegame.query.QuerySettings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds the header lines of the CSV or TSV tables in one input. The first header may stand under a
 * title, within the first {@link #MAX_LINES} lines. Later ones come from files that were joined.
 */
final class Headers {
  static final int MAX_LINES = 20;
  private static final int MAX_LINE_BYTES = 1 << 16;
  private static final Pattern SEP = Pattern.compile("(?i)\\W?\"?sep=(\\p{ASCII})\"?[,;\t]*+");

  private final QuerySettings settings;
  private String separators = ",;\t|";

  Headers(QuerySettings settings) {
    this.settings = settings;
  }

  /**
   * Returns whether the line is Excel's {@code sep=X}. If so, later headers may use X as their
   * separator.
   */
  boolean isSeparatorLine(Slice line) {
    Matcher sep = SEP.matcher(line.limit(256).text());
    separators = sep.matches() ? sep.group(1) + separators.replace(sep.group(1), "") : separators;
    return sep.matches();
  }

  /** Reads a line as a header, with the separator that finds the most fields. */
  Table read(Slice line) {
    // A comment is no header, even if it lists the fields. A lone # heads a column of row numbers.
    boolean isComment = PastedLine.of(line).comment() && separators.indexOf(line.at(1)) < 0;
    Slice names = line.length() < MAX_LINE_BYTES && !isComment ? line : Slice.EMPTY;
    return separators
        .chars()
        .mapToObj(separator -> Table.fromHeader(names, (char) separator, settings))
        .max(Comparator.comparing(Table::fieldCount))
        .orElseThrow();
  }

  /**
   * Returns the first table, and moves to its first row. If a query comes before any header,
   * returns null and leaves the input at its start. What looks like a row above the header is
   * rejected.
   */
  @Nullable Table findFirst(Lines lines, int maxLines, Chunk chunk) throws IOException {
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
      Table table = read(raw);
      if (!isSeparatorLine(raw) && table.isComplete()) {
        String fault = "this looks like a query, but stands above the table's header";
        strayRows.forEach(row -> chunk.addFault(fault, row));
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
