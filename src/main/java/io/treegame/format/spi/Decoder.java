package io.treegame.format.spi;

import io.treegame.output.Slice;
import io.treegame.query.InvalidQueryException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the values of one format, or of one schema. Threads may share it. */
public interface Decoder {
  /** Returns a cursor before the value. It fails as a {@link Cursor} does. */
  Cursor open(Slice value);

  /** Returns the batch that the value is, or null if it is at most one query. */
  default @Nullable Batch openBatch(Slice value) {
    return null;
  }

  /**
   * Returns the decoder for values that lack a registry's frame, because headers name the schema.
   * If the schema has several messages, the headers choose one by its indexes or by its name, and
   * leave the other argument empty.
   */
  default Decoder unframed(Slice messageIndexes, String messageName) {
    return this;
  }

  /** Returns whether the value can be read to its very end. */
  default boolean fits(Slice value) {
    try {
      Cursor cursor = open(value);
      cursor.skip(cursor.next());
      cursor.expectEnd();
      return true;
    } catch (InvalidQueryException misfit) {
      return false;
    }
  }

  /**
   * Returns a decoder that throws the failure for every value, as when a schema cannot be parsed.
   * The engine then turns it into each value's rejection.
   */
  static Decoder failingWith(RuntimeException failure) {
    return value -> {
      throw failure;
    };
  }

  /**
   * The items of a value that holds many queries. As a decoder, it opens a cursor on bytes that
   * start with one item. The methods fail as a {@link Cursor} does, which rejects the whole batch.
   */
  interface Batch extends Decoder {
    /**
     * Returns the bytes from the next item on, or null after the last one.
     *
     * @param previous exactly the bytes of the item before, or null for none
     */
    @Nullable Slice next(@Nullable Slice previous);

    /** Returns where the item ends that the bytes start with, without decoding it as a query. */
    default int endOf(Slice rest) {
      Cursor cursor = open(rest);
      cursor.skip(cursor.next());
      return cursor.consumed().to();
    }

    /** Returns a cursor before an object with the fields beside the items, if any may matter. */
    default @Nullable Cursor beside() {
      return null;
    }

    /** Returns the value with only these items, each byte for byte. Call it after the last item. */
    byte[] withOnly(List<Slice> items);
  }
}
