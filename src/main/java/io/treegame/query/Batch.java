package io.treegame.query;

import io.treegame.output.ByteBuilder;
import io.treegame.query.json.JsonSyntax;
import io.treegame.query.json.Nesting;
import io.treegame.query.outcome.ErrorCode;
import io.treegame.query.outcome.Outcome;
import io.treegame.query.outcome.Rejection;
import io.treegame.query.parsed.InvalidQueryException;
import io.treegame.query.parsed.Slice;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A JSON array of queries, which are solved one at a time. It needs no memory beyond the array's
 * own bytes and the solver's.
 */
public final class Batch {
  private final QuerySolver solver;

  /** The record's value, with the frame that may stand before the array. */
  private final Slice value;

  private final Slice array;

  /** Where the latest query starts, and where the comma or bracket after it stands. */
  private int start;

  private int end;

  private int solved;

  private Batch(QuerySolver solver, Slice value, Slice array) {
    this.solver = solver;
    this.value = value;
    this.array = array;
    end = array.skip(1).strip().startsWith(']') ? array.to() - 1 : array.from();
  }

  /** Returns the batch that a record's value is, or null if the value is at most one query. */
  public static @Nullable Batch in(Slice value, QuerySolver solver) {
    if (value.at(0) == '{') {
      return null;
    }
    Slice array = Framing.strip(value).strip();
    return isArrayOfQueries(array) ? new Batch(solver, value, array) : null;
  }

  /** A text query starts with a bracket too, but its tree holds no objects, and x follows it. */
  private static boolean isArrayOfQueries(Slice text) {
    if (text.at(0) != '[') {
      return false;
    }
    Slice inside = text.skip(1).strip();
    return inside.at(0) == '{'
        || (text.at(text.length() - 1) == ']'
            && (inside.length() == 1
                || inside.at(0) == '"'
                || IntStream.range(0, inside.length()).anyMatch(i -> inside.at(i) == '{')));
  }

  public boolean hasNext() {
    return end == array.from() || array.bytes()[end] == ',';
  }

  /**
   * Solves the next query.
   *
   * @throws InvalidQueryException if the array is not valid JSON, which rejects the whole batch
   */
  public Outcome next() {
    start = end + 1;
    end = solver.readFast(array.bytes(), start, array.to());
    Outcome outcome = isSeparatorAt(end) ? solver.solveWhatWasRead() : solveWithGeneralParser();
    solved++;
    if (!isSeparatorAt(end)) {
      throw InvalidQueryException.malformed("the batch is cut off: its closing ] is missing");
    }
    if (!hasNext() && end != array.to() - 1) {
      throw InvalidQueryException.malformed("text is left over after the batch's closing ]");
    }
    return outcome;
  }

  /** Returns the size of the query that {@link #next} has just solved. */
  public int lastQueryBytes() {
    return end - start;
  }

  /** Returns the value with only the queries at these indexes, each byte for byte. */
  public byte[] withOnly(BitSet indexes) {
    ByteBuilder out = new ByteBuilder().add(value.bytes(), value.from(), array.from());
    char before = '[';
    for (int index = 0, from = array.from() + 1; index < indexes.length(); index++) {
      int to = findSeparator(from);
      if (indexes.get(index)) {
        Slice query = new Slice(array.bytes(), from, to).strip();
        out.add(before).add(query.bytes(), query.from(), query.to());
        before = ',';
      }
      from = to + 1;
    }
    return out.add(']').toArray();
  }

  private Outcome solveWithGeneralParser() {
    end = findSeparator(start);
    Slice query = new Slice(array.bytes(), start, end).strip();
    Outcome outcome = solver.solve(query.bytes(), query.from(), query.to(), false);
    // The solver also reads text, and tells no difference between a syntax error in the array and
    // one in a string. A query that it refused unread is too large to check.
    boolean needsCheck =
        outcome instanceof Rejection rejection
            ? rejection.code() != ErrorCode.TOO_LARGE
            : !QueryParser.isJsonObject(query);
    try {
      if (needsCheck) {
        JsonSyntax.requireValid(query);
      }
    } catch (InvalidQueryException broken) {
      throw InvalidQueryException.malformed(
          "the batch is not valid JSON; in its query at index " + solved + ", " + broken.reason);
    }
    return outcome;
  }

  /** Returns where the comma or bracket after an element stands, or the end if there is none. */
  private int findSeparator(int from) {
    Nesting nesting = new Nesting();
    int at = from;
    while (at < array.to() && !(isSeparatorAt(at) && nesting.depth() <= 0 && !nesting.inString())) {
      nesting.accept(array.bytes()[at++]);
    }
    return at;
  }

  private boolean isSeparatorAt(int at) {
    return at >= 0 && at < array.to() && (array.bytes()[at] == ',' || array.bytes()[at] == ']');
  }
}
