package io.treegame.batch;

import io.treegame.batch.PastedLine.Label;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sorts lines into JSON queries, text queries, table rows, skipped parts and strays. */
final class LineFinder {
  private static final int HEADER_LINES = 20;
  private static final int MAX_TITLE_BYTES = 1 << 16;

  private final int limit;

  /** Early lines that are no queries. If a table's header follows, they were its title. */
  private final List<Draft> strays = new ArrayList<>();

  private boolean sawQuery;
  private @Nullable Table table;
  private @Nullable OpenJson json;
  private @Nullable OpenText text;

  /** The line of an Input label that no query has followed yet, or 0. */
  private long bareLabelLine;

  /** Whether the latest Input label stood in a comment, so that its query may too. */
  private boolean commentedInput;

  private boolean inSkippedPart;

  LineFinder(int limit) {
    this.limit = limit;
  }

  void addLine(Lines lines, Chunk chunk) {
    byte[] bytes = lines.bytes();
    int from = lines.start();
    int to = lines.end();
    if (table != null) {
      table.addLine(bytes, from, to, lines.number(), chunk);
      return;
    }
    if (json != null && json.goesOnWith(bytes, from, to)) {
      from = json.add(bytes, from, to);
      closeJsonIf(json.isClosed(), chunk);
      if (from == to) {
        return;
      }
    }
    closeJsonIf(true, chunk);
    if (text == null && sawQuery && bareLabelLine == 0 && isWholeObject(lines, from)) {
      inSkippedPart = false;
      chunk.add(bytes, from, to, lines.number());
      return;
    }
    PastedLine line = PastedLine.of(bytes, from, to);
    boolean early =
        !sawQuery && lines.number() <= HEADER_LINES && (text == null || !text.outline.isComplete());
    // A heading # stands over row numbers. A comment that lists the fields is no header.
    boolean isComment = line.comment() && !(to - from > 1 && ",;\t".indexOf(bytes[from + 1]) >= 0);
    if (early && !isComment && !line.startsJson()) {
      table = Table.under(bytes, from, to, limit);
    }
    if (table != null) {
      strays.clear();
      text = null;
      bareLabelLine = 0;
    } else {
      addPasted(line, lines, from, chunk);
    }
  }

  boolean mayStartArray() {
    return table == null && (json == null || !json.awaitsValue());
  }

  boolean holdsStrays() {
    return !strays.isEmpty();
  }

  void releaseStrays(Chunk chunk) {
    strays.forEach(stray -> stray.moveTo(chunk));
    strays.clear();
  }

  /** Ends whatever is open, since a query starts. */
  void closeAll(Chunk chunk) {
    closeJsonIf(true, chunk);
    closeText(chunk);
    releaseStrays(chunk);
    sawQuery = true;
    bareLabelLine = 0;
    inSkippedPart = false;
  }

  void finish(long lastLine, Chunk chunk) {
    if (table != null) {
      table.finish(chunk);
    }
    if (text != null && text.isEmptyArray(lastLine)) {
      text = null;
    }
    closeJsonIf(true, chunk);
    closeText(chunk);
    releaseStrays(chunk);
    closeBareLabel(chunk);
  }

  private void addPasted(PastedLine line, Lines lines, int lineStart, Chunk chunk) {
    boolean skipsComment =
        line.comment() && !(commentedInput && (bareLabelLine != 0 || text != null));
    if (line.label() == Label.INPUT || line.label() == Label.OTHER) {
      closeText(chunk);
      closeBareLabel(chunk);
      inSkippedPart = line.label() == Label.OTHER;
      commentedInput = line.comment() && line.label() == Label.INPUT;
      if (line.label() == Label.INPUT && line.isBlank()) {
        bareLabelLine = lines.number();
      } else if (line.label() == Label.INPUT) {
        begin(line, lines, lineStart, chunk);
      }
    } else if (text != null && text.take(line, lines, skipsComment)) {
      closeTextIf(text.isClosed(), chunk);
    } else if (line.isBlank()) {
      inSkippedPart &= line.label() == Label.FENCE;
    } else if (!skipsComment && (line.startsQuery() || !(inSkippedPart || line.comment()))) {
      begin(line, lines, lineStart, chunk);
    }
  }

  private void begin(PastedLine line, Lines lines, int lineStart, Chunk chunk) {
    closeText(chunk);
    bareLabelLine = 0;
    commentedInput &= line.comment();
    Draft draft = new Draft(lines.number(), limit);
    if (lines.end() - lines.start() > limit) {
      // The line has lost its middle, so it must stay over the limit even without its label.
      draft.add(lines.bytes(), lines.start(), lines.end());
    }
    if (line.startsJson()) {
      closeAll(chunk);
      json = new OpenJson(line, lineStart, draft);
      closeJsonIf(json.isClosed(), chunk);
    } else if (line.startsQuery()) {
      inSkippedPart = false;
      text = new OpenText(line, draft);
      closeTextIf(text.isClosed(), chunk);
    } else {
      draft.add(line.bytes(), line.from(), line.to());
      addUnlessTitle(draft, chunk);
    }
  }

  /** Only a short, early line can be a title, which also bounds what is held back. */
  private void addUnlessTitle(Draft draft, Chunk chunk) {
    if (!sawQuery && draft.line < HEADER_LINES && draft.bytes().length() < MAX_TITLE_BYTES) {
      strays.add(draft);
    } else {
      releaseStrays(chunk);
      draft.moveTo(chunk);
    }
  }

  /**
   * The shortcut for JSON lines. A { in the first column ends any open query, so a line before one
   * needs no scan for its closing brace.
   */
  private static boolean isWholeObject(Lines lines, int from) {
    byte[] bytes = lines.bytes();
    return lines.end() - from > 2
        && bytes[from] == '{'
        && bytes[from + 1] == '"'
        && lines.nextStartsWith('{');
  }

  private void closeJsonIf(boolean closed, Chunk chunk) {
    if (closed && json != null) {
      json.draft.moveTo(chunk);
      json = null;
    }
  }

  private void closeTextIf(boolean closed, Chunk chunk) {
    if (closed) {
      closeText(chunk);
    }
  }

  private void closeText(Chunk chunk) {
    if (text != null) {
      sawQuery |= text.outline.isComplete();
      addUnlessTitle(text.draft, chunk);
      text = null;
    }
  }

  private void closeBareLabel(Chunk chunk) {
    if (bareLabelLine != 0) {
      releaseStrays(chunk);
      chunk.addFault("no query follows this Input label", bareLabelLine);
      bareLabelLine = 0;
    }
  }
}
