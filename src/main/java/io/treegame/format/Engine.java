package io.treegame.format;

import io.treegame.format.spi.Cursor;
import io.treegame.format.spi.Decoder;
import io.treegame.format.spi.Decoder.Batch;
import io.treegame.format.spi.Encoder;
import io.treegame.output.ByteBuilder;
import io.treegame.output.Slice;
import io.treegame.query.Draft;
import io.treegame.query.ErrorCode;
import io.treegame.query.Field;
import io.treegame.query.InvalidQueryException;
import io.treegame.query.MemoryLimit;
import io.treegame.query.Outcome;
import io.treegame.query.QueryId;
import io.treegame.query.QuerySettings;
import io.treegame.query.Rejection;
import io.treegame.query.SolvedGame;
import io.treegame.query.Solver;
import io.treegame.query.Source;
import io.treegame.query.Validator;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The one way from bytes to an outcome, for files, requests and records alike: a {@link Decoder}
 * opens the value, the {@link Walker} fills a draft from it, and the {@link Solver} answers that.
 *
 * <p>It reuses its memory from query to query, so each thread needs an engine of its own. The
 * outcomes share none of that memory.
 *
 * <p>Bad input becomes a {@link Rejection} with its own code, and any other exception becomes
 * {@code internal_error}. Memory that grows with the input is counted in one {@link MemoryLimit}.
 */
public final class Engine {
  private static final int ID_SEARCH_BYTES = 4096;

  /**
   * How many times its size a batch's encoded result counts against the memory limit. Its buffer is
   * copied as it grows and again at the end, and the outcomes are held beside it.
   */
  private static final int RESULT_COPIES = 4;

  private static final int USUAL_BATCH_BYTES = 8 << 10;

  private final QuerySettings settings;
  private final long memoryBytes;
  private final Consumer<Throwable> bugLog;
  private MemoryLimit memory;
  private Walker walker;
  private Solver solver;

  /** Where the latest value ended, or -1 if it was not read to its end. */
  private int end;

  /**
   * Creates an engine.
   *
   * @param memoryBytes the heap that one value may take, apart from its own bytes
   * @param bugLog receives the exception behind every {@code internal_error}
   */
  public Engine(QuerySettings settings, long memoryBytes, Consumer<Throwable> bugLog) {
    this.settings = settings;
    this.memoryBytes = memoryBytes;
    this.bugLog = bugLog;
    allocate();
  }

  /** Returns an outcome for any bytes at all. Bad input is a rejection, and so is a bug. */
  public Outcome answer(Slice value, Decoder decoder) {
    return value.length() > settings.maxBytes()
        ? rejectUnread(value, settings.oversize())
        : answer(value, decoder, settings, 0);
  }

  /**
   * Answers the queries of a batch and encodes their results, or returns null if the value is no
   * batch. A small batch of tiny queries can have results of many times its size, so it stops as
   * soon as they, or the rejected queries, are over {@code maxBytes}.
   *
   * @throws InvalidQueryException if the batch is rejected whole
   */
  public @Nullable SolvedBatch answerBatch(
      Slice value, Decoder decoder, Source source, long position, Encoder encoder, long maxBytes) {
    try {
      Batch batch = value.length() > settings.maxBytes() ? null : decoder.openBatch(value);
      return batch == null ? null : answerAll(batch, source.batchAt(position), encoder, maxBytes);
    } catch (RuntimeException | StackOverflowError | AssertionError failure) {
      finish();
      throw asInvalid(failure);
    }
  }

  /** Rejects a value that is too large to read. Its first bytes are enough to find its id. */
  public Rejection rejectUnread(Slice head, InvalidQueryException why) {
    Outcome ofHead = answer(head.limit(ID_SEARCH_BYTES), PlainDecoder.INSTANCE, settings, 0);
    return new Rejection(ofHead.id(), why.code, why.reason);
  }

  /** Returns the query in a value without judging its game, or throws why there is none. */
  public ExtractedQuery extract(Slice value) {
    try {
      read(value, PlainDecoder.INSTANCE, 0);
      if (!walker.draft().has(Field.ROOT)) {
        throw withHint(Validator.rootIsMissing(settings), value, PlainDecoder.INSTANCE);
      }
      return walker.extracted();
    } finally {
      finish();
    }
  }

