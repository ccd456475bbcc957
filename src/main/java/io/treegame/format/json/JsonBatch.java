package io.treegame.format.json;

import io.treegame.format.spi.Cursor;
import io.treegame.format.spi.Decoder;
import io.treegame.output.ByteBuilder;
import io.treegame.output.Slice;
import io.treegame.query.InvalidQueryException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A JSON array of queries. */
public final class JsonBatch implements Decoder.Batch {
  /** The record's value, with the frame that may stand before the array. */
  private final Slice value;

  private final Slice array;

  public JsonBatch(Slice value, Slice array) {
    this.value = value;
    this.array = array;
  }

  @Override
  public @Nullable Slice next(@Nullable Slice previous) {
    int after = previous == null ? array.from() + 1 : previous.to();
    Slice rest = new Slice(array.bytes(), after, array.to()).strip();
    if (rest.length() == 1 && rest.at(0) == ']') {
      return null;
    }
    if (rest.at(0) == ']') {
      throw InvalidQueryException.malformed("text is left over after the batch's closing ]");
    }
    if (previous != null && rest.at(0) != ',') {
      throw InvalidQueryException.malformed(
          rest.length() == 0
              ? "the batch is cut off: its closing ] is missing"
              : "found " + rest.excerpt() + " in the batch, but expected a comma or ]");
    }
    return previous == null ? rest : rest.skip(1).strip();
  }

  @Override
  public Cursor open(Slice rest) {
    return new JsonCursor(rest);
  }

  /**
   * Finds the end without a limit on the depth, so that an item that is nested too deeply is
   * rejected by itself, and the rest of the batch is still answered.
   */
  @Override
  public int endOf(Slice rest) {
    Cursor cursor = new JsonCursor(rest, Integer.MAX_VALUE);
    cursor.skip(cursor.next());
    return cursor.consumed().to();
  }

  @Override
  public byte[] withOnly(List<Slice> items) {
    ByteBuilder out = new ByteBuilder().add(value.bytes(), value.from(), array.from() + 1);
    for (int i = 0; i < items.size(); i++) {
      out.add(i == 0 ? "" : ",").add(items.get(i));
    }
    return out.add(']').toArray();
  }
}
