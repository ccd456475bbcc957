package io.treegame.format.avro;

import io.treegame.format.spi.Cursor;
import io.treegame.output.Slice;
import io.treegame.query.InvalidQueryException;
import io.treegame.query.QuerySettings;
import org.jspecify.annotations.Nullable;

/**
 * The unread rows of one block of an Avro file. Nothing marks where a row ends, so the next row is
 * found only by decoding the one before it. Usually the cursor that read that row as a query has
 * done so already.
 */
final class AvroBlock {
  private final AvroDecoder decoder;
  private final QuerySettings settings;
  private Slice rest;
  private int rows;
  private long rowNumber;
  private @Nullable AvroCursor latest;

  /** The rejection of all rows that are left, once the end of a row could not be found. */
  private @Nullable InvalidQueryException lost;

  AvroBlock(Slice bytes, int rows, long firstRow, AvroDecoder decoder, QuerySettings settings) {
    rest = bytes;
    this.rows = rows;
    rowNumber = firstRow;
    this.decoder = decoder;
    this.settings = settings;
  }

  int rows() {
    return rows;
  }

  int bytes() {
    return rest.length();
  }

  /** Returns a cursor before the first row that is left. */
  Cursor open() {
    if (lost != null) {
      throw lost;
    }
    if (rows == 1 && rowBytes() < rest.length()) {
      throw InvalidQueryException.malformed(
          "bytes are left over after this last row of its Avro block, so the block is damaged, and"
              + " its rows may be wrong or missing");
    }
    if (rest.length() > settings.maxBytes() && rowBytes() > settings.maxBytes()) {
      throw settings.oversize();
    }
    if (decoder.isBatch(rest)) {
      throw InvalidQueryException.malformed(
          "this row is a batch of queries, but an Avro file must have one query in each row");
    }
    latest = new AvroCursor(Datum.ofRow(rest, true), decoder.writer);
    return latest;
  }

  /** Moves past the first row that is left. */
  void advance() {
    try {
      rest = lost == null ? rest.skip(rowBytes()) : rest;
    } catch (InvalidQueryException broken) {
      rest = Slice.EMPTY;
      lost =
          InvalidQueryException.malformed(
              "this row cannot be found, because row %d of the same Avro block is broken (%s)"
                  .formatted(rowNumber, broken.reason));
    }
    latest = null;
    rows--;
    rowNumber++;
  }

  /** Moves past the first rows, until there are enough, and returns them as a block. */
  AvroBlock splitOff(int enoughRows, int enoughBytes) {
    AvroBlock head = new AvroBlock(rest, 0, rowNumber, decoder, settings);
    head.lost = lost;
    for (;
        rows > 0 && head.rows < enoughRows && head.bytes() - bytes() < enoughBytes;
        head.rows++) {
      advance();
    }
    // Bytes that are left over after the last row stay with it, so that they are reported.
    head.rest = rows == 0 ? head.rest : head.rest.limit(head.bytes() - bytes());
    return head;
  }

  private int rowBytes() {
    if (latest == null || !latest.isDone()) {
      // Text that is not UTF-8 spoils its own row, but does not hide the next one.
      latest = new AvroCursor(Datum.ofRow(rest, false), decoder.writer);
      latest.skip(latest.next());
    }
    return latest.datum.rowBytes();
  }
}
