package io.treegame.format.spi;

import io.treegame.output.Slice;
import io.treegame.query.ErrorCode;
import io.treegame.query.InvalidQueryException;
import io.treegame.query.Kind;
import io.treegame.query.Value;
import io.treegame.query.Values;
import org.jspecify.annotations.Nullable;

/**
 * Walks through one value of some format, in the order of its bytes. This is all that a format has
 * to know: it shows lists, objects and scalars, and leaves their meaning to its caller.
 *
 * <p>Any method throws an {@link InvalidQueryException} where the bytes break the format, and the
 * cursor is of no use after that. Every other exception is a bug. The time for a whole value must
 * be linear in its size.
 */
public interface Cursor {
  int MAX_DEPTH = 10_000;

  static InvalidQueryException tooDeep() {
    return new InvalidQueryException(
        ErrorCode.TOO_LARGE, "the query is nested deeper than the limit of 10,000 levels");
  }

  /** Moves to the next value. After a list or an object come its contents, and then its END. */
  Kind next();

  /** Returns the name of this value, if it is a field of an object. */
  Slice name();

  /** Returns this value, without any escapes. Of a list or an object, it has only the kind. */
  Value value();

  /**
   * Returns whether this value is a 0 or an empty string that the format also writes for "not set".
   * Of a LIST, it returns whether that may be so for its items.
   */
  default boolean mayBeUnset() {
    return false;
  }

  /**
   * Returns the text of this STRING in the form {@code [1,2,3]}, when the caller expects it to hold
   * a list. A table adds the brackets and commas that its cell may lack.
   */
  default Slice listText() {
    return value().text();
  }

  /** Returns the bytes that have been read so far. A row that is made of cells has none. */
  default Slice consumed() {
    return Slice.EMPTY;
  }

  /** Requires that nothing follows the value, once it has been read. */
  default void expectEnd() {}

  /**
   * Reads as many of the values that this LIST starts with as the format can read in one step,
   * which may be none. Most of the time for a query is spent here.
   *
   * @param into where they go, or null to skip them
   */
  default void readRun(@Nullable Values into) {}

  /** Moves past this value, which has the given kind. */
  default void skip(Kind kind) {
    for (int depth = kind.isContainer() ? 1 : 0; depth > 0; ) {
      if (kind == Kind.LIST) {
        readRun(null);
      }
      kind = next();
      depth += kind.isContainer() ? 1 : kind == Kind.END ? -1 : 0;
    }
  }
}
