package io.treegame.batch.read;

import java.io.IOException;

/**
 * Reads what people type and paste: queries between labels, comments and explanations. Nothing that
 * looks like a query is dropped in silence: even in a skipped section such as Output, it gets a
 * result or a rejection.
 *
 * <p>Such a file may also hold JSON arrays or a million plain lines. Those are handed to {@link
 * JsonReader} and {@link LineReader} first, because the rules for pasted pages are several times
 * slower.
 */
final class TextReader implements FormatReader {
  private final Lines lines;
  private final LineReader plainLines;
  private final JsonReader json;

  /** The line of an Input label that no query has followed yet, or 0. */
  private long labelLine;

  /** Whether an Input label was in a comment, so that its query may be in comments too. */
  private boolean inCommentedInput;

  /** Whether this is a section such as Output or Explanation. */
  private boolean inSkippedSection;

  private boolean afterQuery;
  private boolean foundQuery;
  private long firstSkippedLine;

  TextReader(Lines lines) {
    this.lines = lines;
    plainLines = new LineReader(lines);
    json = new JsonReader(lines);
  }

  @Override
  public void readNext(Chunk chunk) throws IOException {
    if (json.isInArray() || JsonReader.startsArray(lines)) {
      leaveSection();
      json.readNext(chunk);
    } else if (plainLines.isAtWholeQuery()) {
      leaveSection();
      plainLines.readNext(chunk);
    } else {
      readPage(PastedLine.of(lines.peek()), chunk);
    }
  }

  @Override
  public void finish(Chunk chunk) {
    json.finish(chunk);
    requireQueryAfterLabel(chunk);
    if (!foundQuery && firstSkippedLine > 0) {
      chunk.addFault(
          "found no query, only sections such as Output or Expected; a table needs a header that"
              + " names root and x",
          firstSkippedLine);
    }
  }

  private void readPage(PastedLine line, Chunk chunk) throws IOException {
    boolean isInput = line.label() == PastedLine.Label.INPUT;
    if (line.startsSection()) {
      requireQueryAfterLabel(chunk);
      labelLine = isInput ? lines.number() : 0;
      inCommentedInput = isInput && line.comment();
      inSkippedSection = !isInput;
    } else if (line.isBlank()) {
      inSkippedSection &= line.label() == PastedLine.Label.FENCE;
    }
    if (!line.isBlank() && (isInput || isMeantAsQuery(line))) {
      readQuery(line, chunk);
      return;
    }
    if (firstSkippedLine == 0 && inSkippedSection && !line.comment()) {
      firstSkippedLine = lines.number();
    }
    afterQuery &= line.isBlank() || line.comment();
    lines.nextLine();
  }

  /** Returns whether the line should get a result, even if that is only a rejection. */
  private boolean isMeantAsQuery(PastedLine line) {
    if (line.comment()) {
      return inCommentedInput && line.startsQuery();
    }
    if (line.startsSection()) {
      return !line.isVerdict()
          && Prose.namesField(line.content().text())
          && Prose.resemblesQuery(line.content());
    }
    return inSkippedSection
        ? line.startsQuery() || Prose.resemblesQuery(line.content())
        : !(afterQuery && line.isVerdict());
  }

  private void readQuery(PastedLine line, Chunk chunk) throws IOException {
    boolean isFirst = !foundQuery && labelLine == 0 && firstSkippedLine == 0;
    boolean startsQuery =
        line.startsQuery() || (!inSkippedSection && TextOutline.mayStartQuery(line.content()));
    boolean commented = inCommentedInput && line.comment();
    boolean wasSkipping = inSkippedSection;
    leaveSection();
    inSkippedSection = wasSkipping && !startsQuery;
    if (line.startsJson() && line.isUnclosedJson() && line.raw().length() <= lines.maxQueryBytes) {
      lines.advance(line.content().from() - line.raw().from());
      json.readUnclosedObject(chunk, line.hasMargin());
    } else if (startsQuery && !line.startsJson()) {
      boolean closed = new TextQuery(lines, chunk, commented).read(line, isFirst);
      inCommentedInput = commented && !closed;
    } else {
      chunk.add(line.contentOrOversizeLine(lines.maxQueryBytes), lines.number());
      lines.nextLine();
    }
  }

  /** Every query, and every rejection, ends the section that it stands in. */
  private void leaveSection() {
    labelLine = 0;
    inCommentedInput = false;
    inSkippedSection = false;
    afterQuery = true;
    foundQuery = true;
  }

  private void requireQueryAfterLabel(Chunk chunk) {
    if (labelLine != 0) {
      chunk.addFault("no query follows this Input label", labelLine);
      leaveSection();
    }
  }
}