  /** Returns the game of a query that has an answer. */
  public SolvedGame gameOf(Slice value, Decoder decoder) {
    try {
      read(value, decoder, 0);
      return solver.solveForDrawing(walker.draft(), settings);
    } finally {
      finish();
    }
  }

  private SolvedBatch answerAll(Batch batch, Source source, Encoder encoder, long maxBytes) {
    Cursor beside = batch.beside();
    QuerySettings defaults =
        beside == null ? settings : Validator.defaultsIn(walker.readBeside(beside), settings);
    finish();
    List<Outcome> outcomes = new ArrayList<>();
    List<Slice> rejected = new ArrayList<>();
    long rejectedBytes = 0;
    ByteBuilder out = new ByteBuilder(USUAL_BATCH_BYTES);
    encoder.startBatch(out);
    Slice item = null;
    for (Slice rest; (rest = batch.next(item)) != null; ) {
      Outcome outcome = answer(rest, batch, defaults, (long) RESULT_COPIES * out.length());
      item =
          new Slice(
              rest.bytes(), rest.from(), end >= 0 ? end : endOf(batch, rest, outcomes.size()));
      encoder.writeItem(outcome, source, outcomes.size(), out);
      outcomes.add(outcome);
      if (outcome instanceof Rejection) {
        rejected.add(item);
        rejectedBytes += item.length();
      }
      if (Math.max(out.length(), rejectedBytes) > Math.min(maxBytes, memoryBytes / RESULT_COPIES)) {
        throw SolvedBatch.doesNotFit();
      }
    }
    encoder.endBatch(out);
    return new SolvedBatch(
        outcomes, out.toArray(), rejected.isEmpty() ? null : batch.withOnly(rejected));
  }

  private static int endOf(Batch batch, Slice rest, int index) {
    try {
      return batch.endOf(rest);
    } catch (InvalidQueryException broken) {
      throw new InvalidQueryException(
          broken.code,
          "the batch is broken; in its query at index " + index + ", " + broken.reason);
    }
  }

  private Outcome answer(Slice value, Decoder decoder, QuerySettings defaults, long inUse) {
    try {
      read(value, decoder, inUse);
      return solver.solve(walker.draft(), defaults);
    } catch (RuntimeException | StackOverflowError | AssertionError failure) {
      return Walker.NO_ROW.equals(failure)
          ? Rejection.NO_ROW
          : reject(failure, value, decoder, defaults);
    } finally {
      finish();
    }
  }

  private void read(Slice value, Decoder decoder, long inUse) {
    end = -1;
    memory.take(inUse);
    end = walker.read(value, decoder, !(decoder instanceof Batch));
  }

  private Rejection reject(
      Throwable failure, Slice value, Decoder decoder, QuerySettings defaults) {
    Draft draft = walker.draft();
    InvalidQueryException why = asInvalid(failure);
    try {
      if (end < 0 && why.code == ErrorCode.MISSING_FIELD) {
        // The reading stopped at something that is missing. An invalid field before it takes
        // precedence, and the solver throws that if there is one.
        solver.solve(draft, defaults);
      } else if (end >= 0 && !draft.has(Field.ROOT)) {
        why = withHint(why, value, decoder);
      }
    } catch (RuntimeException | StackOverflowError | AssertionError another) {
      InvalidQueryException other = asInvalid(another);
      why = other.code.compareTo(why.code) < 0 ? other : why;
    }
    return new Rejection(QueryId.in(draft), why.code, why.reason, draft.kept());
  }

  private InvalidQueryException withHint(InvalidQueryException why, Slice value, Decoder decoder) {
    String hint = PathHints.about(decoder.open(value), settings.path());
    return new InvalidQueryException(why.code, why.reason + hint);
  }

  private InvalidQueryException asInvalid(Throwable failure) {
    if (failure instanceof InvalidQueryException invalid) {
      return invalid;
    }
    bugLog.accept(failure);
    return new InvalidQueryException(
        ErrorCode.INTERNAL_ERROR,
        "a bug in treegame stopped this query; the log has the stack trace");
  }

  private void finish() {
    walker.clear();
    if (memory.release()) {
      allocate();
    }
  }

  private void allocate() {
    memory = new MemoryLimit(memoryBytes);
    walker = new Walker(settings, memory);
    solver = new Solver(memory);
  }
}
